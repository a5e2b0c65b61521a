"""Reading a vehicle's damage from its entity. A hit system is listed as the slot that it has on a sheet."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import whole_number
from campaign.designs.mul.entities import Entity, Heading, ListedSlot, Location
from campaign.designs.mul.locations import location_index, read_location
from campaign.designs.mul.markup import IN_ANY_ENTITY, word
from campaign.designs.sheet import Slot
from campaign.designs.vehicle import anatomy
from campaign.designs.vehicle.anatomy import BODY, FRONT_TURRET, MOST_ITEMS, TURRET, Hull
from campaign.designs.vehicle.design import VehicleDesign

TURRET_LOCKS = {TURRET: "turretlock", FRONT_TURRET: "turret2lock"}
_SIX_SIDES = ("front right", "front left", "rear right", "rear left")
_MOST_SAID = 999
# `movement` only repeats what `motive` says.
_KNOWN = {*IN_ANY_ENTITY, "motive", "movement", "tcriticals", *TURRET_LOCKS.values()}
_MOST_UNUSED = 30


def read_damage(entity: Entity, element: Element) -> Entity:
    locations = _locations(element, _likely_codes(entity, element))
    body = locations.get(BODY, Location(index=0))
    if entity.heading is Heading.DEVASTATED:  # An exploding fuel tank leaves no other mark.
        locations[BODY] = Location(is_destroyed=True, index=0)
    elif not body.is_destroyed:
        locations[BODY] = replace(body, slots=(*body.slots, *_hit_systems(element)))
    unused = dict.fromkeys(f"<{child.tag[:40]}>" for child in element if child.tag not in _KNOWN)
    return replace(
        entity,
        locations=locations,
        effects=_effects(element),
        crew=replace(entity.crew, casualties=_casualties(element)),
        unused=tuple(unused)[:_MOST_UNUSED],
    )


def _likely_codes(entity: Entity, element: Element) -> dict[int, str]:
    """Only the design says what location 5 is. Until it is known, MegaMek's own captions are a guide."""
    if isinstance(entity.design, VehicleDesign):
        return dict(enumerate(entity.design.codes))
    if word(element, "type") == "vtol":
        return dict(enumerate(Hull.VTOL.codes))
    is_six_sided = any(
        word(each, "index") in ("7", "8") or (each.text or "").strip().lower() in _SIX_SIDES
        for each in element.findall("location")
    )
    return dict(enumerate((Hull.SIX_SIDED if is_six_sided else Hull.FOUR_SIDED).codes))


def _locations(entity: Element, codes: dict[int, str]) -> dict[str, Location]:
    locations: dict[str, Location] = {}
    for element in entity.findall("location"):
        index = location_index(element)
        if (code := codes.get(index, str(index))) in locations:
            raise UnreadableFile(f"Location {index} is listed twice.")
        _number_bins(element)
        location = replace(read_location(element, most_slots=MOST_ITEMS), index=index)
        # MegaMek takes any value of `isHit` for a hit, even "false".
        if code != BODY and not location.is_destroyed and element.findall("stabilizer[@isHit]"):
            hit = _hit(anatomy.stabiliser(code), "a stabiliser")
            location = replace(location, slots=(*location.slots, hit))
        locations[code] = location
    return locations


def _number_bins(location: Element) -> None:
    """Older versions list bins with no number, some as a second copy. Their names will find them."""
    slots = location.findall("slot")
    unnumbered = [slot for slot in slots if word(slot, "index") == "n/a"]
    are_copies = any(word(slot, "shots") for slot in slots if word(slot, "index") != "n/a")
    taken = {word(slot, "index") for slot in slots}
    free = (number for number in map(str, count(1)) if number not in taken)
    if are_copies:
        location[:] = [child for child in location if word(child, "index") != "n/a"]
        return
    for slot in unnumbered:
        slot.set("index", next(free))


def _hit_systems(entity: Element) -> Iterator[ListedSlot]:
    """An engine hit locks the turrets too, even where there are none, and mending it frees them."""
    if _said(entity, "tcriticals", "engine") == "hit":
        yield _hit(anatomy.ENGINE, "an engine hit")
        return
    for code, tag in TURRET_LOCKS.items():
        if entity.findall(tag):
            yield _hit(anatomy.TURRET_DRIVES[code], "a locked turret")


def _effects(entity: Element) -> dict[str, int]:
    """The MP lost can be more than the design has, and the penalty can pile up from game to game."""

    def number(tag: str, attribute: str, what: str) -> int:
        return whole_number(_said(entity, tag, attribute) or "0", what, 0, _MOST_SAID)

    lost = {
        anatomy.MP_LOST: number("motive", "damage", "motive damage"),
        anatomy.MOTIVE_PENALTY: min(
            number("motive", "penalty", "motive penalty"), anatomy.MOST_MOTIVE_PENALTY
        ),
        anatomy.SENSOR_HITS: number("tcriticals", "sensors", "number of sensor hits"),
    }
    return {key: points for key, points in lost.items() if points}


def _casualties(entity: Element) -> tuple[str, ...]:
    jobs = ("pilot", "co-pilot") if word(entity, "type") == "vtol" else ("driver", "commander")
    said = (_said(entity, "tcriticals", attribute) for attribute in ("driver", "commander"))
    return tuple(job for job, state in zip(jobs, said, strict=True) if state in ("hit", "console"))


def _said(entity: Element, tag: str, attribute: str) -> str:
    return next((word(element, attribute) for element in entity.findall(tag)), "")


def _hit(slot: Slot, name: str) -> ListedSlot:
    return ListedSlot(slot.number, name, is_hit=True)
