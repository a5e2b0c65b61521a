"""What a design costs, line by line."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from campaign.designs.catalogue.equipment import Equipment, Unknown
from campaign.designs.tonnage import nearest


@dataclass(frozen=True)
class CostLine:
    label: str
    amount: Fraction | None


@dataclass(frozen=True)
class Costing:
    """A total is None, never a guess, while anything that goes into it is unknown."""

    lines: tuple[CostLine, ...]
    multiplier: Fraction
    total: int | None
    unarmed: int | None
    unknown: tuple[Unknown, ...]
    items: Mapping[str, Equipment] = field(default_factory=dict)  # All that is charged for, by key.
    factors: tuple[tuple[str, Fraction], ...] = ()  # What makes up the multiplier, where a page lists that.


class Charge(NamedTuple):
    item: Equipment
    quantity: Fraction | int | None = 1
    label: str = ""

    @property
    def line(self) -> CostLine:
        price, quantity = self.item.price, self.quantity
        amount = None if price is None or quantity is None else price * quantity
        return CostLine(self.label or self.item.full_name, amount)


def sum_of(lines: Iterable[CostLine]) -> Fraction | None:
    total = Fraction(0)
    for line in lines:
        if line.amount is None:
            return None
        total += line.amount
    return total


def add_up(
    lines: Iterable[CostLine],
    items: Iterable[Equipment],
    multiplier: Fraction = Fraction(1),
    *,
    unarmed: Iterable[CostLine] | None = None,
) -> Costing:
    """`unarmed` has the lines without weapons or ammunition, for a kind that the Fixers deal in (U6)."""
    lines, by_key = tuple(lines), {item.key: item for item in items}
    return Costing(
        lines,
        multiplier,
        total=_total(lines, multiplier),
        unarmed=None if unarmed is None else _total(unarmed, multiplier),
        unknown=tuple(item.unknown for item in by_key.values() if item.unknown),
        items=by_key,
    )


def _total(lines: Iterable[CostLine], multiplier: Fraction) -> int | None:
    return None if (total := sum_of(lines)) is None else nearest(total * multiplier)


def counted_charges(items: Iterable[Equipment]) -> Iterator[Charge]:
    """One charge for each kind of item."""
    kinds = defaultdict(list)
    for item in items:
        kinds[item.key].append(item)
    for item, *others in kinds.values():
        count = len(others) + 1
        yield Charge(item, count, f"{count} × {item.full_name}" if others else "")
