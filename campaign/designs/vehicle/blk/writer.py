"""From a vehicle to a BLK, with MegaMek's own names for its equipment."""

from fractions import Fraction

from campaign.designs.blk.document import write_blocks
from campaign.designs.blk.header import Technology, lore_blocks
from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import every_item
from campaign.designs.catalogue.years import system_year
from campaign.designs.file_text import OWN_YEAR_NOTE, one_line
from campaign.designs.tech_base import RulesLevel
from campaign.designs.vehicle.anatomy import BODY, location_name
from campaign.designs.vehicle.design import Bay, VehicleDesign, VehicleFitting, VehicleSection
from campaign.designs.vehicle.motion import Motion
from campaign.designs.vehicle.systems import (
    ARMOR_CODES,
    BAR_CODE_OFFSET,
    BAR_RATINGS,
    ENGINE_CODES,
    STEALTH,
    STEALTH_ITEM,
    TROOP_SPACE,
    UNKNOWN_ARMOR,
    support_armor,
)

_BARS = {support_armor(bar): bar for bar in BAR_RATINGS}
# MegaMek's numbers for each rules level: the Inner Sphere's, and the Clans'.
_TECH_LEVELS = dict(zip(RulesLevel, ((0, 2), (1, 2), (5, 6), (7, 8), (9, 10)), strict=True))


def write_blk(design: VehicleDesign) -> str:
    year, is_clan_engine = year_for_file(design), _is_clan(design.engine, design)
    return write_blocks(
        {
            "BlockVersion": 1,
            "Version": "MAM0",
            "UnitType": _unit_type(design),
            "Name": line_for(design.chassis),
            "Model": line_for(design.model),
            "year": year,
            "source": None if year == design.year else f"{OWN_YEAR_NOTE}{design.year}",
            "type": str(Technology(design.tech_base, design.clan_chassis, design.rules_level)),
            **lore_blocks(design.lore),
            "motion_type": design.motion,
            "transporters": [_bay_line(bay, number) for number, bay in enumerate(design.bays, start=1)]
            or None,
            "cruiseMP": design.cruise_mp,
            "engine_type": ENGINE_CODES.index(systems.unprefixed(design.engine)),
            "clan_engine": None if is_clan_engine == design.clan_chassis else str(is_clan_engine).lower(),
            **_armor_blocks(design),
            "omni": 1 if design.is_omni else None,
            "trailer": 1 if design.is_trailer else None,
            "hasNoControlSystems": None if design.has_controls else 1,
            "armor": [section.armor for section in design.sections[1:]],
            **{
                f"{location_name(section.code, design.codes)} Equipment": _item_lines(section, design)
                for section in design.sections
            },
            **{tag: _decimal(figure, whole=tag.endswith("rating")) for tag, figure in design.stated},
            # Last, so that a file which is cut short between two blocks is always refused.
            "tonnage": _decimal(design.tons),
        }
    )


def line_for(name: str) -> str:
    """A name stands on a line of its own, so it must not pass for a tag, a comment or two lines."""
    return one_line(name.replace("<", "(").replace(">", ")")).lstrip("# ")


def item_name(key: str) -> str:
    return every_item()[key].spellings[0] if key in every_item() else key


def year_for_file(design: VehicleDesign) -> int:
    """MegaMek refuses a design that is dated before one of its parts."""
    items = (every_item().get(fitting.item) for _, fitting in design.fittings())
    of_systems = (system_year("engine", design.engine), system_year("armor", design.armor))
    return max(design.year, *of_systems, *(item.year for item in items if item))


def _unit_type(design: VehicleDesign) -> str:
    if design.motion is Motion.VTOL:
        return "SupportVTOL" if design.is_support else "VTOL"
    if design.is_support:
        return "SupportTank" if "RS" in design.codes else "LargeSupportTank"
    return "Tank"


def _is_clan(engine: str, design: VehicleDesign) -> bool:
    """An engine that both sides build is the chassis's. MegaMek refuses a Clan light or fission engine."""
    if engine in ("light", "fission"):
        return False
    has_two_sides = systems.CLAN_PREFIX + systems.unprefixed(engine) in systems.ENGINES
    return systems.is_clan(engine) if has_two_sides else design.clan_chassis


def _armor_blocks(design: VehicleDesign) -> dict[str, int]:
    kind = systems.unprefixed(design.armor)
    if kind in _BARS and design.is_support:
        return {"barrating": _BARS[kind]}
    codes = {key: code for code, key in reversed(ARMOR_CODES.items())}
    codes |= {key: BAR_CODE_OFFSET + bar for key, bar in _BARS.items()}
    clan = systems.is_clan(design.armor) or (design.clan_chassis and kind == systems.STANDARD)
    return {
        "armor_type": codes[kind] if kind in codes else int(kind.removeprefix(UNKNOWN_ARMOR)),
        "armor_tech": _TECH_LEVELS[design.rules_level][clan],
        **({"barrating": BAR_RATINGS[-1]} if design.is_support else {}),
    }


def _item_lines(section: VehicleSection, design: VehicleDesign) -> list[str]:
    stealth = [VehicleFitting(STEALTH_ITEM)] if section.code == BODY and design.armor == STEALTH else []
    return [_item_line(fitting) for fitting in (*stealth, *section.items)]


def _item_line(fitting: VehicleFitting) -> str:
    places = "".join(f"({mark})" for mark in (fitting.facing, fitting.mount) if mark)
    size = f":SIZE:{_decimal(fitting.size)}" if fitting.size else ""
    return item_name(fitting.item) + places + ":OMNI" * fitting.pod + size


def _bay_line(bay: Bay, number: int) -> str:
    more = () if bay.kind == TROOP_SPACE else (str(bay.doors), str(number), bay.details)
    return ":".join(filter(None, (bay.kind, _decimal(bay.size), *more, "omni" * bay.pod)))


def _decimal(figure: Fraction, *, whole: bool = False) -> str:
    digits = f"{float(figure):.6f}".rstrip("0")
    return str(int(figure)) if whole else digits + "0" * digits.endswith(".")
