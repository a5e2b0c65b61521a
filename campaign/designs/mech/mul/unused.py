"""What a file says of a 'Mech's condition that a sheet has no place for. It is listed, not dropped."""

from collections.abc import Iterator
from itertools import islice
from textwrap import shorten
from xml.etree.ElementTree import Element

from campaign.designs.mech.anatomy import section_name
from campaign.designs.mech.mul.locations import is_quad, location_elements
from campaign.designs.mul.markup import IN_ANY_ENTITY, text, word

_MOST_LISTED = 30
_LONGEST = 200
_KNOWN_IN_LOCATION = {
    "armor": {"points", "type"},
    "slot": {"index", "type", "shots", "isHit", "autocannonHit", "isDestroyed", "isMissing"}
    | {"isRear", "isTurreted", "quirks", "rfmg", "capacity", "munition"},
    "blownOff": set(),
    "breached": set(),
}
_USUAL_VALUES = {"isRepairable": ("true",)}
_NOTHING = ("", "false", "0")


def unused_facts(entity: Element) -> tuple[str, ...]:
    facts = _facts(entity)
    first = [shorten(fact, _LONGEST, placeholder="…") for fact in islice(facts, _MOST_LISTED)]
    rest = sum(1 for _ in facts)
    return (*first, f"{rest:,} more") if rest else tuple(first)


def _facts(entity: Element) -> Iterator[str]:
    yield from (f"<{child.tag}>" for child in entity if child.tag not in IN_ANY_ENTITY)
    for member in entity.findall("crew/crewMember")[1:]:
        if word(member, "hits") not in _NOTHING:
            yield f'hits="{text(member, "hits")}" on {text(member, "name") or "another of the crew"}'
    for code, location in location_elements(entity):
        place = f"the {section_name(code, quad=is_quad(entity)).lower()}"
        yield from _attributes(location, {"index", "isDestroyed"}, place)
        for child in location:
            if child.tag not in _KNOWN_IN_LOCATION:
                yield f"<{child.tag}> in {place}"
                continue
            where = f"slot {text(child, 'index')} of {place}" if child.tag == "slot" else place
            yield from _attributes(child, _KNOWN_IN_LOCATION[child.tag], where)


def _attributes(element: Element, known: set[str], where: str) -> Iterator[str]:
    for name in element.attrib:
        if name not in known and word(element, name) not in _USUAL_VALUES.get(name, _NOTHING):
            yield f'{name}="{text(element, name)}" in {where}'
