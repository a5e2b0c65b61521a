"""W4: what a contract is likely to leave an army."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.rules.economy.contracts import Terms, share_line
from campaign.rules.economy.running_costs import RunningCosts
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.words import counted


@dataclass(frozen=True)
class Journey:
    freight: int = 0
    weeks: int = 0


@dataclass(frozen=True)
class UnitSent:
    weight_class: str
    out: Journey
    home: Journey


def forecast(
    terms: Terms, units: Sequence[UnitSent], costs: RunningCosts, *, battles: int, wins: int
) -> Quote:
    """There is a battle each week, and every unit fights in every one. Then they all go to Outreach."""
    if not units:
        return Quote(())
    out, home = sum(unit.out.freight for unit in units), sum(unit.home.freight for unit in units)
    weeks = max(unit.out.weeks for unit in units) + battles + max(unit.home.weeks for unit in units)
    classes = Counter(unit.weight_class for unit in units)
    lines = [
        *terms.base_pay_lines(),
        *terms.retainer_lines(counted(battles, "battle"), classes, games=battles),
        *terms.victory_lines(f"{counted(wins, 'battle')} won", wins),
        QuoteLine("Freight to the site", -out, "W2"),
        QuoteLine("Freight back to Outreach", -home, "W2"),
        share_line("Employer’s share of freight", cost=out + home, percent=terms.freight_percent),
        QuoteLine(f"The army’s upkeep for {counted(weeks, 'week')}", -weeks * costs.upkeep, "W7"),
        QuoteLine(f"Salaries for {counted(weeks, 'week')}", -weeks * costs.salaries, "W7"),
    ]
    return Quote(tuple(line for line in lines if line.amount))
