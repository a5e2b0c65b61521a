"""A unit drawn as a figure, each section shaded by what is left of it."""

from dataclasses import dataclass
from functools import cached_property

from campaign.designs.machine import Machine
from campaign.designs.sheet import Section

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


def _symmetric(middle: dict[str, Outline], left: dict[str, Outline]) -> dict[str, Outline]:
    return middle | left | {f"R{code[1]}": outline.mirrored() for code, outline in left.items()}


_BIPED = _symmetric(
    {
        "HD": Outline(((88, 4), (112, 4), (119, 13), (117, 36), (83, 36), (81, 13)), (100, 20)),
        "CT": Outline(((82, 39), (118, 39), (118, 104), (110, 132), (90, 132), (82, 104)), (100, 74)),
    },
    {
        "LT": Outline(((52, 24), (77, 24), (79, 39), (79, 104), (62, 104), (44, 80), (44, 33)), (62, 58)),
        "LA": Outline(
            ((14, 34), (41, 30), (41, 76), (35, 84), (37, 128), (29, 146), (11, 146), (3, 128), (6, 48)),
            (22, 84),
        ),
        "LL": Outline(
            (
                (58, 107),
                (80, 107),
                (88, 135),
                (84, 166),
                (86, 206),
                (92, 222),
                (38, 222),
                (52, 204),
                (48, 160),
            ),
            (68, 164),
        ),
    },
)
_QUAD = _symmetric(
    {
        "HD": Outline(((88, 14), (112, 14), (119, 24), (117, 50), (83, 50), (81, 24)), (100, 32)),
        "CT": Outline(((83, 53), (117, 53), (117, 160), (108, 182), (92, 182), (83, 160)), (100, 110)),
    },
    {
        "LT": Outline(((62, 53), (80, 53), (80, 162), (62, 162), (48, 140), (48, 76)), (64, 104)),
        "LA": Outline(((4, 4), (36, 4), (38, 34), (59, 52), (45, 74), (45, 92), (26, 92), (6, 62)), (25, 56)),
        "LL": Outline(
            ((4, 222), (36, 222), (38, 184), (59, 163), (45, 141), (45, 124), (26, 124), (6, 156)), (25, 160)
        ),
    },
)
_TRACK, _DECK = 22, 62


@dataclass(frozen=True)
class Shape:
    code: str
    points: str
    x: int
    y: int
    wear: str
    armor: int
    structure: int
    description: str


@dataclass(frozen=True)
class DamageDiagram:
    height: int
    shapes: tuple[Shape, ...]
    is_vehicle: bool


def draw(machine: Machine) -> DamageDiagram:
    sections = machine.sheet.sections
    outlines = {"biped": _BIPED, "quad": _QUAD}.get(machine.sheet.layout) or _decks(sections)
    shapes = tuple(_shape(machine, section, outlines[section.code]) for section in sections)
    lowest = max(outline.bottom for outline in outlines.values())
    is_vehicle = machine.sheet.layout == "plain"
    return DamageDiagram(lowest + (_TRACK + 8 if is_vehicle else 4), shapes, is_vehicle)


def _decks(sections: tuple[Section, ...]) -> dict[str, Outline]:
    """A plain design: its core as a hull, with the other sections in rows of three on top."""
    core, *others = sections
    rows = [others[start : start + 3] for start in range(0, len(others), 3)]
    outlines = {}
    for level, row in enumerate(reversed(rows)):
        top, width = 4 + level * (_DECK - 14), min(150 // len(row), 84)
        for place, section in enumerate(row):
            left = (WIDTH - width * len(row)) // 2 + place * width
            right, bottom = left + width - 3, top + _DECK - 17
            corners = ((left + 9, top), (right - 9, top), (right, bottom), (left, bottom))
            outlines[section.code] = Outline(corners, ((left + right) // 2, top + 22))
    top = 4 + len(rows) * (_DECK - 14)
    hull = ((22, top), (178, top), (197, top + 30), (186, top + 52), (14, top + 52), (3, top + 30))
    return outlines | {core.code: Outline(hull, (100, top + 25))}


def _shape(machine: Machine, section: Section, outline: Outline) -> Shape:
    armor, structure = machine.armor_left(section), machine.structure_left(section)
    left = f"{armor} of {section.armor} armor, {structure} of {section.structure} structure"
    return Shape(
        section.code,
        outline.path,
        *outline.label_at,
        wear=_wear(machine, section),
        armor=armor,
        structure=structure,
        description=f"{section.name}: {left if machine.is_attached(section) else 'lost'}",
    )


def _wear(machine: Machine, section: Section) -> str:
    if not machine.is_attached(section):
        return "lost"
    if machine.structure_left(section) < section.structure:
        return "breached"
    full = section.armor + (section.rear or 0)
    left = machine.armor_left(section) + machine.rear_left(section)
    if left == full:
        return "whole"
    return "scarred" if 2 * left >= full else "thin"
