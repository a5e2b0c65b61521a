"""F9: the units that wait to be armed, and what they can be armed from."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaign.core.prepared import prepared
from campaign.core.registry import Panel, Waiting
from campaign.designs.arsenal import Arsenal, Suppliers
from campaign.designs.kinds import keys_where
from campaign.designs.machine import State
from campaign.designs.sheet import Component
from campaign.library.selectors import armouries, library
from campaign.models import Armament, Army, Campaign, Membership, Unit
from campaign.rules.armament import arming
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


def arsenal_for(campaign: Campaign, unit: Unit) -> Arsenal[Any] | None:
    design, army = unit.design, unit.army
    suppliers = Suppliers(
        library.appraisals(campaign),
        limits=campaign.sale_limits,
        sells_equipment=campaign.sells_equipment,
        faction=army.faction_name,
        armoury=lambda: armouries.components_for(army),
    )
    return design.unit_kind.arsenal(design.blueprint, suppliers)


def why_not_armable(unit: Unit) -> str | None:
    """Completes “It cannot be armed: …”."""
    if unit.state == State.WRECK:
        return "it is a wreck"
    if unit.job not in (Job.NONE, Job.PICKED, Job.LEAVING) or unit.out_of_action_until:
        return f"it is {unit.occupation}"
    return "the GM denied it repairs after its last battle" if unit.no_recovery else None


@dataclass(frozen=True)
class ArmingOptions:
    """A unit with what it could be armed from."""

    unit: Unit
    arsenal: Arsenal[Any] | None
    stock: dict[str, int]

    @property
    def offers(self) -> list[arming.MountOffer]:
        return arming.offers(self.unit.machine, self.arsenal, self.stock) if self.arsenal else []

    def plan(self, keys: Collection[str]) -> arming.Arming:
        if reason := why_not_armable(self.unit):
            raise Refusal(f"{self.unit} cannot be armed: {reason}.")
        if self.arsenal is None:
            raise Refusal(f"{self.unit} came with its weapons, and has no mounts to arm.")
        return arming.plan(self.unit.machine, self.arsenal, self.stock, keys)


def options_for(campaign: Campaign, unit: Unit) -> ArmingOptions:
    piles = unit.army.stock.filter(site=unit.site_id, trip=None)
    return ArmingOptions(unit, arsenal_for(campaign, unit), {pile.key: pile.count for pile in piles})


def _awaits_arming(unit: Unit) -> bool:
    return unit.is_unarmed and unit.has_bare_mounts and not why_not_armable(unit)


def _mount_awaiting_a_price(campaign: Campaign, unit: Unit) -> Component | None:
    """A mount that the GM must price, if nothing can be fitted to the unit until then."""
    if not unit.design.unit_kind.is_typed_in:
        return None
    machine = unit.machine
    if not any(each.part.price is None and machine.is_bare(each) for each in machine.sheet.components):
        return None  # The usual case, which needs no query.
    offers = options_for(campaign, unit).offers
    if any(offer.part for offer in offers):
        return None
    return next((offer.mount for offer in offers if offer.lacks_price), None)


def others_unarmed(unit: Unit) -> list[Unit]:
    return list(filter(_awaits_arming, unit.army.units.filter(is_unarmed=True).exclude(pk=unit.pk)))


def next_to_arm(campaign: Campaign, units: Iterable[Unit]) -> Unit | None:
    return next((unit for unit in units if not _mount_awaiting_a_price(campaign, unit)), None)


def unit_panel(member: Membership, unit: Unit) -> Panel | None:
    if unit.state == State.WRECK or not (unit.has_bare_mounts or unit.lacks_mounts):
        return None
    return Panel("campaign/armies/parts/arming_panel.html", {"obstacle": why_not_armable(unit)})


@prepared
def _unarmed_or_new(campaign: Campaign) -> QuerySet[Any]:
    """A group that fights with an undescribed vehicle is taken not to want the app to track its weapons."""
    typed_in = keys_where(lambda kind: kind.is_typed_in)
    is_new = Q(origin=Unit.Origin.FIXERS, design__kind__in=typed_in, last_fought_week=None)
    return (
        Unit.objects.filter(Q(is_unarmed=True) | is_new, campaign=campaign)
        .select_related("army__player", "army__faction", "design")
        .annotate(has_armoury=Exists(Armament.objects.filter(faction=OuterRef("army__faction"))))
    )


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    unarmed: defaultdict[Army, list[Unit]] = defaultdict(list)
    questions = {}
    for unit in _unarmed_or_new(campaign):
        faction, design = unit.army.faction, unit.design
        if unit.lacks_mounts:
            url = reverse("campaign:add_mount", args=[campaign.pk, design.pk])
            questions[url] = f"{design} needs weapon mounts before its buyer can arm it", "Add mounts"
        elif _awaits_arming(unit) and faction and design.unit_kind.is_typed_in and not unit.has_armoury:
            text = f"The {faction} armoury is empty, and vehicles are waiting for its weapons"
            questions[faction.get_absolute_url()] = text, "Add weapons"
        elif _awaits_arming(unit) and (mount := _mount_awaiting_a_price(campaign, unit)):
            text = f"{design} needs a price for its {mount.part.name} before its buyer can arm it"
            questions[design.where_to_state(mount)] = text, "Set a price"
        elif _awaits_arming(unit):
            unarmed[unit.army].append(unit)
    for url, (text, action) in questions.items():
        yield Waiting(text, action, url, holds_up_others=False)
    for army, its_units in unarmed.items():
        url = reverse("campaign:arm", args=[campaign.pk, its_units[0].pk])
        yield Waiting(f"Arm {listed(its_units)}", "Arm", url, army, holds_up_others=False)
