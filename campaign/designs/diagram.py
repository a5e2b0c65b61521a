"""The drawing of a design, on which pages shade its damage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

WIDTH = 200
Point = tuple[int, int]


@dataclass(frozen=True)
class Outline:
    points: tuple[Point, ...]
    label_at: Point

    @cached_property
    def path(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @cached_property
    def bottom(self) -> int:
        return max(y for _, y in self.points)

    def mirrored(self) -> "Outline":
        x, y = self.label_at
        return Outline(tuple((WIDTH - x, y) for x, y in self.points), (WIDTH - x, y))


@dataclass(frozen=True)
class Diagram:
    outlines: Mapping[str, Outline] = field(hash=False)  # By section code.
    has_tracks: bool = False
    ranks: tuple[Outline, ...] = ()  # One for each trooper, where a section has many.
