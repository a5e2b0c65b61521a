"""V3: how large a force is, and how large a battle lets it be."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import Annotated, Protocol

from campaign.rules.inputs import within
from campaign.rules.words import counted, listed, tonnage

HIGHEST_LIMIT = 1_000_000
Limit = Annotated[int, within(1, HIGHEST_LIMIT)]


class Measurable(Protocol):
    @property
    def bv(self) -> int | None: ...

    @property
    def tons(self) -> Decimal | None: ...


class ForceMeasure(StrEnum):
    BV = "bv"
    TONS = "tons"
    UNITS = "units"

    @property
    def label(self) -> str:
        return "BV" if self is ForceMeasure.BV else self.capitalize()

    def of(self, unit: Measurable) -> Decimal | int | None:
        if self is ForceMeasure.UNITS:
            return 1
        return unit.bv if self is ForceMeasure.BV else unit.tons

    def in_words(self, amount: Decimal | int) -> str:
        if self is ForceMeasure.UNITS:
            return counted(int(amount), "unit")
        return f"BV {amount:,}" if self is ForceMeasure.BV else tonnage(amount)


@dataclass(frozen=True)
class BattleLimits:
    """For each army. One that is missing is no limit."""

    bv: Limit | None = None
    tons: Limit | None = None
    units: Limit | None = None

    def __str__(self) -> str:
        return listed(each.in_words(limit) for each in ForceMeasure if (limit := self.on(each)))

    def __bool__(self) -> bool:
        return any(map(self.on, ForceMeasure))

    def on(self, measure: ForceMeasure) -> int | None:
        limit: int | None = getattr(self, measure)
        return limit


NO_LIMITS = BattleLimits()


@dataclass(frozen=True)
class Gauge:
    """A force's total by one measure, beside the limit."""

    measure: ForceMeasure
    total: Decimal | int
    units_without: int  # How many units lack this figure, and so are not in the total.
    limit: int | None

    def __str__(self) -> str:
        words = self.measure.in_words(self.total)
        return f"{words} ({counted(self.units_without, 'unit')} with none)" if self.units_without else words

    @property
    def is_over(self) -> bool:
        return self.limit is not None and self.total > self.limit


def gauge(measure: ForceMeasure, force: Iterable[Measurable], limits: BattleLimits = NO_LIMITS) -> Gauge:
    figures = [measure.of(unit) for unit in force]
    return Gauge(measure, sum(filter(None, figures)), figures.count(None), limits.on(measure))


def gauges(force: Iterable[Measurable], limits: BattleLimits = NO_LIMITS) -> list[Gauge]:
    units = list(force)
    return [gauge(measure, units, limits) for measure in ForceMeasure]


def totals_to_show(force: Iterable[Measurable], limits: BattleLimits = NO_LIMITS) -> list[Gauge]:
    """Without any measure by which the force comes to nothing."""
    return [each for each in gauges(force, limits) if each.total]


def excess(force: Iterable[Measurable], limits: BattleLimits) -> str:
    """“BV 5,200 against a limit of 5,000”, for each limit that it is over. Empty if it is within them."""
    over = (each for each in gauges(force, limits) if each.is_over)
    return listed(f"{each.measure.in_words(each.total)} against a limit of {each.limit:,}" for each in over)
