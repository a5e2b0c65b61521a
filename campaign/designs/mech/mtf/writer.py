"""From a design to an MTF, with the old header, which every version of MegaMek loads."""

from collections.abc import Iterator

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import NO_APPRAISALS, catalogue, identify, squash
from campaign.designs.catalogue.traits import Trait
from campaign.designs.file_text import OWN_YEAR_NOTE, bare_line
from campaign.designs.lore import Lore
from campaign.designs.mech.anatomy import BuiltIn
from campaign.designs.mech.dates import year_for_file
from campaign.designs.mech.design import Body, Fitting, MechDesign
from campaign.designs.mech.frame import Frame
from campaign.designs.mech.mounts import mounts
from campaign.designs.mech.placement import heat_sinks_in
from campaign.designs.tech_base import RulesLevel, TechBase

_BLOCK_LINES = 12
# In MegaMek's order: each section's heading and armor key.
_BIPED = {
    "LA": ("Left Arm", "LA"),
    "RA": ("Right Arm", "RA"),
    "LT": ("Left Torso", "LT"),
    "RT": ("Right Torso", "RT"),
    "CT": ("Center Torso", "CT"),
    "HD": ("Head", "HD"),
    "LL": ("Left Leg", "LL"),
    "RL": ("Right Leg", "RL"),
}
_QUAD = _BIPED | {
    "LA": ("Front Left Leg", "FLL"),
    "RA": ("Front Right Leg", "FRL"),
    "LL": ("Rear Left Leg", "RLL"),
    "RL": ("Rear Right Leg", "RRL"),
}
_TRIPOD = _BIPED | {"CL": ("Center Leg", "CL")}
_REAR_ARMOR_KEYS = {"LT": "RTL", "RT": "RTR", "CT": "RTC"}
# Where MegaMek's name for a type is not simply its key in capitalised words.
_SPELLINGS = {
    "xl": "XL",
    "xxl": "XXL",
    "large-xl": "Large XL",
    "large-xxl": "Large XXL",
    "combustion": "ICE",
    "endo-composite": "Endo-Composite",
    "ferro-fibrous": "Ferro-Fibrous",
    "light-ferro-fibrous": "Light Ferro-Fibrous",
    "heavy-ferro-fibrous": "Heavy Ferro-Fibrous",
    "ferro-fibrous-prototype": "Ferro-Fibrous Prototype",
    "ferro-lamellor": "Ferro-Lamellor",
    "ballistic-reinforced": "Ballistic-Reinforced",
    "heat-dissipating": "Heat-Dissipating",
    "impact-resistant": "Impact-Resistant",
    "anti-penetrative-ablation": "Anti-Penetrative Ablation",
    "torso-mounted": "Torso-Mounted",
    "triple-strength": "Triple-Strength",
    systems.HEAT_SINK_KIT: "RISC Heat Sink Override Kit",
}
_MYOMER_SLOTS = {
    "triple-strength": "TSM",
    "industrial-triple-strength": "Industrial TSM",
    "super-cooled": "ISSuperCooledMyomer",
}
_COCKPITS = {
    "command-console": "Command Console",
    "small-command-console": "Small Command Console",
    "superheavy-command-console": "Superheavy Command Console",
    "industrial-afc": "Industrial Cockpit (AFC)",
    "quadvee": "QuadVee Cockpit",
}
_CONFIGS = {Body.LAM: "LAM", Body.BIMODAL_LAM: "LAM", Body.QUADVEE: "QuadVee"}


def write_mtf(design: MechDesign) -> str:
    """The text of the file. Save it as UTF-8."""
    names = ["Version:1.0", bare_line(design.full_chassis) or "Unnamed", bare_line(design.model)]
    paragraphs = [names, _identity(design), _systems(design), _movement(design), _armor(design)]
    paragraphs += [_block(design, code, heading) for code, (heading, _) in _places(design).items()]
    return "".join("\n".join(lines) + "\n\n" for lines in paragraphs)


def _places(design: MechDesign) -> dict[str, tuple[str, str]]:
    return {"biped": _BIPED, "quad": _QUAD, "tripod": _TRIPOD}[design.layout]


def _spelled(key: str) -> str:
    kind = key.removeprefix(systems.CLAN_PREFIX)
    return _SPELLINGS.get(kind, kind.replace("-", " ").title())


def _is_clan(key: str, design: MechDesign) -> bool:
    """What both sides build alike goes by the chassis."""
    return systems.is_clan(key) or (design.clan_chassis and key in (systems.STANDARD, "reinforced"))


def _with_side(key: str, design: MechDesign) -> str:
    return f"{'Clan' if _is_clan(key, design) else 'IS'} {_spelled(key)}"


def _identity(design: MechDesign) -> list[str]:
    tech_base, level = str(design.tech_base), design.rules_level
    if design.tech_base is TechBase.MIXED:
        tech_base += " (Clan Chassis)" if design.clan_chassis else " (IS Chassis)"
    if design.tech_base is not TechBase.INNER_SPHERE:
        level = max(level, RulesLevel.STANDARD)  # MegaMek refuses an introductory Clan or mixed design.
    return [
        f"Config:{_CONFIGS.get(design.body, design.layout.title())}{' Omnimech' if design.is_omni else ''}",
        f"TechBase:{tech_base}",
        *_dates(design),
        f"Rules Level:{level.value}",
        # Before the slots, where a version of MegaMek that does not know these keys passes over them.
        *_lore(design.lore),
    ]


def _lore(lore: Lore) -> list[str]:
    return [
        *([f"mul id:{lore.mul_id}"] if lore.mul_id else []),
        *([f"role:{lore.role}"] if lore.role else []),
        *(f"quirk:{quirk}" for quirk in lore.quirks),
        *(f"weaponquirk:{quirk}" for quirk in lore.weapon_quirks),
    ]


def _dates(design: MechDesign) -> Iterator[str]:
    year = year_for_file(design)
    yield f"Era:{year}"
    if year != design.year:
        yield f"Source:{OWN_YEAR_NOTE}{design.year or 'no particular year'}"


def _systems(design: MechDesign) -> list[str]:
    lines = [
        f"Mass:{design.tons}",
        f"Engine:{design.engine_rating} {_engine(design)}",
        f"Structure:{_with_side(design.structure, design)}",
        f"Myomer:{_spelled(design.myomer)}",
    ]
    if design.cockpit != systems.STANDARD:
        lines.append(f"Cockpit:{_COCKPITS.get(design.cockpit, _spelled(design.cockpit) + ' Cockpit')}")
    if design.gyro != systems.STANDARD:
        lines.append("Gyro:None" if design.gyro == "none" else f"Gyro:{_spelled(design.gyro)} Gyro")
    return [*lines, *_conversion(design), *_extras(design)]


def _conversion(design: MechDesign) -> Iterator[str]:
    if design.body in (Body.LAM, Body.BIMODAL_LAM):
        yield f"LAM:{'Standard' if design.body is Body.LAM else 'Bimodal'}"
    elif design.body is Body.QUADVEE:
        has_wheels = any(fitting.item == "cl-quadvee-wheels" for _, fitting in design.fittings())
        yield f"Motive:{'Wheel' if has_wheels else 'Track'}"


def _engine(design: MechDesign) -> str:
    name = "Primitive Fusion" if design.engine == "primitive" else _spelled(design.engine)
    if systems.is_clan(design.engine):
        return f"{name} (Clan) Engine"
    return f"{name} Engine(IS)" if design.clan_chassis and design.engine != "fusion" else f"{name} Engine"


def _extras(design: MechDesign) -> Iterator[str]:
    keys = {systems.FULL_HEAD_EJECTION: "Ejection", systems.HEAT_SINK_KIT: "Heat Sink Kit"}
    for extra in design.extras:
        item = identify(extra, clan=design.clan_chassis)
        name = next(
            (s for s in (item.spellings if item else ()) if squash(s) == squash(extra)), _spelled(extra)
        )
        yield f"{keys[extra]}:{name}" if extra in keys else f"nocrit:{name}:None"


def _movement(design: MechDesign) -> list[str]:
    kind = design.heat_sink_type
    name = _with_side(kind, design) if systems.unprefixed(kind) == "double" else _spelled(kind)
    lines = [f"Heat Sinks:{design.heat_sinks} {name}"]
    if design.fixed_heat_sinks is not None:
        # MegaMek counts those inside the engine as part of the base chassis, and an edit may have added some.
        fixed = max(design.fixed_heat_sinks, _heat_sinks_in_engine(design))
        lines.append(f"Base Chassis Heat Sinks:{fixed}")
    return [*lines, f"Walk MP:{design.walk_mp}", f"Jump MP:{design.jump_mp}"]


def _heat_sinks_in_engine(design: MechDesign) -> int:
    fitted = mounts(Frame(design, NO_APPRAISALS))
    return design.heat_sinks - sum(heat_sinks_in(mount.item) for mount in fitted)


def _armor(design: MechDesign) -> list[str]:
    def type_on(code: str) -> str:
        key = design.armor_on(code)
        return f"{_spelled(key)}({'Clan' if _is_clan(key, design) else 'Inner Sphere'})"

    def points_on(code: str) -> str:
        return f"{f'{type_on(code)}:' if design.is_patchwork else ''}{design.section(code).armor}"

    return [
        f"Armor:{'Patchwork' if design.is_patchwork else type_on('CT')}",
        *(f"{key} Armor:{points_on(code)}" for code, (_, key) in _places(design).items()),
        *(f"{key} Armor:{design.section(code).rear_armor or 0}" for code, key in _REAR_ARMOR_KEYS.items()),
    ]


def _block(design: MechDesign, code: str, heading: str) -> list[str]:
    lines = [_slot(fitting, design, code) if fitting else "-Empty-" for fitting in design.section(code).slots]
    return [f"{heading}:", *lines, *["-Empty-"] * (_BLOCK_LINES - len(lines))]


def _slot(fitting: Fitting, design: MechDesign, code: str) -> str:
    item = catalogue().get(fitting.item)
    # MegaMek knows every spelling in the catalogue, and may not know any other.
    spelling = fitting.spelling if item and fitting.spelling in item.spellings else ""
    needs_size = item and Trait.SIZED in item.traits and not spelling  # Or MegaMek cannot load it.
    size = fitting.size or (1 if needs_size else None)
    is_armor = fitting.item == BuiltIn.ARMOR
    name = _with_side(design.armor_on(code), design) if is_armor else item_name(fitting, design)
    name = spelling or name
    if fitting.second:
        name += f"|{item_name(Fitting(fitting.second), design)}"
    marks = {
        " (R)": fitting.rear,
        " (T)": fitting.turret,
        " (omnipod)": fitting.pod,
        f":SIZE:{float(size or 0)}": size is not None,
        " (armored)": fitting.armored,
    }
    return name + "".join(mark for mark, applies in marks.items() if applies)


def item_name(fitting: Fitting, design: MechDesign) -> str:
    if not fitting.is_built_in:
        item = catalogue().get(fitting.item)
        return item.spellings[0] if item else fitting.item
    built_in = BuiltIn(fitting.item)
    match built_in:
        case BuiltIn.ENGINE:
            return "Fusion Engine"
        case BuiltIn.STRUCTURE:
            return _with_side(design.structure, design)
        case BuiltIn.ARMOR:
            return _with_side(design.armor, design)
        case BuiltIn.MYOMER:
            return _MYOMER_SLOTS.get(design.myomer, built_in.label)
    return built_in.label.title()
