"""W7: what an army pays each week for its units and pilots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.inputs import Amount
from campaign.rules.quote import QuoteLine
from campaign.rules.words import tonnage

MOST_UPKEEP_PER_TON = 1_000_000  # An advance cannot refuse, so its bill must always fit in a treasury.


@dataclass(frozen=True)
class Salary:
    """One pilot's, as the GM sets it. With no amount it is the campaign's usual one."""

    amount: Amount | None


@dataclass(frozen=True)
class RunningCosts:
    upkeep_lines: Sequence[QuoteLine]
    salary_lines: Sequence[QuoteLine]

    @property
    def upkeep(self) -> int:
        return sum(line.amount for line in self.upkeep_lines)

    @property
    def salaries(self) -> int:
        return sum(line.amount for line in self.salary_lines)

    @property
    def total(self) -> int:
        return self.upkeep + self.salaries


def upkeep_line(unit: str, *, tons: Fraction, per_ton: int) -> QuoteLine:
    return QuoteLine(f"{unit}, {tonnage(tons)}", math.ceil(tons * per_ton), "W7")


def salary_line(pilot: str, salary: int) -> QuoteLine:
    return QuoteLine(pilot, salary, "W7")
