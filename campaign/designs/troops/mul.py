"""What a squad and a platoon have in common in a MUL, which does not say which of the two an entity is."""

import re
from collections.abc import Callable, Iterator
from typing import Any
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import whole_number
from campaign.designs.machine import Machine
from campaign.designs.mul.entities import DEAD, Entity, Heading, ListedSlot
from campaign.designs.mul.locations import location_index
from campaign.designs.mul.markup import text, word
from campaign.designs.mul.section_facts import section_facts
from campaign.designs.sheet import Component, Sheet

SIZE_IN_A_NAME = re.compile(r"\s*\(Sqd([1-6])\)$", re.IGNORECASE)
# The ways to move that no vehicle has.
ON_FOOT = ("leg", "jump", "motorized", "umu", "scuba", "motorized scuba", "microlite", "microcopter")

_USUAL_SIZES = (4, 5, 6)
_MOST = 2000


def numbered_locations(entity: Element, *, last: int, whose: str) -> dict[int, Element]:
    found: dict[int, Element] = {}
    for element in entity.findall("location"):
        index = location_index(element)
        if index > last:
            raise UnreadableFile(
                f"It has no section at location {index}. {whose} locations go from 0 to {last}."
            )
        if found.setdefault(index, element) is not element:
            raise UnreadableFile(f"Location {index} is listed twice.")
    return found


def points_left(location: Element, *, internal: bool) -> int | None:
    """None where the design's own stand."""
    for armor in location.findall("armor"):
        if (word(armor, "type") == "internal") is internal and (points := word(armor, "points")) != "n/a":
            return 0 if points == "destroyed" else whole_number(points, "number of points left", 0, _MOST)
    return None


def bins_in(location: Element) -> tuple[ListedSlot, ...]:
    """Troops take no critical hits, so a slot has nothing to tell but its shots."""
    return tuple(
        ListedSlot(
            whole_number(word(slot, "index"), "number of a slot", 1, _MOST),
            text(slot, "type"),
            shots=whole_number(word(slot, "shots"), "number of shots", 0, _MOST),
        )
        for slot in location.findall("slot")
        if word(slot, "shots") not in ("", "n/a")
    )


def has_nobody_left(entity: Entity) -> bool:
    """Whatever its locations say."""
    return entity.heading is Heading.DEVASTATED or entity.crew.hits == DEAD


def squad_size(entity: Element) -> int | None:
    """At full strength, if the entity tells. MegaMek may give any unit's crew a size of 1."""
    sizes = [word(pilot, "size") for pilot in entity.findall("pilot")]
    sizes += SIZE_IN_A_NAME.findall(text(entity, "model"))
    return next((int(size) for size in sizes if size in ("2", "3", "4", "5", "6")), None)


def names_as_a_squad(entity: Entity, size: int | None) -> tuple[str, ...]:
    """Current files end a squad's model with its size, as in “[Laser](Sqd4)”. Older ones do not."""
    model = SIZE_IN_A_NAME.sub("", entity.model)
    if model != entity.model:
        return (f"{entity.chassis} {model}",) if model else (entity.chassis, f"{entity.chassis} (Standard)")
    stem = f"{entity.chassis} {model.removesuffix('(Standard)')}"
    return tuple(f"{stem}(Sqd{each})" for each in ((size,) if size else _USUAL_SIZES))


def bin_elements(machine: Machine, code: str, name: Callable[[Component], str]) -> Iterator[Element]:
    for component in machine.sheet.components_in(code):
        shots = machine.condition.unsized_bins.get(component.slot, machine.shots_left(component))
        if component.shots or component.slot in machine.condition.unsized_bins:
            yield Element("slot", index=str(component.slot.number), type=name(component), shots=str(shots))


def describe_sections(entity: Entity, sheet: Sheet | None) -> dict[str, dict[str, Any]]:
    """For `inspect`. A section's structure is its troopers."""
    codes = [section.code for section in sheet.sections] if sheet else entity.locations
    return {code: section_facts(entity, code, sheet) for code in codes}
