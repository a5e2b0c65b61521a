"""What today's catalogue makes of the designs and parts that a campaign stored under an earlier one."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import ForeignObjectRel, Model

from campaign.designs import rereading
from campaign.designs.catalogue.equipment import identify, market_parts
from campaign.designs.catalogue.successors import Successor
from campaign.designs.kinds import kinds
from campaign.designs.rereading import Rereading
from campaign.designs.sheet import Part
from campaign.designs.version import catalogue_version
from campaign.models import Design, ItemPrice, Stock, Unit
from campaign.rules.seals import seal_of


def current_version() -> str:
    """A new column counts too, since a refresh is what fills it in."""
    columns = [field.name for model in (Design, Unit) for field in model._meta.fields]
    return seal_of([catalogue_version(), columns])


def values_of(row: Model) -> dict[str, Any]:
    return {field.attname: getattr(row, field.attname) for field in row._meta.fields}


def reread(design: Design) -> Rereading:
    unlisted = [item["key"] for item in design.unlisted]
    return rereading.reread(design.unit_kind, design.spec, unlisted, design.appraisals)


@dataclass(frozen=True)
class Survey:
    """Of the designs that are in play, or that explain a part in the stores or a price of the GM's."""

    rereadings: Mapping[int, Rereading]
    designs_by_army: Mapping[int, Collection[int]]
    names_in_slots: Collection[str]  # Of all the campaign's designs.

    def successors_of(self, key: str) -> list[Successor]:
        """One for each size, where that goes by the unit that carries it."""
        return list(self._successors.get(key, {}).values())

    def for_pile(self, army_id: int, key: str, name: str) -> Successor | None:
        """What an army's spares now are. Of several sizes, they are the one that fits its own units."""
        own = (self.rereadings[pk].successors.get(key) for pk in self.designs_by_army.get(army_id, ()))
        if successor := next(filter(None, (*own, *self.successors_of(key))), None):
            return successor
        if key.startswith("unlisted:") and (item := identify(name, clan=False)):
            key = item.part.key  # No design that carried it is left.
        return Successor(self._parts[key], key) if key in self._parts else None

    @cached_property
    def _successors(self) -> dict[str, dict[str, Successor]]:
        by_key: defaultdict[str, dict[str, Successor]] = defaultdict(dict)
        for each in self.rereadings.values():
            for key, successor in each.successors.items():
                by_key[key].setdefault(successor.part.key, successor)
        return by_key

    @cached_property
    def _parts(self) -> dict[str, Part]:
        fitted = {key: part for each in self.rereadings.values() for key, part in each.parts.items()}
        return fitted | {part.key: part for part in market_parts()}


def survey(campaign_id: int) -> Survey:
    designs = Design.objects.filter(campaign=campaign_id).order_by("pk")
    priced = set(ItemPrice.objects.filter(campaign=campaign_id).values_list("key", flat=True))
    held = priced | set(Stock.objects.filter(campaign=campaign_id).values_list("key", flat=True))
    fielded = list(Unit.all_objects.filter(campaign=campaign_id).values_list("army", "design"))
    rereadings = {design.pk: reread(design) for design in designs.filter(pk__in=_in_play(campaign_id))}
    for design in designs.exclude(unlisted=[]).iterator():
        if keys := held.intersection(item["key"] for item in design.unlisted):
            if design.pk not in rereadings:
                rereadings[design.pk] = reread(design)
            successors = rereadings[design.pk].successors
            # One design tells all about an item, unless it comes in a size for each.
            held -= {key for key in keys if key not in successors or successors[key].comes_in_one_size}
    designs_by_army = defaultdict(list)
    for army_id, design_id in dict.fromkeys(fielded):
        if design_id in rereadings:
            designs_by_army[army_id].append(design_id)
    specs = designs.values_list("kind", "spec").iterator() if priced else ()
    names = {name for kind, spec in specs for name in kinds()[kind].names_in_slots(spec)}
    return Survey(rereadings, designs_by_army, names)


def _in_play(campaign_id: int) -> set[int]:
    """The designs that any table points to. Those of the other apps are among them."""
    links = (
        each for each in Design._meta.get_fields(include_hidden=True) if isinstance(each, ForeignObjectRel)
    )
    return {
        design_id
        for link in links
        for design_id in link.field.model._base_manager.filter(campaign=campaign_id).values_list(
            link.field.name, flat=True
        )
        if design_id
    }
