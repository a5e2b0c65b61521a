"""Upkeep and salaries (W7)."""

from campaign.armies.selectors.running_costs import due_this_week, in_words
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.models import Pilot
from campaign.rules.inputs import Amount


def pay(act: Act) -> None:
    """For the week that has just ended, even into debt."""
    week = act.campaign.week - 1
    for army, costs in due_this_week(act.campaign).items():
        memo = f"Upkeep for week {week}"
        ledger.post(act, army, -costs.upkeep, kind=ledger.Kind.UPKEEP, memo=memo, lines=costs.upkeep_lines)
        memo = f"Salaries for week {week}"
        ledger.post(
            act, army, -costs.salaries, kind=ledger.Kind.SALARIES, memo=memo, lines=costs.salary_lines
        )
        act.log(f"{army} paid {in_words(act.campaign, costs)}.", army=army)


@command(GM)
def set_salary(act: Act, *, pilot: Pilot, salary: Amount | None) -> None:
    """With none, the pilot is paid the campaign's usual salary."""
    if salary != pilot.salary:
        pilot.salary = salary
        pilot.save(update_fields=["salary"])
        pay = "the usual salary" if salary is None else f"{act.campaign.money(salary)} a week"
        act.log(f"{pilot} of {pilot.army} is now paid {pay}.", army=pilot.army)
        act.mention([pilot])
