"""W2: how long a trip takes and what it costs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from campaign.rules.quote import QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.words import tonnage


@dataclass(frozen=True)
class Freight:
    name: str
    tons: Fraction | None


def trip_weeks(origin_weeks: int, destination_weeks: int) -> int:
    return max(origin_weeks, destination_weeks)


def departure_week(week: int, *, last_fought_week: int | None) -> int:
    return week + 1 if last_fought_week == week else week


def freight_lines(loads: Iterable[Freight], *, price_per_ton: int) -> list[QuoteLine]:
    return [_line(load, price_per_ton) for load in loads]


def _line(load: Freight, price_per_ton: int) -> QuoteLine:
    if load.tons is not None:
        return QuoteLine(f"{load.name}, {tonnage(load.tons)}", math.ceil(load.tons * price_per_ton), "W2")
    if price_per_ton:
        raise Refusal(
            f"Freight is charged by the ton, and {load.name} has no weight. Ask the GM to enter its weight."
        )
    return QuoteLine(load.name, 0, "W2")
