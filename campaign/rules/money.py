"""Money is whole numbers. A fraction of a charge rounds up, and of a payout down."""

import math
import re
from fractions import Fraction

from campaign.rules.refusal import Refusal

MAX_AMOUNT = 10**12

_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9}
_AMOUNT = re.compile(
    r"(?P<sign>[-−+]?)\s*(?P<digits>[0-9.,][0-9.,'’_\s]{0,30}?)\s*(?P<scale>[kmb]?)"
    r"\s*(?:c-?bills?|cb|bp|pts?|(?:build )?points?)?"
)
_WHOLE = re.compile(r"[0-9]+|[1-9][0-9]{0,2}([,.'’_\s])[0-9]{3}(?:\1[0-9]{3})*")
_DECIMAL = re.compile(r"(?P<whole>.*)(?P<point>[.,])(?P<part>[0-9]+)")


def percent_charged(amount: int, percent: int) -> int:
    return math.ceil(Fraction(amount * percent, 100))


def percent_paid_out(amount: int, percent: int) -> int:
    return amount * percent // 100


def half_rounded_up(amount: int) -> int:
    return percent_charged(amount, 50)


def shares(price: int, count: int) -> list[int]:
    """A price spread over so many units, with nothing lost to rounding."""
    each, left_over = divmod(price, count)
    return [each + (place < left_over) for place in range(count)]


def parse_amount(text: str) -> int:
    """Read an amount as people type it: `1,250,000`, `1 250 000`, `1.25m`, `40k`."""
    typed = text.strip()
    match = _AMOUNT.fullmatch(typed.lower())
    possible = possible_numbers(match["digits"], _SCALES[match["scale"]]) if match else set()
    if not match or not possible:
        raise Refusal(f"“{typed[:40]}” is not an amount. Type it like 1,250,000 or 1.25m or 40k.")
    whole = sorted(int(number) for number in possible if number.denominator == 1)
    if not whole:
        raise Refusal(f"“{typed}” has a fraction in it. Amounts are whole numbers.")
    if len(whole) > 1:
        raise Refusal(f"Does “{typed}” mean {whole[0]:,} or {whole[1]:,}? Type the one you mean.")
    if whole[0] > MAX_AMOUNT:
        raise Refusal(f"“{typed}” is too large. The maximum is {MAX_AMOUNT:,}.")
    return -whole[0] if match["sign"] in ("-", "−") else whole[0]


def possible_numbers(digits: str, scale: int = 1) -> set[Fraction]:
    """Every number these digits could be, with a point or comma as grouping or as a decimal mark."""
    found = set()
    if _WHOLE.fullmatch(digits):
        found.add(Fraction(_bare(digits) * scale))
        if scale == 1 and "." not in digits:
            return found  # The app itself prints 1,000 for a thousand.
    decimal = _DECIMAL.fullmatch(digits)
    if decimal and decimal["point"] not in decimal["whole"] and _WHOLE.fullmatch(decimal["whole"] or "0"):
        found.add(Fraction(_bare(digits) * scale, 10 ** len(decimal["part"])))
    return found


def _bare(digits: str) -> int:
    return int(re.sub(r"[^0-9]", "", digits))
