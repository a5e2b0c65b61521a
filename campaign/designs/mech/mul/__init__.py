"""A 'Mech in a MUL."""

from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from campaign.designs.mech.anatomy import SECTION_CODES, TORSOS, TRIPOD_CODES, section_name
from campaign.designs.mech.mul.locations import read_locations
from campaign.designs.mech.mul.unused import unused_facts
from campaign.designs.mech.mul.writer import seats, write_entity
from campaign.designs.mul.entities import Entity, EntityKind, Heading, Location
from campaign.designs.mul.section_facts import section_facts
from campaign.designs.mul_format import MulFormat
from campaign.designs.sheet import Sheet, Slot

_USUAL_COCKPIT = Slot("HD", 3)


def _describe(entity: Entity, sheet: Sheet | None) -> dict[str, dict[str, Any]]:
    codes = [s.code for s in sheet.sections] if sheet else dict.fromkeys((*SECTION_CODES, *entity.locations))
    return {
        code: section_facts(entity, code, sheet, has_rear=code in TORSOS, cockpit=_USUAL_COCKPIT)
        for code in codes
    }


def _read(entity: Entity, element: Element) -> Entity:
    locations = read_locations(element)
    if entity.heading is Heading.DEVASTATED:
        locations["CT"] = Location(is_destroyed=True)
    return replace(entity, locations=locations, unused=unused_facts(element))


MECH_IN_A_MUL = MulFormat(
    EntityKind.MECH,
    section_names={code: section_name(code, quad=False) for code in TRIPOD_CODES},
    vital_sections=("CT", "HD"),
    read=_read,
    write=write_entity,
    describe=_describe,
    seats=seats,
)
