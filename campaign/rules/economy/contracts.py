"""W4: what a contract pays."""

from campaign.rules.quote import QuoteLine
from campaign.rules.words import counted

MOST_BONUSES = 12


def retainer_line(game: str, *, units: int, retainer: int) -> QuoteLine:
    return QuoteLine(f"{game}: {counted(units, 'unit')} at {retainer:,}", units * retainer, "W4")


def bonus_line(name: str, amount: int) -> QuoteLine:
    return QuoteLine(f"Bonus: {name}", amount, "W4")
