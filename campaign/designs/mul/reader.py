"""From the bytes of a MUL to its entities."""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from xml.etree.ElementTree import Element

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import whole_number
from campaign.designs.kinds import kind_of, kinds
from campaign.designs.mul.abilities import read_abilities
from campaign.designs.mul.embedding import EmbeddedTooLarge, Unpacker
from campaign.designs.mul.entities import (
    DEAD,
    GENERATOR,
    LONGEST_CALLSIGN,
    ON_FOOT,
    Crew,
    DamageAs,
    Entity,
    EntityKind,
    Heading,
    UnitList,
)
from campaign.designs.mul.markup import flag, parse, printable, text, word
from campaign.designs.mul.record import ListedKill, with_allegiances, with_kills
from campaign.designs.mul_format import MulFormat
from campaign.designs.unit_kind import FileFormat

MAX_ENTITIES = 1000

_NO_ID = "-1"
_NO_NAME = "A unit with no name"
# By `type`, which is how the entity moves. What is not here is some vehicle.
_KINDS = {
    **dict.fromkeys(("", "biped", "quad", "tripod"), EntityKind.MECH),
    **dict.fromkeys(("aerodyne", "spheroid", "aerospace"), EntityKind.AIRCRAFT),
}
_MECH_CREWS = ("tripod", "superheavy_tripod", "quadvee")

DesignFileOf = Callable[[Entity], bytes | None]  # The entity's own MTF or BLK, if it came with one.


def read_mul(data: bytes) -> UnitList:
    """Raises `UnreadableFile` for a fault of the whole file. A unit that cannot be read says why itself."""
    root = parse(data)
    listed = list(_listed(root))
    if len(listed) > MAX_ENTITIES:
        raise UnreadableFile(f"The file is over the limit of {MAX_ENTITIES:,} units.")
    unpacker = Unpacker()
    entities = [
        read_entity(element, partial(_embedded_design, element, unpacker), heading)
        for heading, element in listed
    ]
    kills = [
        ListedKill(" ".join(printable(kill.get("killed", "")).split()), kill.get("killer", "").strip())
        for kill in root.findall("kills/kill")[:MAX_ENTITIES]
    ]
    return UnitList(
        tuple(with_kills(with_allegiances(entities, (kill.victim for kill in kills)), kills)),
        is_record=root.tag == "record",
        is_ours=root.get("generator") == GENERATOR,
        checksum=hashlib.sha256(data).hexdigest(),
        packed=zlib.compress(data),
    )


def _listed(root: Element) -> Iterator[tuple[Heading, Element]]:
    if root.tag == "entity":
        yield Heading.NONE, root
    for part in (root, *root):
        heading = Heading(part.tag) if part.tag in tuple(Heading) else Heading.NONE
        for element in part.findall("entity"):
            yield heading, element


def _embedded_design(element: Element, unpacker: Unpacker, _entity: Entity) -> bytes | None:
    packed = element.findtext("construction_data", "").strip()
    return unpacker.unpack(packed) if packed else None


def read_entity(element: Element, design_file: DesignFileOf, heading: Heading = Heading.NONE) -> Entity:
    entity = Entity(_NO_NAME, heading=heading)
    try:
        if not (chassis := text(element, "chassis")):
            raise UnreadableFile("It has no chassis.")
        entity = replace(entity, chassis=chassis, model=text(element, "model"))
        game = element.find("Game")
        game_id = "" if game is None else _id(game, "id")
        entity = replace(entity, external_id=_id(element, "externalId"), game_id=game_id)
        entity = replace(entity, kind=_kind(element), crew=_crew(element))
        return _with_damage_and_design(entity, element, design_file)
    except EmbeddedTooLarge as error:
        raise UnreadableFile(f"{entity.name}: {error}") from error
    except UnreadableFile as error:
        return replace(entity, kind=EntityKind.UNREADABLE, problem=str(error))


def _kind(element: Element) -> EntityKind:
    kind = _KINDS.get(word(element, "type"), EntityKind.VEHICLE)
    if text(element, "chassis") in ON_FOOT and word(element, "type") not in ("biped", "quad"):
        return EntityKind.EJECTED_PILOT
    # Older versions give a tripod's type as "ERROR". A converted LAM or QuadVee has the type of its new form.
    has_mech_crew = any(word(crew, "crewType") in _MECH_CREWS for crew in element.findall("crew"))
    if has_mech_crew or element.find("pilot[@gunneryAero]") is not None:
        return EntityKind.MECH
    # A ProtoMech walks like a 'Mech, but its ammunition takes no slot.
    if kind is EntityKind.MECH and element.find("location/slot[@index='N/A']") is not None:
        return EntityKind.PROTOMECH
    formats = _formats_in_question(element) if kind is EntityKind.VEHICLE else []
    return next((each.entity_kind for each in formats if each.recognises(element)), kind)


def _formats_in_question(element: Element) -> list[MulFormat]:
    """Troops can be tracked, or fly, as vehicles do. Only a vehicle has a `motive`."""
    if element.find("motive") is not None:
        return []
    formats = (kind.mul for kind in kinds().values() if kind.mul)
    return [each for each in formats if each.entity_kind is not EntityKind.MECH]


def _crew(entity: Element) -> Crew:
    crew = next((child for child in entity if child.tag in ("pilot", "crew")), None)
    if crew is None:
        return Crew()
    pilot = next(crew.iterfind("crewMember"), crew)
    hits = word(pilot, "hits") or "0"
    return Crew(
        name=text(pilot, "name"),
        external_id=_id(pilot, "externalId"),
        gunnery=whole_number(word(pilot, "gunnery") or str(Crew.gunnery), "gunnery skill", 0, 99),
        piloting=whole_number(word(pilot, "piloting") or str(Crew.piloting), "piloting skill", 0, 99),
        hits=DEAD if hits == "dead" else whole_number(hits, "number of hits on its pilot", 0, DEAD),
        has_ejected=flag(crew, "ejected"),
        callsign=" ".join(printable(pilot.get("nick", "")).split())[:LONGEST_CALLSIGN],
        abilities=read_abilities(printable(crew.get("advantages", ""))),
    )


def _with_damage_and_design(entity: Entity, element: Element, design_file: DesignFileOf) -> Entity:
    file = kind.file if (kind := entity.unit_kind) else None
    if file and (data := design_file(entity)) is not None:
        entity = _with_design(entity, file, data)
    if entity.format is None:
        return entity
    is_sure = entity.design or entity.kind is EntityKind.MECH
    others = [] if is_sure else list(_as_other_kinds(entity, element))
    guess = entity.format.read(entity, element)
    return replace(
        guess,
        other_names=tuple(name for each in (guess, *others) for name in each.other_names),
        alternatives=tuple(DamageAs(each.kind, each.locations, each.effects) for each in others),
    )


def _as_other_kinds(entity: Entity, element: Element) -> Iterator[Entity]:
    for each in _formats_in_question(element):
        if each is not entity.format:
            with suppress(UnreadableFile):
                yield each.read(replace(entity, kind=each.entity_kind), element)


def _with_design(entity: Entity, file: FileFormat, data: bytes) -> Entity:
    """Several kinds share a format, and the design is a surer sign of the kind than the way it moves."""
    try:
        design = file.read(data)
    except UnreadableFile as problem:
        # A fielded unit's damage can be read without it.
        return replace(entity, design_problem=str(problem))
    mul = kind_of(design).mul
    return replace(entity, kind=mul.entity_kind if mul else entity.kind, design=design)


def _id(element: Element, attribute: str) -> str:
    return "" if (said := text(element, attribute)) == _NO_ID else said
