"""A unit drawn as a figure, each section shaded by what is left of it."""

from dataclasses import dataclass

from campaign.designs.diagram import Outline
from campaign.designs.machine import Machine
from campaign.designs.sheet import Section

_TRACK = 22


@dataclass(frozen=True)
class Shape:
    code: str
    points: str
    x: int
    y: int
    wear: str
    label: int | str  # Its armor, or a platoon's troopers.
    small_label: int | str  # Its structure. A vehicle's body has none, and shows its name.
    description: str


@dataclass(frozen=True)
class DamageDiagram:
    height: int
    shapes: tuple[Shape, ...]
    has_tracks: bool
    ranks: tuple[tuple[str, str], ...]  # The points and the wear of each of a platoon's troopers.


def draw(machine: Machine) -> DamageDiagram:
    diagram = machine.sheet.diagram
    shapes = tuple(
        _shape(machine, section, diagram.outlines[section.code])
        for section in machine.sheet.sections
        if section.code in diagram.outlines
    )
    lowest = max(outline.bottom for outline in diagram.outlines.values())
    left = machine.troopers_left
    ranks = tuple((each.path, "whole" if n < left else "lost") for n, each in enumerate(diagram.ranks))
    return DamageDiagram(
        lowest + (_TRACK + 8 if diagram.has_tracks else 4), shapes, diagram.has_tracks, ranks
    )


def _shape(machine: Machine, section: Section, outline: Outline) -> Shape:
    armor, structure = machine.armor_left(section), machine.structure_left(section)
    left = f"{armor} of {section.armor} armor, {structure} of {section.structure} structure"
    labels: tuple[int | str, int | str] = armor, structure
    if not section.structure:
        left, labels = "equipment only", ("", section.name)
    elif section.is_one_trooper:
        left, labels = f"{armor} of {section.armor} armor", (armor, "")
    elif section.is_troops:
        left, labels = f"{structure} of {section.structure} troopers", (structure, "")
    return Shape(
        section.code,
        outline.path,
        *outline.label_at,
        _wear(machine, section),
        *labels,
        description=f"{section.name}: {left if machine.is_attached(section) else 'lost'}",
    )


def _wear(machine: Machine, section: Section) -> str:
    if not machine.is_attached(section):
        return "lost"
    full = section.armor + (section.rear or 0)
    left = machine.armor_left(section) + machine.rear_left(section)
    if machine.structure_left(section) < section.structure:
        if not section.is_troops:
            return "breached"
        left, full = machine.structure_left(section), section.structure
    if left == full:
        return "whole"
    return "scarred" if 2 * left >= full else "thin"
