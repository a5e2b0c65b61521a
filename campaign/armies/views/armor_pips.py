"""Points on paper: a circle for each, to be struck off with a pencil."""

from dataclasses import dataclass
from math import ceil

_PER_ROW, _PER_GROUP = 15, 5
_PITCH, _GROUP_GAP, _RADIUS = 10, 3, 4


@dataclass(frozen=True)
class ArmorPips:
    label: str
    left: int
    full: int
    most_circles: int  # With more points than this, it is a line to write the running total on.

    width = _PER_ROW * _PITCH + (_PER_ROW // _PER_GROUP - 1) * _GROUP_GAP

    @property
    def rows(self) -> int:
        return ceil(self.full / _PER_ROW) if self.full <= self.most_circles else 0

    @property
    def height(self) -> int:
        return self.rows * _PITCH

    @property
    def lost_path(self) -> str:
        return _circles(range(self.full - self.left))

    @property
    def left_path(self) -> str:
        return _circles(range(self.full - self.left, self.full))


def _circles(places: range) -> str:
    """As the data of one SVG path."""
    arcs = f"a{_RADIUS} {_RADIUS} 0 0 0 {2 * _RADIUS} 0a{_RADIUS} {_RADIUS} 0 0 0 {-2 * _RADIUS} 0"
    moves = []
    for row, column in (divmod(place, _PER_ROW) for place in places):
        x = column * _PITCH + column // _PER_GROUP * _GROUP_GAP + _PITCH // 2 - _RADIUS
        moves.append(f"M{x} {row * _PITCH + _PITCH // 2}{arcs}")
    return "".join(moves)
