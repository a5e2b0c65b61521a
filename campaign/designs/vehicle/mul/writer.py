"""A vehicle and its damage as an entity."""

from collections.abc import Iterator
from typing import cast
from xml.etree.ElementTree import Element

from campaign.designs.machine import Machine
from campaign.designs.mul.writer import Deployed, slot_state
from campaign.designs.sheet import Section, Slot
from campaign.designs.vehicle import anatomy
from campaign.designs.vehicle.blk.writer import item_name, line_for
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.mul.reader import TURRET_LOCKS


def write_entity(unit: Deployed) -> Element:
    design, sheet = cast(VehicleDesign, unit.design), unit.machine.sheet
    machine = Machine(sheet, unit.machine.condition.with_temporary_hits(sheet, unit.temporary_hits))
    entity = Element(
        "entity", chassis=line_for(design.chassis), model=line_for(design.model), type=design.motion
    )
    entity.extend(list(_systems(machine)))
    for index, section in enumerate(sheet.sections):
        location = Element("location", index=str(index))
        if machine.is_attached(section):
            location.extend([*_points(machine, section), *_slots(machine, design, section)])
        else:
            location.set("isDestroyed", "true")
        if len(location) or location.get("isDestroyed"):
            entity.append(location)
    return entity


def _is_out(machine: Machine, slot: Slot) -> bool:
    """A MUL cannot take a part away, but one that is hit does not work either."""
    return slot in machine.condition.hits or slot in machine.condition.absent


def _systems(machine: Machine) -> Iterator[Element]:
    lost = {effect.key: effect.points - machine.points_left(effect) for effect in machine.sheet.effects}
    yield Element("motive", damage=str(lost[anatomy.MP_LOST]), penalty=str(lost[anatomy.MOTIVE_PENALTY]))
    for code, tag in TURRET_LOCKS.items():
        if _is_out(machine, anatomy.TURRET_DRIVES[code]):
            yield Element(tag, direction="0")
    hits = {"sensors": str(lost[anatomy.SENSOR_HITS])} if lost[anatomy.SENSOR_HITS] else {}
    if hits := hits | ({"engine": "hit"} if _is_out(machine, anatomy.ENGINE) else {}):
        yield Element("tcriticals", hits)


def _points(machine: Machine, section: Section) -> Iterator[Element]:
    if (armor := machine.armor_left(section)) < section.armor:
        yield Element("armor", points=str(armor))
    if (structure := machine.structure_left(section)) < section.structure:
        yield Element("armor", points=str(structure), type="Internal")


def _slots(machine: Machine, design: VehicleDesign, section: Section) -> Iterator[Element]:
    for number, fitting in enumerate(design.section(section.code).items, design.first_number(section.code)):
        slot = Slot(section.code, number)
        if state := slot_state(machine, slot, is_out=_is_out(machine, slot)):
            name = item_name(machine.condition.munitions.get(slot, fitting.item))
            yield Element("slot", {"index": str(number), "type": name, **state})
    if section.code != anatomy.BODY and _is_out(machine, anatomy.stabiliser(section.code)):
        yield Element("stabilizer", isHit="true")
