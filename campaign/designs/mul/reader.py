"""From the bytes of a MUL to its entities."""

from collections.abc import Iterator
from dataclasses import replace
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import ErrorString

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from campaign.designs.anatomy import SECTION_CODES
from campaign.designs.errors import UnreadableFile
from campaign.designs.mtf import read_mtf
from campaign.designs.mtf.document import checked_text, decode, whole_number
from campaign.designs.mul.embedding import Unpacker
from campaign.designs.mul.entities import DEAD, GENERATOR, Crew, Entity, Kind, ListedSlot, Location, UnitList

MAX_MUL_BYTES = 5 * 2**20
MAX_ENTITIES = 1000

_MOST_SLOTS = 12
_MOST_POINTS = 2000
_MOST_SHOTS = 2000
_NO_ID = "-1"
_NOT_APPLICABLE = "n/a"
_EJECTED = ("Pilot", "MechWarrior", "MekWarrior")
_ARMOR_FIELDS = {"": "armor", "front": "armor", "rear": "rear", "internal": "structure"}
# By `type`, which is how the entity moves. What is not here is some vehicle.
_KINDS = {
    **dict.fromkeys(("", "biped", "quad"), Kind.MECH),
    **dict.fromkeys(("leg", "jump", "motorized", "umu"), Kind.INFANTRY),
    **dict.fromkeys(("aerodyne", "spheroid", "aerospace"), Kind.AIRCRAFT),
    "tripod": Kind.TRIPOD,
}


def read_mul(data: bytes) -> UnitList:
    """Raises `UnreadableFile`, naming the cause."""
    root = _parse(data)
    listed = list(_listed(root))
    if len(listed) > MAX_ENTITIES:
        raise UnreadableFile(f"The file is over the limit of {MAX_ENTITIES:,} units.")
    unpacker = Unpacker()
    return UnitList(
        tuple(_entity(element, unpacker, devastated=section == "devastated") for section, element in listed),
        is_record=root.tag == "record",
        is_ours=root.get("generator") == GENERATOR,
    )


def _parse(data: bytes) -> Element:
    if len(data) > MAX_MUL_BYTES:
        raise UnreadableFile(f"The file is over the limit of {MAX_MUL_BYTES // 2**20} MB for a MUL.")
    text = decode(data, "a MUL").strip()
    if not text:
        raise UnreadableFile("The file is empty.")
    if not text.startswith("<"):
        raise UnreadableFile("This is not a MUL file: it is not XML.")
    try:
        root = fromstring(text, forbid_dtd=True)
    except DefusedXmlException as error:
        raise UnreadableFile(
            "The file declares a document type or XML entities. MegaMek writes neither, and neither is read."
        ) from error
    except ParseError as error:
        raise UnreadableFile(
            f"The XML is malformed or cut short at line {error.position[0]}: {ErrorString(error.code)}."
        ) from error
    if root.tag not in ("unit", "record", "entity"):
        raise UnreadableFile("This is not a MUL file: it is XML, but neither a unit list nor a record.")
    return root


def _listed(root: Element) -> Iterator[tuple[str, Element]]:
    """Each entity, with the part of the record that it is in."""
    if root.tag == "entity":
        yield "", root
    for section in (root, *root):
        for element in section.findall("entity"):
            yield section.tag, element


def _entity(element: Element, unpacker: Unpacker, *, devastated: bool) -> Entity:
    entity = Entity(_text(element, "chassis"), _text(element, "model"), _kind(element))
    if not entity.chassis:
        raise UnreadableFile("A unit in the file has no chassis.")
    try:
        game = element.find("Game")
        game_id = "" if game is None else _id(game, "id")
        entity = replace(entity, external_id=_id(element, "externalId"), game_id=game_id, crew=_crew(element))
        if entity.kind is not Kind.MECH:
            return entity
        locations = _locations(element)
        if devastated:
            locations["CT"] = Location(is_destroyed=True)
        return _with_design(replace(entity, locations=locations), element, unpacker)
    except UnreadableFile as error:
        raise UnreadableFile(f"{entity.name}: {error}") from error


def _kind(element: Element) -> Kind:
    kind = _KINDS.get(_word(element, "type"), Kind.VEHICLE)
    if _text(element, "chassis") in _EJECTED:
        return Kind.EJECTED_PILOT
    # Older versions give a tripod's type as "ERROR".
    if element.find("crew[@crewType='tripod']") is not None:
        return Kind.TRIPOD
    # A ProtoMech walks like a 'Mech, but its ammunition takes no slot.
    if kind is Kind.MECH and element.find("location/slot[@index='N/A']") is not None:
        return Kind.PROTOMECH
    return kind


def _crew(entity: Element) -> Crew:
    crew = next((child for child in entity if child.tag in ("pilot", "crew")), None)
    if crew is None:
        return Crew()
    pilot = next(crew.iterfind("crewMember"), crew)
    hits = _word(pilot, "hits") or "0"
    return Crew(
        name=_text(pilot, "name"),
        external_id=_id(pilot, "externalId"),
        gunnery=whole_number(_word(pilot, "gunnery") or str(Crew.gunnery), "gunnery skill", 0, 99),
        piloting=whole_number(_word(pilot, "piloting") or str(Crew.piloting), "piloting skill", 0, 99),
        hits=DEAD if hits == "dead" else whole_number(hits, "number of hits on its pilot", 0, DEAD),
        has_ejected=_flag(crew, "ejected"),
    )


def _locations(entity: Element) -> dict[str, Location]:
    locations: dict[str, Location] = {}
    for element in entity.findall("location"):
        index = whole_number(_word(element, "index"), "index of a location", 0, 99)
        if index >= len(SECTION_CODES):
            raise UnreadableFile(
                f"It has no section at location {index}. A 'Mech's go from 0 to {len(SECTION_CODES) - 1}."
            )
        if SECTION_CODES[index] in locations:
            raise UnreadableFile(f"Location {index} is listed twice.")
        locations[SECTION_CODES[index]] = _location(element)
    return locations


def _location(element: Element) -> Location:
    points = dict(map(_points, element.findall("armor")))
    if _flag(element, "isDestroyed") or points.get("structure") == 0:
        return Location(is_destroyed=True)
    # "Empty" is an arm actuator that the design never had.
    slots = [_slot(slot) for slot in element.findall("slot") if _word(slot, "type") != "empty"]
    if len({slot.number for slot in slots}) < len(slots):
        raise UnreadableFile(f"A slot of location {_word(element, 'index')} is listed twice.")
    return Location(
        is_blown_off=element.find("blownOff") is not None,
        armor=points.get("armor"),
        rear=points.get("rear"),
        structure=points.get("structure"),
        slots=tuple(slots),
    )


def _points(armor: Element) -> tuple[str, int | None]:
    kind, points = _word(armor, "type"), _word(armor, "points")
    if kind not in _ARMOR_FIELDS:
        raise UnreadableFile(f'The type of armor must be Front, Rear or Internal, not "{kind}".')
    if points == _NOT_APPLICABLE:
        return _ARMOR_FIELDS[kind], None
    left = 0 if points == "destroyed" else whole_number(points, "number of points left", 0, _MOST_POINTS)
    return _ARMOR_FIELDS[kind], left


def _slot(element: Element) -> ListedSlot:
    shots = _word(element, "shots")
    is_counted = shots not in ("", _NOT_APPLICABLE)
    return ListedSlot(
        whole_number(_word(element, "index"), "number of a slot", 1, _MOST_SLOTS),
        _text(element, "type"),
        is_hit=_flag(element, "isHit"),
        is_destroyed=_flag(element, "isDestroyed"),
        shots=whole_number(shots, "number of shots", 0, _MOST_SHOTS) if is_counted else None,
    )


def _with_design(entity: Entity, element: Element, unpacker: Unpacker) -> Entity:
    if not (packed := element.findtext("construction_data", "").strip()):
        return entity
    mtf = unpacker.unpack(packed)
    try:
        return replace(entity, design=read_mtf(mtf))
    except UnreadableFile as problem:
        # One superheavy among the enemy is no reason to refuse the result of a whole battle.
        return replace(entity, design_problem=str(problem))


def _text(element: Element, attribute: str) -> str:
    return checked_text(element.get(attribute, ""), f'"{attribute}" of a {element.tag}')


def _word(element: Element, attribute: str) -> str:
    return _text(element, attribute).lower()


def _id(element: Element, attribute: str) -> str:
    return "" if (text := _text(element, attribute)) == _NO_ID else text


def _flag(element: Element, attribute: str) -> bool:
    if (word := _word(element, attribute)) not in ("", "true", "false"):
        raise UnreadableFile(f'"{attribute}" must be true or false, not "{word}".')
    return word == "true"
