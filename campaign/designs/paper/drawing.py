"""A machine's figure on paper, with a pip inside each section for each point. Lengths are in millimetres."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from campaign.designs.machine import Machine
from campaign.designs.paper.pips import PITCHES, Pips, Point, Polygon, has_room, pack
from campaign.designs.sheet import Section


class Layer(StrEnum):
    ARMOR = "armor"
    REAR = "rear armor"
    STRUCTURE = "structure"


@dataclass(frozen=True)
class Plate:
    """One section's shape."""

    outline: Polygon
    label_at: Point
    field: Polygon = ()  # Where its pips go, if part of the outline has to stay clear.

    def moved(self, move: Callable[[Point], Point]) -> "Plate":
        return Plate(tuple(map(move, self.outline)), move(self.label_at), tuple(map(move, self.field)))

    @cached_property
    def path(self) -> str:
        return _path([self.outline])


@dataclass(frozen=True)
class Silhouette:
    plates: Mapping[str, Plate]  # By section code.
    trim: tuple[Polygon, ...] = ()  # Behind the plates: what takes no damage, such as joints and hands.
    glass: tuple[Polygon, ...] = ()  # In front of them, in solid ink.

    def placed(self, at: Point, scale: Point = (1, 1)) -> "Silhouette":
        def move(point: Point) -> Point:
            return round(at[0] + point[0] * scale[0], 2), round(at[1] + point[1] * scale[1], 2)

        return Silhouette(
            {code: plate.moved(move) for code, plate in self.plates.items()},
            tuple(tuple(map(move, shape)) for shape in self.trim),
            tuple(tuple(map(move, shape)) for shape in self.glass),
        )

    @cached_property
    def trim_path(self) -> str:
        return _path(self.trim)

    @cached_property
    def glass_path(self) -> str:
        return _path(self.glass)


@dataclass(frozen=True)
class View:
    layer: Layer
    title_at: Point
    silhouette: Silhouette


@dataclass(frozen=True)
class MarkedPlate:
    plate: Plate
    section: Section
    code: str  # As the sheet prints it.
    left: int
    full: int
    is_lost: bool
    pips: Pips | None  # None if there are too many to fit, which leaves the plate clear to write in.


@dataclass(frozen=True)
class MarkedView:
    view: View
    plates: list[MarkedPlate]


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    views: list[MarkedView]


def mark(view: View, machine: Machine, codes: Mapping[str, str]) -> MarkedView:
    """The view with the machine's damage on it. All its pips are of one size."""
    plates = view.silhouette.plates
    sections = {code: machine.sheet.section(code) for code in plates}
    points = {code: _points(machine, section, view.layer) for code, section in sections.items()}
    fields = {code: plate.field or plate.outline for code, plate in plates.items()}
    fitting = [code for code in plates if has_room(fields[code], points[code][1], PITCHES[-1])]
    pitch = next(p for p in PITCHES if all(has_room(fields[code], points[code][1], p) for code in fitting))

    def marked(code: str) -> MarkedPlate:
        (left, full), section = points[code], sections[code]
        pips = Pips(pack(fields[code], full, pitch), pitch, full - left) if code in fitting else None
        return MarkedPlate(
            plates[code], section, codes[code], left, full, not machine.is_attached(section), pips
        )

    return MarkedView(view, list(map(marked, plates)))


def _points(machine: Machine, section: Section, layer: Layer) -> tuple[int, int]:
    """Left, and when whole. A limb that was kept after it came off is no use in a game."""
    left, full = {
        Layer.ARMOR: (machine.armor_left(section), section.armor),
        Layer.REAR: (machine.rear_left(section), section.rear or 0),
        Layer.STRUCTURE: (machine.structure_left(section), section.structure),
    }[layer]
    return left if machine.is_attached(section) else 0, full


def _path(shapes: Iterable[Polygon]) -> str:
    return "".join("M" + " ".join(f"{x:g} {y:g}" for x, y in shape) + "Z" for shape in shapes)
