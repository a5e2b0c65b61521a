"""A few designs at a time: every column is worked out as for a new design, and written if it differs."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass, fields

from django.db.models import Count

from campaign.core import registry
from campaign.core.boundary import Act
from campaign.designs.rereading import Rereading
from campaign.designs.summary import DesignSummary
from campaign.library.selectors.refresh import reread, values_of
from campaign.library.services import library
from campaign.library.services.refresh import units
from campaign.models import Design, Refresh, Unit
from campaign.models.library import Figures

BATCH = 100  # Designs and their units together. On SQLite one long write stalls every campaign.
_FOR_LISTS = (
    "simple_name",
    "chassis",
    "model",
    "weapon_index",
    *(each.name for each in fields(DesignSummary)),
)


@dataclass(frozen=True)
class Reworked:
    old: Design
    new: Design
    rereading: Rereading | None  # Only if it is now read differently.

    @property
    def has_changed(self) -> bool:
        return values_of(self.old) != values_of(self.new)

    @property
    def has_new_figures(self) -> bool:
        """The form in which it is stored is no news to anybody, nor is what is only copied for lists."""
        stored_form = dict.fromkeys(("construction_id", "spec", "fingerprint", *_FOR_LISTS))
        if self.old.own_bv is None:  # Its first Battle Value corrects nothing.
            stored_form["own_bv"] = None
        return values_of(self.old) | stored_form != values_of(self.new) | stored_form

    @property
    def has_new_cost(self) -> bool:
        return (self.old.cost, self.old.normal_cost) != (self.new.cost, self.new.normal_cost)


def next_batch(refresh: Refresh, figures: Figures) -> list[Reworked]:
    left = Design.objects.filter(campaign=refresh.campaign_id, pk__gt=refresh.last_design)
    coming = list(left.order_by("pk")[:BATCH])
    built = Unit.all_objects.filter(design__in=coming).order_by().values_list("design").annotate(Count("pk"))
    unit_counts, batch, room = dict(built), list[Reworked](), BATCH
    for design in coming:
        room -= 1 + unit_counts.get(design.pk, 0)
        if batch and room < 0:
            break
        batch.append(_reworked(design, figures))
    return batch


def _reworked(old: Design, figures: Figures) -> Reworked:
    new = copy(old)
    library.describe(new, old.blueprint, figures)
    return Reworked(old, new, reread(old) if (old.spec, old.unlisted) != (new.spec, new.unlisted) else None)


def are_as_read(batch: Sequence[Reworked]) -> bool:
    stored = Design.objects.filter(pk__in=[each.old.pk for each in batch]).order_by("pk")
    return [values_of(design) for design in stored] == [values_of(each.old) for each in batch]


def write(act: Act, batch: Sequence[Reworked], refresh: Refresh) -> None:
    changed = [each for each in batch if each.has_changed]
    Design.objects.store_constructions([each.new for each in changed])  # Together, in one order of locks.
    for each in changed:
        each.new.save()
    by_id = {each.old.pk: each for each in batch}
    for unit in Unit.all_objects.filter(design__in=by_id).select_related("army"):
        each = by_id[unit.design_id]
        units.carry_over(act, unit, old=each.old, new=each.new, rereading=each.rereading)
    tell_apps(act, {each.old.pk: each.rereading for each in changed if each.rereading})
    _report(act, [each for each in changed if each.has_new_figures], refresh)
    refresh.last_design = batch[-1].old.pk
    refresh.save()
    if any(each.has_new_cost for each in changed):
        library.announce_prices(act)


def tell_apps(act: Act, rereadings: Mapping[int, Rereading]) -> None:
    if concerned := {design_id: each for design_id, each in rereadings.items() if each.successors}:
        registry.items_became_known(act, concerned)


def _report(act: Act, changed: Sequence[Reworked], refresh: Refresh) -> None:
    """A library may gain a thousand prices, so those are only counted. A price that changes is named."""
    corrected = []
    for each in changed:
        if army := each.new.built_for:  # It may be a hidden one.
            news = _new_cost(act, each) if each.has_new_cost else f"{each.new} has new figures"
            act.log(f"After an update to the equipment list, {news}.", army=army)
        elif each.old.cost is None and each.new.cost is not None:
            refresh.priced += 1
        elif each.has_new_cost:
            corrected.append(_new_cost(act, each))
        else:
            refresh.amended += 1
    if corrected:
        act.log(f"After an update to the equipment list, {'; '.join(corrected)}.")


def _new_cost(act: Act, each: Reworked) -> str:
    old, new, which = each.old.cost, each.new.cost, "cost"
    if old == new:
        old, new, which = each.old.normal_cost, each.new.normal_cost, "normal cost"
    now = "unknown" if new is None else act.campaign.money(new)
    return f"the {which} of {each.new} is {now}" + ("" if old is None else f", not {old:,}")
