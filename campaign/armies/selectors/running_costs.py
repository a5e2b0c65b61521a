"""What each army's week costs (W7)."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction

from django.db.models import BigIntegerField
from django.db.models.functions import Coalesce

from campaign.models import Army, Campaign, Pilot, Unit
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.economy.running_costs import RunningCosts, salary_line, upkeep_line


def running_costs(campaign: Campaign, armies: Sequence[Army]) -> dict[Army, RunningCosts]:
    """The opposition pays none, and nor does a unit that has no weight."""
    payers = [army for army in armies if not army.is_opposition]
    upkeep, salaries = defaultdict(list), defaultdict(list)
    if per_ton := campaign.upkeep_per_ton:
        units = Unit.objects.filter(army__in=payers)
        for army_id, name, tons in units.values_list("army", "name", "design__tons"):
            if tons:
                upkeep[army_id].append(upkeep_line(name, tons=Fraction(tons), per_ton=per_ton))
    living = Pilot.objects.filter(army__in=payers, wounds__lt=FATAL_WOUNDS)
    paid = living.annotate(pay=Coalesce("salary", campaign.salary, output_field=BigIntegerField()))
    for army_id, name, pay in paid.filter(pay__gt=0).values_list("army", "name", "pay"):
        salaries[army_id].append(salary_line(name, pay))
    return {army: RunningCosts(upkeep[army.pk], salaries[army.pk]) for army in armies}


def due_this_week(campaign: Campaign) -> dict[Army, RunningCosts]:
    """For the armies that have any to pay."""
    everyone = running_costs(campaign, list(Army.objects.filter(campaign=campaign)))
    return {army: costs for army, costs in everyone.items() if costs.total}


def in_words(campaign: Campaign, costs: RunningCosts) -> str:
    parts = {"upkeep": costs.upkeep, "salaries": costs.salaries}
    return " and ".join(f"{campaign.money(amount)} in {what}" for what, amount in parts.items() if amount)
