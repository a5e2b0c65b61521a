"""Weights, which are exact fractions of a ton."""

from decimal import Decimal
from fractions import Fraction
from math import ceil, floor

WEIGHT_CLASSES = {"light": (0, 39), "medium": (40, 59), "heavy": (60, 79), "assault": (80, 10**6)}


def up_to_half_ton(tons: Fraction) -> Fraction:
    return Fraction(ceil(tons * 2), 2)


def nearest(amount: Fraction) -> int:
    """The nearest whole number. Halves go up, where `round` would go to the even one."""
    return floor(amount + Fraction(1, 2))


def format_tons(tons: Fraction | int) -> str:
    return f"{float(tons):g} t"


def as_decimal(tons: Fraction) -> Decimal:
    return round(Decimal(tons.numerator) / tons.denominator, 3)


def weight_class(tons: Decimal | None) -> str:
    """What has no stated weight counts as light."""
    return [name for name, (lightest, _) in WEIGHT_CLASSES.items() if (tons or 0) >= lightest][-1]
