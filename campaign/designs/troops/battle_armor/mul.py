"""A squad in a MUL. Location 0 is what every suit carries, and the rest are its troopers."""

import re
from dataclasses import replace
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from campaign.designs.catalogue.equipment import Carrier
from campaign.designs.mul.entities import Entity, EntityKind, Location
from campaign.designs.mul.markup import flag, text, word
from campaign.designs.mul.writer import Deployed
from campaign.designs.mul_format import MulFormat
from campaign.designs.sheet import Sheet
from campaign.designs.troops import mul
from campaign.designs.troops.battle_armor.blk import megamek_name
from campaign.designs.troops.battle_armor.design import MOST_TROOPERS, SQUAD, SquadDesign, section_code
from campaign.designs.troops.battle_armor.squad_sheet import SECTION_NAMES

_LOST = Location(is_destroyed=True)
_ONLY_ON_A_SUIT = ("antiPersonnelMount", "modularEquipmentMount")
# MegaMek notes each location's name inside it. A platoon's is “Troopers”.
_LOCATION_NAME = re.compile(r"\s*(Squad|Point|Trooper [0-9])")


def _is_a_squad(element: Element) -> bool:
    locations = element.findall("location")
    if (
        mul.SIZE_IN_A_NAME.search(text(element, "model"))
        or any(element.find(tag) is not None for tag in _ONLY_ON_A_SUIT)
        or any(_LOCATION_NAME.match(each.text or "") for each in locations)
    ):
        return True
    if word(element, "type") == "vtol":
        return not locations and mul.squad_size(element) is not None
    if word(element, "type") not in mul.ON_FOOT or element.find("location[@index='0']/armor") is not None:
        return False
    has_suits = any(
        word(each, "index") != "1"
        or flag(each, "isDestroyed")
        or mul.points_left(each, internal=False) is not None
        for each in locations
    )
    return has_suits or (mul.squad_size(element) is not None and not locations)


def _read(entity: Entity, element: Element) -> Entity:
    numbered, size = (
        mul.numbered_locations(element, last=MOST_TROOPERS, whose="A squad's"),
        mul.squad_size(element),
    )
    locations = {
        section_code(index): _trooper(each) if index else Location(slots=mul.bins_in(each))
        for index, each in numbered.items()
    }
    if mul.has_nobody_left(entity):
        locations |= {section_code(number + 1): _LOST for number in range(size or max([1, *numbered]))}
    return replace(entity, locations=locations, other_names=mul.names_as_a_squad(entity, size))


def _trooper(location: Element) -> Location:
    """MekHQ writes an empty suit as one with no structure, and that is no trooper either."""
    if flag(location, "isDestroyed") or mul.points_left(location, internal=True) == 0:
        return _LOST
    return Location(armor=mul.points_left(location, internal=False), slots=mul.bins_in(location))


def _write(unit: Deployed) -> Element:
    design, machine = cast(SquadDesign, unit.design), unit.machine
    names = {each.slot: megamek_name(each.gear, design) for each in design.fitted()}
    entity = Element("entity", chassis=design.chassis, model=design.model, type=design.motion)
    for index in range(design.troopers + 1):
        section = machine.sheet.section(section_code(index))
        location = Element("location", index=str(index))
        if section.is_troops and not machine.is_attached(section):
            location.set("isDestroyed", "true")
        else:
            if (left := machine.armor_left(section)) < section.armor:
                SubElement(location, "armor", points=str(left))
            location.extend(list(mul.bin_elements(machine, section.code, lambda each: names[each.slot])))
        if len(location) or location.get("isDestroyed"):
            entity.append(location)
    return entity


def _troopers_left(entity: Entity, sheet: Sheet | None) -> dict[str, Any]:
    lost = sum(location.is_destroyed for code, location in entity.locations.items() if code != SQUAD)
    size = sheet.troopers if sheet else next(map(int, mul.SIZE_IN_A_NAME.findall(entity.model)), None)
    return {"troopers": size and size - lost}


SQUAD_IN_A_MUL = MulFormat(
    EntityKind.SQUAD,
    section_names=SECTION_NAMES,
    vital_sections=(),
    read=_read,
    write=_write,
    describe=mul.describe_sections,
    more_facts=_troopers_left,
    recognises=_is_a_squad,
    carrier=Carrier.BATTLE_ARMOR,
)
