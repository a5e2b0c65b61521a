"""A 'Mech and its damage as an entity."""

from collections.abc import Iterator
from typing import cast
from xml.etree.ElementTree import Element

from campaign.designs.condition import SectionState
from campaign.designs.file_text import bare_line
from campaign.designs.machine import Machine
from campaign.designs.mech.anatomy import TRIPOD_CODES
from campaign.designs.mech.design import Body, Fitting, MechDesign
from campaign.designs.mech.mtf.writer import item_name
from campaign.designs.mul.writer import Deployed, slot_state
from campaign.designs.mul_format import Seats
from campaign.designs.sheet import Role, Section, Slot


def write_entity(unit: Deployed) -> Element:
    design = cast(MechDesign, unit.design)
    entity = Element(
        "entity",
        chassis=bare_line(design.full_chassis),
        model=bare_line(design.model),
        type=design.layout.title(),
    )
    for section in unit.machine.sheet.sections:
        location = Element("location", index=str(TRIPOD_CODES.index(section.code)))
        if unit.machine.section_state(section) is SectionState.DESTROYED:
            location.set("isDestroyed", "true")
        else:
            location.extend([*_armor(unit.machine, section), *_slots(unit, design, section)])
        if len(location) or location.get("isDestroyed"):
            entity.append(location)
    return entity


def seats(design: MechDesign) -> Seats | None:
    if design.body is Body.TRIPOD and design.is_superheavy:
        return Seats("superheavy_tripod", ("gunner", "technical officer"))
    return Seats(design.body.lower(), ("gunner",)) if design.body in (Body.TRIPOD, Body.QUADVEE) else None


def _armor(machine: Machine, section: Section) -> Iterator[Element]:
    lost = machine.condition.section(section.code)
    for kind, full, gone in (
        ({}, section.armor, lost.armor_lost),
        ({"type": "Internal"}, section.structure, lost.structure_lost),
        ({"type": "Rear"}, section.rear or 0, lost.rear_lost),
    ):
        if gone:
            yield Element("armor", {"points": str(max(full - gone, 0)), **kind})
    if not machine.is_attached(section):
        yield Element("blownOff")


def _slots(unit: Deployed, design: MechDesign, section: Section) -> Iterator[Element]:
    """Only bins and slots that are out: listing a sound slot after a hit one would mend its weapon."""
    machine, condition = unit.machine, unit.machine.condition
    if machine.section_state(section).is_gone:
        return
    # A MUL cannot take a part away, but one with every slot hit neither works nor soaks up a hit.
    absent = {slot for slot in condition.absent if not _went_with_the_core(machine, slot)}
    out = condition.hits | absent | unit.temporary_hits
    for slot, fitting in design.section(section.code).fittings():
        if machine.sheet.by_slot[slot].shares:  # A MUL has no place for the second item in a slot.
            continue
        if state := slot_state(machine, slot, is_out=slot in out):
            held = Fitting(condition.munitions.get(slot, fitting.item))
            name = "System" if held.is_built_in else item_name(held, design)
            yield Element("slot", {"index": str(slot.number), "type": name, **state})


def _went_with_the_core(machine: Machine, slot: Slot) -> bool:
    return machine.is_wreck and machine.sheet.by_slot[slot].role is Role.ENGINE
