"""From units to a MUL that MegaMek's lobby loads."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from campaign.designs.file_text import one_line
from campaign.designs.kinds import file_format_of, kind_of
from campaign.designs.machine import Machine
from campaign.designs.mul.abilities import write_abilities
from campaign.designs.mul.embedding import pack
from campaign.designs.mul.entities import DEAD, GENERATOR, Crew
from campaign.designs.mul_format import Seats
from campaign.designs.sheet import Role, Slot
from campaign.designs.unit_kind import Blueprint

_SAFE_IN_XML = str.maketrans({"&": " and ", "<": "(", ">": ")"})


@dataclass(frozen=True)
class Deployed:
    design: Blueprint
    machine: Machine
    external_id: str = ""
    crew: Crew | None = None
    temporary_hits: frozenset[Slot] = frozenset()


def write_mul(force: Iterable[Deployed]) -> bytes:
    root = Element("unit", generator=GENERATOR)
    root.extend([_entity(unit) for unit in force])
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


def _entity(unit: Deployed) -> Element:
    design, kind = unit.design, kind_of(unit.design)
    if kind.mul:
        entity, seats = kind.mul.write(unit), kind.mul.seats(design)
        # Always: we cannot know which designs a player's MegaMek has, nor that its slots are in our order.
        file_name = file_format_of(design).file_name(design)
        SubElement(entity, "construction_data", filename=file_name).text = pack(design)
    elif name := kind.name_in_megamek(design):
        entity, seats = Element("entity", chassis=name.chassis, model=name.model), None
    else:
        raise ValueError(f"A MUL cannot carry {design.name}.")
    entity.set("externalId", unit.external_id)
    if unit.crew:
        crew = _crew(unit.crew, seats) if seats else _pilot(unit.crew)
        if unit.crew.abilities:
            crew.set("advantages", write_abilities(unit.crew.abilities))
        entity.insert(0, crew)
    return entity


def slot_state(machine: Machine, slot: Slot, *, is_out: bool) -> dict[str, str]:
    """The attributes of a 'Mech's or a vehicle's slot. With none, the slot is left out of the file."""
    component, state = machine.sheet.by_slot[slot], {}
    # The size of a bin that we do not know is left to MegaMek, until a game has shown what is in it.
    if slot in machine.condition.unsized_bins:
        state["shots"] = str(machine.condition.unsized_bins[slot])
    elif component.role is Role.AMMO and (component.shots or machine.is_absent(component)):
        state["shots"] = str(machine.shots_left(component))
    return state | {"isHit": "true", "isDestroyed": "true"} if is_out else state


def name_for_megamek(name: str) -> str:
    """MegaMek saves “&” and “<” as they are, and then cannot load its own file."""
    return one_line(name.translate(_SAFE_IN_XML))


def _crew(pilot: Crew, seats: Seats) -> Element:
    """We keep one pilot for a unit, who takes the first seat. The others are as skilled, and unhurt."""
    crew = Element("crew", crewType=seats.crew_type)
    others = (
        replace(pilot, name=f"{pilot.name}'s {job}", callsign="", external_id="", hits=0)
        for job in seats.other_jobs
    )
    for number, member in enumerate((pilot, *others)):
        crew.append(_pilot(member, "crewMember", slot=str(number)))
    return crew


def _pilot(crew: Crew, tag: str = "pilot", **place: str) -> Element:
    pilot = Element(
        tag,
        place,
        name=name_for_megamek(crew.name),
        gunnery=str(crew.gunnery),
        piloting=str(crew.piloting),
        externalId=crew.external_id,
    )
    if crew.callsign:
        pilot.set("nick", name_for_megamek(crew.callsign))
    if crew.hits:
        pilot.set("hits", "Dead" if crew.hits >= DEAD else str(crew.hits))
    return pilot
