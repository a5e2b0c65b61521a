"""W4: the damage from open contracts' battles that has not been seen to."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.models import Engagement, Fielding, Unit
from workshop.rules.repairs.faults import faults_of


def _reported() -> QuerySet[Fielding]:
    """Oldest first."""
    under_contract = Fielding.objects.filter(
        combatant__contract_game__isnull=False,
        combatant__contract_game__engagement__contract__closed_week=None,
        combatant__has_reported=True,
    )
    return under_contract.order_by("pk")


def battles_of(units: Iterable[Unit]) -> QuerySet[Fielding]:
    return _reported().filter(unit__in=units).select_related("combatant__contract_game__engagement__contract")


def outstanding(fielding: Fielding, unit: Unit) -> Counter[str]:
    """A report's marks mean nothing on another design, so a refit ends this."""
    before, after = fielding.went_in, fielding.came_out
    if not before or not after or after["design"] != unit.design.seal:
        return Counter()
    went_in, came_out = (
        faults_of(Machine(unit.design.sheet, Condition.from_data(each["damage"]))) for each in (before, after)
    )
    return came_out - went_in - Counter(fielding.settled_faults)


def awaiting_repairs(engagement: Engagement) -> Iterator[Unit]:
    fought = _reported().filter(combatant__contract_game__engagement=engagement)
    for unit in engagement.army.units.filter(fieldings__in=fought).distinct().select_related("design"):
        left = sum((outstanding(each, unit) for each in fought.filter(unit=unit)), Counter[str]())
        if not unit.machine.is_wreck and left & faults_of(unit.machine):
            yield unit
