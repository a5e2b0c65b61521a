"""W4: what a contract pays."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate

from campaign.designs.tonnage import WEIGHT_CLASSES
from campaign.rules.money import percent_paid_out
from campaign.rules.quote import QuoteLine
from campaign.rules.words import counted

MOST_BONUSES = 12
MOST_EXPECTED_BATTLES = 52
LIGHT = "light"


def by_weight_class(light: int, *heavier: int | None) -> dict[str, int]:
    """A class with no retainer of its own is paid like the one below it."""
    retainers = accumulate(heavier, lambda below, own: below if own is None else own, initial=light)
    return dict(zip(WEIGHT_CLASSES, retainers, strict=True))


@dataclass(frozen=True)
class Terms:
    retainers: Mapping[str, int]  # By weight class.
    base_pay: int = 0
    victory_bonus: int = 0
    freight_percent: int = 0
    repair_percent: int = 0

    @property
    def pays_by_weight(self) -> bool:
        return len(set(self.retainers.values())) > 1

    def retainer_lines(self, game: str, units: Mapping[str, int], *, games: int = 1) -> Iterator[QuoteLine]:
        """`units` are counted by weight class."""
        if not self.pays_by_weight:
            rates = [("unit", sum(units.values()), self.retainers[LIGHT])]
        else:
            rates = [
                (f"{name} unit", units[name], pay) for name, pay in self.retainers.items() if units.get(name)
            ]
        for what, count, pay in rates:
            if pay:
                yield QuoteLine(f"{game}: {counted(count, what)} at {pay:,}", games * count * pay, "W4")

    def base_pay_lines(self) -> Iterator[QuoteLine]:
        if self.base_pay:
            yield QuoteLine("Base pay", self.base_pay, "W4")

    def victory_lines(self, label: str, wins: int = 1) -> Iterator[QuoteLine]:
        if self.victory_bonus and wins:
            yield QuoteLine(label, wins * self.victory_bonus, "W4")


def share_line(label: str, *, cost: int, percent: int) -> QuoteLine:
    return QuoteLine(f"{label}: {percent}% of {cost:,}", percent_paid_out(cost, percent), "W4")


def bonus_line(name: str, amount: int) -> QuoteLine:
    return QuoteLine(f"Bonus: {name}", amount, "W4")
