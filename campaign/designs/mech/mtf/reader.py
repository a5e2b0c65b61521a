"""From an MTF to a design. Where the header and the slots disagree, the slots are believed."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from math import ceil

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import CLAN_CASE, catalogue, identify
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_TEXT_LENGTH, OWN_YEAR_NOTE, checked_text, whole_number
from campaign.designs.lore import Lore, lore_from
from campaign.designs.mech.anatomy import (
    ALL_TONNAGES,
    HEAVIEST_STANDARD_TONS,
    SECTION_CODES,
    TRIPOD_CODES,
    BuiltIn,
)
from campaign.designs.mech.dates import year_for_file
from campaign.designs.mech.design import Body, Fitting, MechDesign, MechSection
from campaign.designs.mech.mtf.document import Document, parse
from campaign.designs.mech.mtf.slots import Slots, read_slots
from campaign.designs.mech.mtf.types import NamedType, engine_type, named_type, system_type
from campaign.designs.tech_base import RulesLevel, TechBase

_BODIES = {"quadvee": Body.QUADVEE, "quad": Body.ORDINARY, "lam": Body.LAM, "tripod": Body.TRIPOD}
_MYOMERS = ("triple-strength", "industrial-triple-strength", "super-cooled")
_QUAD_ARMOR_KEYS = {"RA": "frl armor", "LA": "fll armor", "RL": "rrl armor", "LL": "rll armor"}
_REAR_ARMOR_KEYS = {"CT": "rtc armor", "RT": "rtr armor", "LT": "rtl armor"}
_MAX_SLOTLESS_ITEMS = 20


def read_mtf(data: bytes) -> MechDesign:
    """Raises `UnreadableFile`, naming the cause, for anything but a whole 'Mech."""
    document = parse(data)
    chassis = document.required("chassis")
    config = document.required("config").lower()
    body, tons = _body(config, document), _tons(document)
    codes = TRIPOD_CODES if body is Body.TRIPOD else SECTION_CODES
    # On a superheavy 'Mech, one slot does for two.
    scale = 2 if tons > HEAVIEST_STANDARD_TONS else 1
    tech_base, clan = _tech_base(document)
    quad, mixed = "quad" in config, tech_base is TechBase.MIXED
    rating, _, engine = document.required("engine").partition(" ")
    sinks, _, sink_type = document.required("heat sinks").partition(" ")
    slots = read_slots(document, codes, quad=quad, clan=clan)

    def key(table: Mapping[str, object], named: NamedType) -> str:
        """Only a mixed design can differ from its chassis: pure Clan files often say "(IS)" by mistake."""
        side = named.clan if mixed and named.clan is not None else clan
        return systems.type_key(table, named.kind, clan=side)

    structure = system_type(document.required("structure"), "structure")
    armor = system_type(document.required("armor"), "armor")
    patches = _patches(document, codes) if armor.kind == systems.PATCHWORK else []
    armor_kinds = {armor.kind, systems.STANDARD, *(patch.kind for patch in patches)}
    structure = _claim_slots(slots, BuiltIn.STRUCTURE, structure, {structure.kind}, systems.STRUCTURES, scale)
    armor = _claim_slots(slots, BuiltIn.ARMOR, armor, armor_kinds, systems.ARMORS, scale)
    myomer = _claim_myomer_slots(slots)

    design = MechDesign(
        chassis=chassis,
        clan_name=document.text("clanname"),
        model=document.text("model"),
        tons=tons,
        year=_optional_number(document, "era", 9999) or None,
        rules_level=_rules_level(document),
        tech_base=tech_base,
        clan_chassis=clan,
        is_quad=quad,
        body=body,
        is_omni="omni" in config,
        engine=key(systems.ENGINES, _engine_by_slots(engine_type(engine), slots, scale)),
        engine_rating=whole_number(rating, "engine rating", 10, 500),
        gyro=system_type(document.text("gyro"), "gyro").kind,
        cockpit="quadvee" if body is Body.QUADVEE else _cockpit(document, slots),
        structure=key(systems.STRUCTURES, structure),
        myomer=myomer,
        armor=key(systems.ARMORS, armor),
        patches=tuple(key(systems.ARMORS, patch) for patch in patches),
        heat_sink_type=key(systems.HEAT_SINKS, _heat_sink_type(sink_type, slots)),
        heat_sinks=whole_number(sinks, "number of heat sinks", 0, 99),
        fixed_heat_sinks=_fixed_heat_sinks(document),
        jump_mp=whole_number(document.required("jump mp"), "jump MP", 0, 30),
        extras=_extras(document, {systems.STANDARD, structure.kind, *armor_kinds}, clan=clan),
        sections=tuple(_section(code, document, slots) for code in codes),
        lore=_lore(document),
    )
    if len(design.name) > MAX_TEXT_LENGTH:
        raise UnreadableFile(f"The design's name is over the limit of {MAX_TEXT_LENGTH} characters.")
    return _with_own_year(design, document.values.get("source", ""))


def _with_own_year(design: MechDesign, source: str) -> MechDesign:
    """Undo the dating of our own export, unless someone has given the file another date since."""
    if note := re.fullmatch(rf"{OWN_YEAR_NOTE}(?:([1-9][0-9]{{0,3}})|\D+)", source):
        undone = replace(design, year=int(note[1]) if note[1] else None)
        if year_for_file(undone) == design.year:
            return undone
    return design


def _body(config: str, document: Document) -> Body:
    body = next((body for word, body in _BODIES.items() if word in config), None)
    if body is None and "biped" not in config:
        raise UnreadableFile(
            f"Its configuration is {config}. Only biped, quad, tripod, LAM and QuadVee 'Mechs are supported."
        )
    if body is Body.LAM and document.text("lam").lower() == "bimodal":
        return Body.BIMODAL_LAM
    return body or Body.ORDINARY


def _tons(document: Document) -> int:
    tons = whole_number(document.required("mass"), "mass in tons", min(ALL_TONNAGES), max(ALL_TONNAGES))
    if tons not in ALL_TONNAGES:
        raise UnreadableFile(f"A 'Mech's mass goes in steps of 5 t, so it cannot be {tons} t.")
    return tons


def _tech_base(document: Document) -> tuple[TechBase, bool]:
    """The tech base, and whether the chassis is a Clan one."""
    text = document.required("techbase")
    kind, clan = named_type(text)
    if clan is None:
        raise UnreadableFile(
            "The tech base must be Inner Sphere, Clan, Mixed (IS Chassis) or Mixed (Clan Chassis), "
            f'not "{text}".'
        )
    if kind.startswith("mixed"):
        return TechBase.MIXED, clan
    return (TechBase.CLAN if clan else TechBase.INNER_SPHERE), clan


def _rules_level(document: Document) -> RulesLevel:
    level = RulesLevel(whole_number(document.required("rules level"), "rules level", 1, 5))
    # Solaris Skunk Werks numbers its introductory level 5.
    if level is RulesLevel.UNOFFICIAL and "skunk werks" in document.values.get("generator", "").lower():
        return RulesLevel.INTRODUCTORY
    return level


def _optional_number(document: Document, key: str, most: int) -> int | None:
    text = document.text(key)
    return whole_number(text, key, 0, most) if text else None


def _fixed_heat_sinks(document: Document) -> int | None:
    key = "base chassis heat sinks"
    return None if document.text(key) == "-1" else _optional_number(document, key, 99)  # -1 is "not set".


def _section(code: str, document: Document, slots: Slots) -> MechSection:
    def points(key: str) -> int:
        # Patchwork armor puts the section's type before its points.
        return whole_number(document.required(key).rpartition(":")[2].strip(), f'"{key}"', 0, 200)

    front = points(_armor_key(code, document))
    rear = points(_REAR_ARMOR_KEYS[code]) if code in _REAR_ARMOR_KEYS else None
    return MechSection(code, front, rear, tuple(slots[code]))


def _armor_key(code: str, document: Document) -> str:
    quad_key = _QUAD_ARMOR_KEYS.get(code, "")
    return quad_key if quad_key and quad_key in document.values else f"{code.lower()} armor"


def _patches(document: Document, codes: Collection[str]) -> list[NamedType]:
    lines = (document.text(_armor_key(code, document)) for code in codes)
    return [system_type(line.rpartition(":")[0], "armor") for line in lines]


def _relabel(slots: Slots, kinds: Collection[str], filler: BuiltIn) -> list[NamedType]:
    """Mark the slots that name one of these kinds as taken up by that system, and return what they said."""
    found = []
    for block in slots.values():
        for index, fitting in enumerate(block):
            if fitting is None or fitting.is_built_in or fitting.item in catalogue():
                continue
            if (named := named_type(fitting.item)).kind in kinds:
                block[index] = replace(fitting, item=filler)
                found.append(named)
    return found


def _claim_slots(
    slots: Slots,
    filler: BuiltIn,
    named: NamedType,
    kinds: Collection[str],
    table: Mapping[str, systems.SystemType],
    scale: int,
) -> NamedType:
    """Claim the slots of the structure or armor. Their number tells a Clan version from the other."""
    found = _relabel(slots, kinds, filler)
    versions = {clan: table.get(systems.type_key(table, named.kind, clan=clan)) for clan in (False, True)}
    fitting = [clan for clan, kind in versions.items() if kind and ceil(kind.slots / scale) == len(found)]
    if len(fitting) == 1:
        return named._replace(clan=fitting[0])
    if named.clan is None and found:
        return named._replace(clan=found[0].clan)
    return named


def _claim_myomer_slots(slots: Slots) -> str:
    found = _relabel(slots, _MYOMERS, BuiltIn.MYOMER)
    return found[0].kind if found else systems.STANDARD


def _engine_by_slots(named: NamedType, slots: Slots, scale: int) -> NamedType:
    """The side torsos tell a Clan engine from the other more reliably than the header."""
    side_slots = _count(BuiltIn.ENGINE, slots["RT"])
    for clan in (False, True):
        version = systems.ENGINES.get(systems.type_key(systems.ENGINES, named.kind, clan=clan))
        if version and ceil(version.side_slots / scale) == side_slots:
            return named._replace(clan=clan)
    return named


def _cockpit(document: Document, slots: Slots) -> str:
    kind = system_type(document.text("cockpit"), "cockpit").kind
    # Solaris Skunk Werks shows a command console only as a second cockpit slot.
    if kind == systems.STANDARD and _count(BuiltIn.COCKPIT, slots["HD"]) > 1:
        return "command-console"
    return kind


def _count(item: BuiltIn, block: list[Fitting | None]) -> int:
    return sum(fitting.item == item for fitting in block if fitting)


def _heat_sink_type(text: str, slots: Slots) -> NamedType:
    named = system_type(text or "single", "heat sink type")
    items = {fitting.item for block in slots.values() for fitting in block if fitting}
    sinks = {
        c: systems.HEAT_SINKS.get(systems.type_key(systems.HEAT_SINKS, named.kind, clan=c))
        for c in (False, True)
    }
    fitted = [clan for clan, sink in sinks.items() if sink in items]
    return named._replace(clan=fitted[0]) if fitted and sinks[False] != sinks[True] else named


def _extras(document: Document, frame_kinds: Collection[str], *, clan: bool) -> tuple[str, ...]:
    """Systems that take no slot. MegaMek lists the structure, armor and Clan CASE among them too."""
    if len(document.slotless) > _MAX_SLOTLESS_ITEMS:
        raise UnreadableFile(f'The file is over the limit of {_MAX_SLOTLESS_ITEMS} "nocrit" lines.')
    names = [checked_text(name, '"nocrit" line') for name in document.slotless]
    names = [name for name in names if identify(name, clan=clan) is not catalogue()[CLAN_CASE]]
    names += [document.text("ejection"), document.text("heat sink kit")]
    kinds = (system_type(name, "slotless item").kind for name in names)
    return tuple(kind for kind in kinds if kind not in frame_kinds)


def _lore(document: Document) -> Lore:
    role, mul_id = document.values.get("role", ""), document.values.get("mul id", "")
    return lore_from(role, mul_id, document.quirks, document.weapon_quirks)
