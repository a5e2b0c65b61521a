"""A platoon in a MUL. Location 0 is its troopers, and location 1 its field guns."""

from dataclasses import replace
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from campaign.designs.catalogue.equipment import Carrier, every_item
from campaign.designs.mul.entities import Entity, EntityKind, Location
from campaign.designs.mul.markup import flag, word
from campaign.designs.mul.writer import Deployed
from campaign.designs.mul_format import MulFormat
from campaign.designs.sheet import Component, Sheet
from campaign.designs.troops import mul
from campaign.designs.troops.infantry.design import PLATOON, PlatoonDesign, PlatoonMotion
from campaign.designs.troops.infantry.platoon_sheet import SECTION_NAMES

_TROOPERS, _GUNS = 0, 1
_MECHANIZED = ("tracked", "wheeled", "hover", "vtol", "submarine")
_ONLY_ON_A_PLATOON = {"armorDivisor", "armorEncumbering", "infantrySpecializations"}


def _is_a_platoon(element: Element) -> bool:
    """A mechanized one moves as a vehicle does, but has no armor to lose."""
    if word(element, "type") not in _MECHANIZED:
        return word(element, "type") in mul.ON_FOOT
    locations = {word(each, "index"): each for each in element.findall("location")}
    has_troopers = element.find(f"location[@index='{_TROOPERS}']/armor") is not None
    guns = locations[str(_GUNS)] if locations.keys() == {str(_GUNS)} else None
    has_guns = (
        guns is not None and not flag(guns, "isDestroyed") and mul.points_left(guns, internal=False) is None
    )
    return has_troopers or has_guns or not _ONLY_ON_A_PLATOON.isdisjoint(element.attrib)


def _read(entity: Entity, element: Element) -> Entity:
    """The points that older versions write for the field guns are always 0, and are no damage."""
    numbered = mul.numbered_locations(element, last=_GUNS, whose="A platoon's")
    troopers, guns = (numbered.get(index, Element("location")) for index in (_TROOPERS, _GUNS))
    platoon = Location(structure=mul.points_left(troopers, internal=True), slots=mul.bins_in(guns))
    if platoon.structure == 0 or flag(troopers, "isDestroyed") or mul.has_nobody_left(entity):
        platoon = Location(is_destroyed=True)
    return replace(entity, locations={} if platoon == Location() else {PLATOON: platoon})


def _write(unit: Deployed) -> Element:
    design, machine = cast(PlatoonDesign, unit.design), unit.machine

    def name(component: Component) -> str:
        key = machine.condition.munitions.get(component.slot, design.field_guns[component.slot.number - 1])
        return every_item()[key].spellings[0] if key in every_item() else key

    motion = PlatoonMotion.LEG if design.beast else design.motion
    entity = Element("entity", chassis=design.chassis, model=design.model, type=motion)
    if machine.troopers_lost:
        troopers = SubElement(entity, "location", index=str(_TROOPERS))
        SubElement(troopers, "armor", points=str(machine.troopers_left), type="Internal")
    if machine.troopers_left and (bins := list(mul.bin_elements(machine, PLATOON, name))):
        SubElement(entity, "location", index=str(_GUNS)).extend(bins)
    return entity


def _troopers_left(entity: Entity, sheet: Sheet | None) -> dict[str, Any]:
    return {"troopers": mul.describe_sections(entity, sheet).get(PLATOON, {}).get("structure")}


PLATOON_IN_A_MUL = MulFormat(
    EntityKind.PLATOON,
    section_names=SECTION_NAMES,
    vital_sections=(PLATOON,),
    read=_read,
    write=_write,
    describe=mul.describe_sections,
    more_facts=_troopers_left,
    recognises=_is_a_platoon,
    carrier=Carrier.VEHICLE,
)
