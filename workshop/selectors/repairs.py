"""What needs repair, and the orders that have been filed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaign.armies.selectors.armies import commanded_by
from campaign.battles.selectors.salvage import claims_on
from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.designs.machine import State
from campaign.models import Army, Campaign, Membership, Unit
from campaign.rules.economy.troopers import replacement_trooper
from campaign.rules.quote import Quote
from campaign.rules.sites import Facility
from campaign.rules.words import listed
from workshop.models import RepairOrder, RepairStep
from workshop.rules.repairs.inspection import WRECKED, Inspection, RepairObstacle, RepairSite
from workshop.rules.repairs.repair_plan import RepairChoice, plan_order
from workshop.rules.repairs.suggestion import suggest
from workshop.rules.repairs.tasks import Task
from workshop.rules.rolls import ComponentTables
from workshop.selectors import repair_sites


def in_need(campaign: Campaign) -> QuerySet[Unit]:
    return (
        Unit.objects.filter(campaign=campaign)
        .exclude(state=State.READY)
        .select_related("army", "design", "site")
    )


@prepared
def in_need_under(campaign: Campaign, member: Membership) -> QuerySet[Unit]:
    return in_need(campaign).filter(army__in=commanded_by(member))


@prepared
def in_need_at_factories(campaign: Campaign) -> QuerySet[Unit]:
    return in_need(campaign).filter(site__facility=Facility.FACTORY)


@prepared
def in_need_in(army: Army) -> QuerySet[Unit]:
    return Unit.objects.filter(army=army).exclude(state=State.READY)


def inspect(campaign: Campaign, *, army: Army, units: Iterable[Unit]) -> dict[Unit, Inspection]:
    units = list(units)
    supplies = repair_sites.supplies(campaign, army=army, sites={unit.site for unit in units if unit.site})
    tables = ComponentTables(campaign.repair_by_tech_rating, campaign.repair_by_component)

    def place_of(unit: Unit) -> RepairSite | RepairObstacle:
        if bar := why_not_repairable(unit):
            return bar
        if (site := unit.site) is None:
            raise ValueError(f"{unit} is at no site, yet is not travelling.")
        roll = repair_sites.repair_roll(campaign, army=army, site=site, unit=unit)
        return RepairSite(
            roll, supplies[site], tables, is_factory=site.is_factory, is_outreach=site.is_outreach
        )

    def inspection(unit: Unit) -> Inspection:
        trooper = replacement_trooper(unit.design.sheet, cost=unit.design.cost, clan=unit.design.is_clan)
        return Inspection(unit.name, unit.machine, place_of(unit), claims.get(unit.pk, ""), trooper)

    claims = claims_on(units)
    return {unit: inspection(unit) for unit in units}


@dataclass(frozen=True)
class SuggestedOrder:
    choices: Mapping[Unit, RepairChoice]
    quote: Quote


def suggested_order(army: Army) -> SuggestedOrder | None:
    """What the army's repair page has ticked when it opens, if that is anything."""
    found = inspect(army.campaign, army=army, units=in_need(army.campaign).filter(army=army))
    ticked = suggest(list(found.values()), funds=army.treasury)
    if not any(choice.ticked for choice in ticked.values()):
        return None
    return SuggestedOrder({unit: ticked[each] for unit, each in found.items()}, plan_order(ticked).quote)


def why_not_repairable(unit: Unit) -> RepairObstacle | None:
    return WRECKED if unit.state == State.WRECK else repair_sites.why_out_of_reach(unit)


def gets_structure_mended(unit: Unit) -> bool:
    """R4."""
    return unit.site is not None and unit.site.is_factory and not why_not_repairable(unit)


def orders(member: Membership) -> QuerySet[RepairOrder]:
    rows = RepairOrder.objects.filter(campaign_id=member.campaign_id).select_related("army").defer("lines")
    return rows if member.is_gm else rows.filter(army__is_hidden=False)


def steps_by_unit(order: RepairOrder) -> dict[Unit, list[RepairStep]]:
    steps = defaultdict(list)
    for step in order.steps.select_related("unit__design", "unit__site", "roll"):
        steps[step.unit].append(step)
    return dict(steps)


def replacements(inspection: Inspection, steps: Sequence[RepairStep]) -> list[Task]:
    """R3: the replacements for an order's failed rolls that are still to be made."""
    tasks = (inspection.tasks.get(step.remedy) for step in steps)
    return [task for task in tasks if task and inspection.still_broken(task)]


@dataclass(frozen=True)
class RepairNeeds:
    """An army's units that are not whole, read without opening their sheets."""

    army: Army
    units: Sequence[Unit]

    @cached_property
    def repairable(self) -> list[Unit]:
        return [unit for unit in self.units if not why_not_repairable(unit)]

    @property
    def awaiting_rolls(self) -> list[Unit]:
        return [unit for unit in self.repairable if unit.awaits_rolls]

    @property
    def barred(self) -> list[tuple[Unit, RepairObstacle]]:
        return [(unit, bar) for unit in self.units if (bar := why_not_repairable(unit))]


def needs_by_army(units: Iterable[Unit]) -> Mapping[Army, RepairNeeds]:
    grouped = defaultdict(list)
    for unit in units:
        grouped[unit.army].append(unit)
    return {army: RepairNeeds(army, its_units) for army, its_units in grouped.items()}


@prepared
def _freshly_damaged(campaign: Campaign, week: int) -> QuerySet[Unit]:
    """Hits to roll for, and other damage from this week's battles until an order has seen to it."""
    seen_to = RepairStep.objects.filter(unit=OuterRef("pk"), order__week=week)
    is_fresh = Q(last_fought_week=week, army__is_opposition=False) & ~Exists(seen_to)
    units = Unit.objects.filter(Q(awaits_rolls=True) | is_fresh, campaign=campaign).exclude(state=State.READY)
    return units.select_related("army__player")


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    for army, needs in needs_by_army(_freshly_damaged(campaign, campaign.week)).items():
        if needs.repairable:
            text = (
                f"Make the free repair rolls for {listed(needs.awaiting_rolls)} "
                "before the next trip or battle"
                if needs.awaiting_rolls
                else f"Repair and reload {listed(needs.repairable)}"
            )
            url = reverse("workshop:repair_army", args=[campaign.pk, army.pk])
            yield Waiting(text, "Repair", url, army, holds_up_others=False)
