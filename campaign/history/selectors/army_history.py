"""How the armies have fared over the weeks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Sum
from django.db.models.functions import Coalesce

from campaign.armies.selectors.readiness import force_totals
from campaign.designs.machine import State
from campaign.models import Army, Campaign, ForceValue, LedgerEntry, Unit
from campaign.rules.economy.selling import cost_as_it_stands

Kind = LedgerEntry.Kind
ByWeek = Mapping[int, int]  # As each week ended, or for the present one, now.


def force_values(campaign: Campaign) -> Counter[int]:
    """By army id: the cost of its units less the parts they have lost. A wreck counts for nothing."""
    values = Counter[int]()
    units = Unit.objects.filter(campaign=campaign).exclude(state=State.WRECK)
    for army_id, cost in units.filter(damage={}).values_list("army", "design__cost"):
        values[army_id] += cost or 0
    for unit in units.exclude(damage={}).select_related("design"):
        values[unit.army_id] += cost_as_it_stands(unit.machine, cost=unit.design.cost or 0)
    return values


def forces_by_week(campaign: Campaign, armies: Sequence[Army]) -> dict[Army, ByWeek]:
    now, past = force_values(campaign), _recorded(armies, "value")
    return {army: past[army.pk] | {campaign.week: now[army.pk]} for army in armies}


def battle_values_by_week(campaign: Campaign, armies: Sequence[Army]) -> dict[Army, ByWeek]:
    now, past = force_totals(armies), _recorded(armies, "bv")
    return {army: past[army.pk] | {campaign.week: now[army.pk].known} for army in armies}


def _recorded(armies: Sequence[Army], column: str) -> dict[int, dict[int, int]]:
    """By army id, and then by week."""
    past: dict[int, dict[int, int]] = {army.pk: {} for army in armies}
    for army_id, week, figure in ForceValue.objects.filter(army__in=armies).values_list(
        "army", "week", column
    ):
        if figure is not None:
            past[army_id][week] = figure
    return past


def treasuries_by_week(campaign: Campaign, armies: Sequence[Army]) -> dict[Army, ByWeek]:
    moved: dict[int, dict[int, int]] = {army.pk: {} for army in armies}
    totals = LedgerEntry.objects.filter(army__in=armies).values_list("army", "week").annotate(Sum("amount"))
    for army_id, week, amount in totals.order_by():
        moved[army_id][week] = amount
    return {army: _running(moved[army.pk], until=campaign.week) for army in armies}


def _running(moved: ByWeek, *, until: int) -> ByWeek:
    balances: dict[int, int] = {}
    for week in range(min(moved, default=until), until + 1):
        balances[week] = balances.get(week - 1, 0) + moved.get(week, 0)
    return balances


@dataclass(frozen=True)
class Flows:
    """Sizes by the kind of entry, largest first."""

    went_out: dict[str, int]
    came_in: dict[str, int]


def flows(armies: Sequence[Army]) -> Flows:
    """Each army's net for each kind, so a refund or a reversal cancels what it undoes.

    A treasury that the GM corrects was granted more, or less. None of that is ever spending.
    """
    entries = LedgerEntry.objects.filter(army__in=armies).annotate(purpose=Coalesce("reverses__kind", "kind"))
    nets = Counter[tuple[int, Kind]]()
    for army_id, purpose, net in (
        entries.values_list("army", "purpose").annotate(Sum("amount")).order_by("purpose")
    ):
        nets[army_id, Kind.GRANT if purpose == Kind.CORRECTION else Kind(purpose)] += net
    went_out, came_in = Counter[str](), Counter[str]()
    for (_, kind), net in nets.items():
        if net > 0:
            came_in[kind.label] += net
        elif kind is not Kind.GRANT:
            went_out[kind.label] -= net
    return Flows(dict((+went_out).most_common()), dict(came_in.most_common()))
