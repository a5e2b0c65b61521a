"""Pips: a small circle for each point or shot, to be struck off with a pencil. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil, floor, sqrt
from typing import NamedTuple

Point = tuple[float, float]
Polygon = tuple[Point, ...]

# From one pip's centre to the next. Any closer, and a pencil could not mark one alone.
PITCHES = tuple(tenths / 10 for tenths in range(30, 14, -1))
_RADIUS_PER_PITCH = 0.41
_MARGIN = 0.25
_ROW_PITCH, _GROUP, _GROUP_GAP = 2.5, 5, 0.75


@dataclass(frozen=True)
class Pips:
    """Those that are lost come first."""

    centres: Sequence[Point]
    pitch: float
    lost: int

    @property
    def radius(self) -> float:
        return round(self.pitch * _RADIUS_PER_PITCH, 2)

    @property
    def lost_path(self) -> str:
        return self._path(self.centres[: self.lost])

    @property
    def left_path(self) -> str:
        return self._path(self.centres[self.lost :])

    def _path(self, centres: Sequence[Point]) -> str:
        """As the data of one SVG path."""
        r = self.radius
        circle = f"a{r} {r} 0 0 0 {2 * r} 0a{r} {r} 0 0 0 {-2 * r} 0"
        return "".join(f"M{x - r:.2f} {y:.2f}{circle}" for x, y in centres)


@dataclass(frozen=True)
class PipRows:
    """Pips in rows, in groups of five."""

    label: str
    left: int
    full: int
    most_pips: int  # With more points than this, it is a line to write the running total on.
    per_row: int = 15

    @property
    def rows(self) -> int:
        return ceil(self.full / self.per_row) if self.full <= self.most_pips else 0

    @property
    def view_box(self) -> str:
        return f"0 0 {self._x(self.per_row - 1) + _ROW_PITCH / 2} {self.rows * _ROW_PITCH}"

    @property
    def pips(self) -> Pips:
        places = (divmod(place, self.per_row) for place in range(self.full))
        centres = [(self._x(column), (row + 0.5) * _ROW_PITCH) for row, column in places]
        return Pips(centres, _ROW_PITCH, self.full - self.left)

    @staticmethod
    def _x(column: int) -> float:
        return (column + 0.5) * _ROW_PITCH + column // _GROUP * _GROUP_GAP


class _Row(NamedTuple):
    middle: float
    y: float
    room: int


def has_room(outline: Polygon, count: int, pitch: float) -> bool:
    return _room(_rows(outline, pitch)) >= count


@lru_cache(maxsize=1024)
def pack(outline: Polygon, count: int, pitch: float) -> tuple[Point, ...]:
    """The centres of a block of pips in the middle of an outline that has room for them, in reading order.

    No level line may cross the outline more than twice.
    """
    if not count:
        return ()
    rows = _middle_rows(_rows(outline, pitch), count)
    held = [row.room for row in rows]
    for _ in range(sum(held) - count):
        held[max(range(len(held)), key=lambda index: (held[index], index))] -= 1
    return tuple(
        (row.middle + (place - (in_row - 1) / 2) * pitch, row.y)
        for row, in_row in zip(rows, held, strict=True)
        for place in range(in_row)
    )


def _middle_rows(rows: Sequence[_Row], count: int) -> Sequence[_Row]:
    """As few as give the block about the shape of the whole."""
    fewest = ceil(len(rows) * sqrt(count / _room(rows)))
    runs = (rows[(len(rows) - size) // 2 :][:size] for size in range(fewest, len(rows) + 1))
    return next(run for run in runs if _room(run) >= count)


def _room(rows: Sequence[_Row]) -> int:
    return sum(row.room for row in rows)


@lru_cache(maxsize=2048)
def _rows(outline: Polygon, pitch: float) -> tuple[_Row, ...]:
    reach = pitch * _RADIUS_PER_PITCH + _MARGIN
    top, bottom = min(y for _, y in outline), max(y for _, y in outline)
    count = floor((bottom - top - 2 * reach) / pitch) + 1
    rows = []
    for index in range(count):
        y = (top + bottom) / 2 + (index - (count - 1) / 2) * pitch
        left, right = _clear_span(outline, y - reach, y + reach)
        if (room := floor((right - left - 2 * reach) / pitch) + 1) > 0:
            rows.append(_Row((left + right) / 2, y, room))
    return tuple(rows)


def _clear_span(outline: Polygon, top: float, bottom: float) -> tuple[float, float]:
    """From where to where it is inside the outline all the way from one height to the other."""
    heights = sorted({top, bottom, *(y for _, y in outline if top < y < bottom)})
    # Between two corners its sides are straight, so it is narrowest just beside one of them.
    beside = (y for upper, lower in pairwise(heights) for y in (upper + 1e-6, lower - 1e-6))
    spans = [xs for y in beside if (xs := list(_crossings(outline, y)))]
    return max(map(min, spans)), min(map(max, spans))


def _crossings(outline: Polygon, y: float) -> Iterator[float]:
    for (x1, y1), (x2, y2) in pairwise((*outline, outline[0])):
        if min(y1, y2) <= y < max(y1, y2):
            yield x1 + (x2 - x1) * (y - y1) / (y2 - y1)
