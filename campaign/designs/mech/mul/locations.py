"""Reading a 'Mech's sections from its entity."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.mech.anatomy import SECTION_CODES, TRIPOD_CODES
from campaign.designs.mul.entities import Location
from campaign.designs.mul.locations import location_index, read_location
from campaign.designs.mul.markup import word

_MOST_SLOTS = 12
_BIPED_CODES = dict(enumerate(SECTION_CODES))
_TRIPOD_CODES = dict(enumerate(TRIPOD_CODES))
# MekBay gives a quad's legs numbers of their own.
_QUAD_CODES = _BIPED_CODES | {9: "RA", 10: "LA", 11: "RL", 12: "LL"}


def is_quad(entity: Element) -> bool:
    return word(entity, "type") == "quad"


def _is_tripod(entity: Element) -> bool:
    return word(entity, "type") == "tripod" or any(
        "tripod" in word(c, "crewType") for c in entity.findall("crew")
    )


def location_elements(entity: Element) -> Iterator[tuple[str, Element]]:
    """Each with its section's code."""
    codes = _QUAD_CODES if is_quad(entity) else _TRIPOD_CODES if _is_tripod(entity) else _BIPED_CODES
    for element in entity.findall("location"):
        index = location_index(element)
        if index not in codes:
            raise UnreadableFile(
                f"It has no section at location {index}. "
                f"A 'Mech's locations go from 0 to {len(SECTION_CODES) - 1}."
            )
        yield codes[index], element


def read_locations(entity: Element) -> dict[str, Location]:
    locations: dict[str, Location] = {}
    for code, element in location_elements(entity):
        if code in locations:
            raise UnreadableFile(f"Location {word(element, 'index')} is listed twice.")
        locations[code] = read_location(element, most_slots=_MOST_SLOTS)
    return locations
