"""Laying out charts for the templates to draw as SVG."""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

WIDTH, HEIGHT = 360, 220
LEFT, RIGHT, TOP, BOTTOM = 44, 348, 10, 184
MOST_GAPS = 5
MOST_WEEK_LABELS = 10
MOST_MARKED_WEEKS = 26
MOST_TABLE_ROWS = 26
COLOURS = 6
# Lines differ in their marks and dashes too, so that colour is never the only signal.
MARKS = ("circle", "square", "triangle", "diamond", "cross")
DASHES = ("none", "7 3", "2 3", "9 3 2 3")


@dataclass(frozen=True)
class Tick:
    label: str
    at: float


@dataclass(frozen=True)
class ChartLine:
    name: str
    number: int  # Settles its look, so that it is the same in every chart.
    points: Sequence[tuple[float, float]]
    latest: int

    @property
    def colour(self) -> int:
        return self.number % COLOURS + 1

    @property
    def mark(self) -> str:
        return MARKS[self.number % len(MARKS)]

    @property
    def dashes(self) -> str:
        return DASHES[self.number % len(DASHES)]

    @property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def marked_points(self) -> Sequence[tuple[float, float]]:
        return self.points if len(self.points) <= MOST_MARKED_WEEKS else self.points[-1:]


@dataclass(frozen=True)
class LineChart:
    lines: Sequence[ChartLine]
    amounts: Sequence[Tick]
    weeks: Sequence[Tick]
    table: Sequence[tuple[int, Sequence[int | None]]]  # The latest week first.
    weeks_per_row: int

    width, height, left, right = WIDTH, HEIGHT, LEFT, RIGHT


@dataclass(frozen=True)
class ChartBar:
    label: str
    amount: int
    length: float  # Out of 100.


def line_chart(series: Mapping[str, Mapping[int, int]], *, names: Sequence[str]) -> LineChart | None:
    """`series` gives each line's amounts by week, and `names` every line that any chart may have."""
    if not any(amount for amounts in series.values() for amount in amounts.values()):
        return None
    weeks = range(min(map(min, series.values())), max(map(max, series.values())) + 1)
    scale = round_scale([amount for amounts in series.values() for amount in amounts.values()])

    step = math.ceil(len(weeks) / MOST_TABLE_ROWS)

    def x(week: int) -> float:
        share = (week - weeks[0]) / (len(weeks) - 1) if len(weeks) > 1 else 0.5
        return round(LEFT + (RIGHT - LEFT) * share, 1)

    def y(amount: int) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (amount - scale[0]) / (scale[-1] - scale[0]), 1)

    return LineChart(
        lines=[
            ChartLine(
                name,
                names.index(name),
                [(x(w), y(amounts[w])) for w in sorted(amounts)],
                amounts[max(amounts)],
            )
            for name, amounts in series.items()
        ],
        amounts=[Tick(abbreviated(amount), y(amount)) for amount in scale],
        weeks=[Tick(str(week), x(week)) for week in weeks[:: -math.ceil(len(weeks) / MOST_WEEK_LABELS)]],
        table=[(week, [amounts.get(week) for amounts in series.values()]) for week in weeks[::-step]],
        weeks_per_row=step,
    )


def round_scale(amounts: Sequence[int]) -> range:
    """Steps of 1, 2 or 5 times a power of ten, which take in zero and every amount."""
    low, high = min(0, *amounts), max(0, *amounts)
    steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    scales = (range(low // step * step, high + step, step) for step in steps)
    return next(scale for scale in scales if len(scale) <= MOST_GAPS + 1)


def abbreviated(amount: int) -> str:
    """As amounts can be typed: 2.5m."""
    size, letter = next(
        (
            (size, letter)
            for size, letter in ((10**9, "b"), (10**6, "m"), (10**3, "k"))
            if abs(amount) >= size
        ),
        (1, ""),
    )
    return f"{Decimal(amount) / size:,f}{letter}".replace("-", "−")


def bars(amounts: Mapping[str, int]) -> list[ChartBar]:
    largest = max(amounts.values(), default=1)
    return [
        ChartBar(label, amount, max(round(100 * amount / largest, 1), 0.5))
        for label, amount in amounts.items()
    ]
