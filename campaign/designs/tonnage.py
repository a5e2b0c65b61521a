"""Weights, which are exact fractions of a ton."""

from fractions import Fraction
from math import ceil


def up_to_half_ton(tons: Fraction) -> Fraction:
    return Fraction(ceil(tons * 2), 2)


def format_tons(tons: Fraction | int) -> str:
    return f"{float(tons):g} t"
