"""V4: choosing units at random so that they add up to a target."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from decimal import Decimal
from random import Random
from typing import TypeVar

MOST_ROLLED_UNITS = 24
TOLERANCE_PERCENT = 5
_EVENNESS = 0.35  # Units within this share of the average are preferred, so that few forces are lopsided.
_HANDFUL = 300

Choice = TypeVar("Choice", bound=Hashable)


def is_near(total: Decimal | int, target: int) -> bool:
    return abs(Decimal(total) - target) * 100 <= target * TOLERANCE_PERCENT


def roll_force(
    values: Mapping[Choice, int],
    *,
    count: int,
    target: int,
    random: Random,
    kept: Sequence[int] = (),
    unwanted: Collection[Choice] = (),
) -> list[Choice]:
    """`count` choices that, with the values `kept`, are near the target, or else as near as any can be.

    It makes the same choice twice, or an `unwanted` one, only where nothing else would do.
    """
    leeway, wanted = target * TOLERANCE_PERCENT // 100, target - sum(kept)
    least, most = wanted - leeway, wanted + leeway
    if len(values) > _HANDFUL:
        # The work grows with the choices, and a handful nearly always has as good a force as the whole.
        ends = min(values, key=values.__getitem__), max(values, key=values.__getitem__)
        handful = {each: values[each] for each in (*random.sample(list(values), _HANDFUL), *ends)}
        chosen = _roll(handful, count, least, most, random, unwanted)
        is_out_of_reach = count * values[ends[0]] > most or count * values[ends[1]] < least
        is_varied = len(set(chosen) - set(unwanted)) == count
        if is_out_of_reach or (is_varied and least <= sum(map(values.__getitem__, chosen)) <= most):
            return chosen
    return _roll(values, count, least, most, random, unwanted)


def _roll(
    values: Mapping[Choice, int],
    count: int,
    least: int,
    most: int,
    random: Random,
    unwanted: Collection[Choice],
) -> list[Choice]:
    sums = _possible_sums(set(values.values()), count)
    if not sums[count].has_one_between(least, most):
        least = most = sums[count].nearest((least + most) // 2)
    chosen: list[Choice] = []
    for left in range(count, 0, -1):
        rest, average = sums[left - 1], (least + most) / 2 / left
        possible = [
            each for each, value in values.items() if rest.has_one_between(least - value, most - value)
        ]
        new = [each for each in possible if each not in chosen and each not in unwanted] or possible
        even = [each for each in new if abs(values[each] - average) <= average * _EVENNESS] or new
        chosen.append(random.choice(even))
        least, most = least - values[chosen[-1]], most - values[chosen[-1]]
    return chosen


class _Sums:
    """The totals that some number of units can have, from an integer with a bit set for each."""

    def __init__(self, bits: int) -> None:
        self._digits = f"{bits:b}"[::-1]

    def has_one_between(self, least: int, most: int) -> bool:
        return most >= 0 and self._digits.find("1", max(least, 0), most + 1) >= 0

    def nearest(self, wanted: int) -> int:
        wanted = max(wanted, 0)
        around = self._digits.rfind("1", 0, wanted), self._digits.find("1", wanted)
        return min((total for total in around if total >= 0), key=lambda total: abs(total - wanted))


def _possible_sums(values: Collection[int], most_units: int) -> list[_Sums]:
    """By number of units, from none."""
    layers = [1]
    for _ in range(most_units):
        bits = 0
        for value in values:
            bits |= layers[-1] << value
        layers.append(bits)
    return [_Sums(bits) for bits in layers]
