"""W4: what a contract pays."""

from campaign.rules.quote import Line
from campaign.rules.words import counted

MOST_BONUSES = 12


def retainer_line(game: str, *, units: int, retainer: int) -> Line:
    return Line(f"{game}: {counted(units, 'unit')} at {retainer:,}", units * retainer, "W4")


def bonus_line(name: str, amount: int) -> Line:
    return Line(f"Bonus: {name}", amount, "W4")
