"""The editor's operations. Each gives the next design, which may be overweight, or raises `EditRefused`."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from math import floor

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import Appraisals, Equipment, catalogue, every_item
from campaign.designs.catalogue.traits import Trait
from campaign.designs.catalogue.type_levels import BUILT_BY_BOTH_SIDES, type_level
from campaign.designs.errors import EditRefused
from campaign.designs.file_text import MAX_TEXT_LENGTH
from campaign.designs.sheet import Category, Role, Slot
from campaign.designs.tech_base import RulesLevel, TechBase
from campaign.designs.vehicle.anatomy import BODY, FRONT_TURRET, ROTOR, TURRET
from campaign.designs.vehicle.arsenal import may_carry
from campaign.designs.vehicle.construction import MOST_ROTOR_ARMOR, most_armor, tons_left
from campaign.designs.vehicle.design import VehicleDesign, VehicleFitting, VehicleSection
from campaign.designs.vehicle.frame import frame_of
from campaign.designs.vehicle.motion import Motion
from campaign.designs.vehicle.systems import ARMORS, STEALTH

MOST_ITEMS = 100  # In one section.
# The editor offers only what has no rule of its own on a vehicle, beyond those that `construction` checks.
ENGINES = systems.ENGINES
BUILDABLE_ARMORS = {key: kind for key, kind in ARMORS.items() if kind.is_buildable and key != STEALTH}
_EQUIPMENT = {
    Trait.AMS,
    Trait.ARTEMIS_IV,
    Trait.C3_MASTER,
    Trait.C3_SLAVE,
    Trait.CASE,
    Trait.ECM,
    Trait.PROBE,
}
_EQUIPMENT |= {Trait.TAG, Trait.TARGETING_COMPUTER}


def offered(design: VehicleDesign, code: str, chosen: Collection[str] = ()) -> list[Equipment]:
    """Ammunition is for the weapons that it carries, and for those that have been `chosen` to go in."""
    carried = {*chosen, *(fitting.item for _, fitting in design.fittings())}
    return [
        item
        for item in catalogue().values()
        if _is_offered(design, item)
        and (item.role is not Role.AMMO or item.key in chosen or not carried.isdisjoint(item.ammo_for))
        and (_belongs_in_the_body(item) or code in places_for(design, item))
    ]


def places_for(design: VehicleDesign, item: Equipment) -> list[str]:
    if _belongs_in_the_body(item):
        return [BODY]
    return [code for code in design.codes if code != ROTOR and (code != BODY or not item.is_fired)]


def add(design: VehicleDesign, keys: Sequence[str], code: str) -> VehicleDesign:
    """Ammunition and CASE go into the body, whichever section their weapon goes into."""
    held = _held(design)
    for item in (_item(design, key) for key in keys):
        place = BODY if _belongs_in_the_body(item) else _checked_place(design, item, code)
        held[place].append(VehicleFitting(item.key, pod=design.is_omni))
    return _with_items(design, held)


def swap(design: VehicleDesign, slot: Slot, key: str) -> VehicleDesign:
    old, item, held = fitting_at(design, slot), _item(design, key), _held(design)
    if _belongs_in_the_body(item) and slot.section != BODY:
        return add(remove(design, slot), [key], BODY)
    place = _checked_place(design, item, slot.section)
    held[place][_position(design, slot)] = VehicleFitting(key, pod=old.pod, mount=old.mount * item.is_fired)
    return _with_items(design, held)


def move(design: VehicleDesign, slot: Slot, code: str) -> VehicleDesign:
    fitting, held = fitting_at(design, slot), _held(design)
    place = _checked_place(design, _item(design, fitting.item), code)
    del held[slot.section][_position(design, slot)]
    held[place].append(replace(fitting, mount="", facing=""))
    return _with_items(design, held)


def remove(design: VehicleDesign, slot: Slot) -> VehicleDesign:
    fitting_at(design, slot)
    held = _held(design)
    del held[slot.section][_position(design, slot)]
    return _with_items(design, held)


def set_pod(design: VehicleDesign, slot: Slot, *, pod: bool) -> VehicleDesign:
    fitting, held = fitting_at(design, slot), _held(design)
    if not design.is_omni:
        raise EditRefused("Only an OmniVehicle has pods.")
    held[slot.section][_position(design, slot)] = replace(fitting, pod=pod)
    return _with_items(design, held)


def fitting_at(design: VehicleDesign, slot: Slot) -> VehicleFitting:
    if (fitting := dict(design.fittings()).get(slot)) is None:
        raise EditRefused("There is nothing in that place that can be changed.")
    return fitting


def may_move(design: VehicleDesign, fitting: VehicleFitting) -> bool:
    return fitting.item in catalogue() and _is_offered(design, catalogue()[fitting.item])


def speeds(design: VehicleDesign) -> list[int]:
    """The cruising MP that an engine of an ordinary size can give it."""
    if design.engine not in ENGINES:
        return []
    return [mp for mp in range(1, 31) if replace(design, cruise_mp=mp).engine_rating <= systems.TOP_RATING]


def set_speed(design: VehicleDesign, mp: int) -> VehicleDesign:
    if mp not in (design.cruise_mp, *speeds(design)):
        raise EditRefused(f"No engine gives it a cruising speed of {mp}. Choose one from the list.")
    return _edited(replace(design, cruise_mp=mp), design)


def set_engine(design: VehicleDesign, key: str) -> VehicleDesign:
    if key != design.engine and (key not in ENGINES or design.engine not in ENGINES):
        raise EditRefused("The editor cannot fit that engine. Choose one from the list.")
    return _edited(replace(design, engine=key), design)


def may_change_turret(design: VehicleDesign) -> bool:
    """Chin turrets, second turrets and an Omni's fixed one come only with an uploaded file."""
    return design.motion is not Motion.VTOL and FRONT_TURRET not in design.codes and not design.is_omni


def set_turret(design: VehicleDesign, *, has_one: bool) -> VehicleDesign:
    if has_one == (TURRET in design.codes):
        return design
    if not may_change_turret(design):
        raise EditRefused(f"The editor cannot add or remove the turret of a {design.type_label}.")
    if not has_one and design.section(TURRET).items:
        raise EditRefused("Move or remove what is in the turret first.")
    sections = (*design.sections, VehicleSection(TURRET, 0)) if has_one else design.sections[:-1]
    return _edited(replace(design, sections=sections), design)


def armor_limit(design: VehicleDesign, code: str) -> int:
    return MOST_ROTOR_ARMOR if code == ROTOR else most_armor(design)


def set_armor(design: VehicleDesign, points: Mapping[str, int], key: str) -> VehicleDesign:
    if key != design.armor and (key not in BUILDABLE_ARMORS or design.armor == STEALTH):
        raise EditRefused("The editor cannot make that change of armor. Upload a BLK instead.")
    for code, count in points.items():
        if code not in design.codes[1:]:
            raise EditRefused("You can only put armor on sections that this vehicle has.")
        if not 0 <= count <= (most := armor_limit(design, code)):
            raise EditRefused(f"The {design.section_names[code].lower()} takes from 0 to {most} points.")
    sections = tuple(replace(each, armor=points.get(each.code, each.armor)) for each in design.sections)
    return _edited(replace(design, armor=key, sections=sections), design)


def maximise_armor(design: VehicleDesign, appraisals: Appraisals) -> VehicleDesign:
    """With all that its weight and its limit allow, dealt out in turn to each section but the rotor."""
    frame = frame_of(design, appraisals)
    if frame.armor_tons is None or frame.armor_points_per_ton is None:
        raise EditRefused("This armor’s points per ton are not known. Ask the GM to enter them.")
    half_tons = floor(2 * (frame.armor_tons + tons_left(design, appraisals)))
    most = min(floor(half_tons * frame.armor_points_per_ton / 2), most_armor(design))
    taking = [section for section in design.sections[1:] if section.code != ROTOR]
    share, odd = divmod(max(most - design.armor_points, 0), len(taking))
    points = {each.code: each.armor + share + (place < odd) for place, each in enumerate(taking)}
    return set_armor(design, points, design.armor)


def rename(design: VehicleDesign, *, model: str, chassis: str | None = None) -> VehicleDesign:
    """A refit keeps its chassis, so leave that out for one."""
    chassis, model = (
        " ".join(name.split()) for name in (design.chassis if chassis is None else chassis, model)
    )
    renamed = replace(design, chassis=chassis, model=model)
    if not chassis.strip("# "):  # In a file, that would be a comment.
        raise EditRefused("Give the chassis a name.")
    if len(renamed.name) > MAX_TEXT_LENGTH:
        raise EditRefused(f"Chassis and model together can have {MAX_TEXT_LENGTH} characters at most.")
    if not renamed.name.isprintable():
        raise EditRefused("Use only letters, digits, spaces and punctuation in a name.")
    return renamed.as_variant_of(design)


def _is_offered(design: VehicleDesign, item: Equipment) -> bool:
    """A heavy Gauss rifle has rules of its own about its place and the engine, and Clan CASE is built in."""
    is_armament = item.role in (Role.WEAPON, Role.AMMO) and item.category is not Category.PHYSICAL
    is_special = "heavy-gauss" in item.key or (Trait.CASE in item.traits and item.clan)
    is_wanted = (is_armament or not _EQUIPMENT.isdisjoint(item.traits)) and not is_special
    return is_wanted and Trait.BUILDABLE in item.traits and may_carry(design, item)


def _belongs_in_the_body(item: Equipment) -> bool:
    return item.role is Role.AMMO or Trait.CASE in item.traits


def _item(design: VehicleDesign, key: str) -> Equipment:
    if key not in catalogue() or not _is_offered(design, catalogue()[key]):
        raise EditRefused("The editor cannot fit that to a vehicle. Choose from the list, or upload a BLK.")
    return catalogue()[key]


def _checked_place(design: VehicleDesign, item: Equipment, code: str) -> str:
    if code not in (places := places_for(design, item)):
        names = ", ".join(design.section_names[place].lower() for place in places)
        raise EditRefused(f"The {item.name} can go only in: {names}.")
    return code


def _held(design: VehicleDesign) -> dict[str, list[VehicleFitting]]:
    return {section.code: list(section.items) for section in design.sections}


def _position(design: VehicleDesign, slot: Slot) -> int:
    return slot.number - design.first_number(slot.section)


def _with_items(design: VehicleDesign, held: Mapping[str, list[VehicleFitting]]) -> VehicleDesign:
    if any(len(items) > max(MOST_ITEMS, len(design.section(code).items)) for code, items in held.items()):
        raise EditRefused(f"A section holds at most {MOST_ITEMS} items. Remove some first.")
    return _edited(design.with_items(held), design)


def _edited(design: VehicleDesign, before: VehicleDesign) -> VehicleDesign:
    """With the tech base and rules level that its new parts call for. Neither is ever toned down."""
    had = {fitting.item for _, fitting in before.fittings()}
    items = [every_item()[fitting.item] for _, fitting in design.fittings() if fitting.item not in had]
    types = {design.engine, design.armor} - {before.engine, before.armor}
    sides = {
        *map(systems.is_clan, types - BUILT_BY_BOTH_SIDES),
        *(i.clan for i in items if i.clan or i.key.startswith("is-")),
    }
    tech_base = TechBase.MIXED if sides - {design.clan_chassis} else before.tech_base
    levels = [RulesLevel[item.listing.rules_level.upper()] for item in items if item.listing]
    levels += map(type_level, types)
    levels += [RulesLevel.ADVANCED] if tech_base is not before.tech_base else []
    level = max([before.rules_level, *levels])
    return replace(design, tech_base=tech_base, rules_level=level).as_variant_of(before)
