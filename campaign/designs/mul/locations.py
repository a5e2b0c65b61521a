"""Reading one location of an entity, and finding which section of a design it is."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import whole_number
from campaign.designs.mul.entities import Entity, ListedSlot, Location
from campaign.designs.mul.markup import flag, text, word
from campaign.designs.sheet import Sheet

_MOST_POINTS = 2000
_MOST_SHOTS = 2000
_NOT_APPLICABLE = "n/a"
_ARMOR_FIELDS = {"": "armor", "front": "armor", "rear": "rear", "internal": "structure"}


def on_sheet(entity: Entity, sheet: Sheet) -> Entity:
    """With each location that has an `index` under the code that this design gives it, if it has one."""
    codes = dict(enumerate(section.code for section in sheet.sections))
    locations = {
        code if place.index is None else codes.get(place.index, str(place.index)): place
        for code, place in entity.locations.items()
    }
    return replace(entity, locations=locations)


def location_index(element: Element) -> int:
    return whole_number(word(element, "index"), "index of a location", 0, 99)


def read_location(element: Element, *, most_slots: int) -> Location:
    points = dict(map(_points, element.findall("armor")))
    if flag(element, "isDestroyed") or points.get("structure") == 0:
        return Location(is_destroyed=True)
    # "Empty" is an arm actuator that the design never had.
    slots = [_slot(slot, most_slots) for slot in element.findall("slot") if word(slot, "type") != "empty"]
    if len({slot.number for slot in slots}) < len(slots):
        raise UnreadableFile(f"A slot of location {word(element, 'index')} is listed twice.")
    return Location(
        is_blown_off=element.find("blownOff") is not None,
        is_breached=element.find("breached") is not None,
        armor=points.get("armor"),
        rear=points.get("rear"),
        structure=points.get("structure"),
        slots=tuple(slots),
    )


def _points(armor: Element) -> tuple[str, int | None]:
    kind, points = word(armor, "type"), word(armor, "points")
    if kind not in _ARMOR_FIELDS:
        raise UnreadableFile(f'The type of armor must be Front, Rear or Internal, not "{kind}".')
    if points == _NOT_APPLICABLE:
        return _ARMOR_FIELDS[kind], None
    left = 0 if points == "destroyed" else whole_number(points, "number of points left", 0, _MOST_POINTS)
    return _ARMOR_FIELDS[kind], left


def _slot(element: Element, most_slots: int) -> ListedSlot:
    shots = word(element, "shots")
    is_counted = shots not in ("", _NOT_APPLICABLE)
    return ListedSlot(
        whole_number(word(element, "index"), "number of a slot", 1, most_slots),
        text(element, "type"),
        # Under newer rules an autocannon works on after its first hit. It still has to be repaired.
        is_hit=flag(element, "isHit") or flag(element, "autocannonHit"),
        is_destroyed=flag(element, "isDestroyed"),
        shots=whole_number(shots, "number of shots", 0, _MOST_SHOTS) if is_counted else None,
    )
