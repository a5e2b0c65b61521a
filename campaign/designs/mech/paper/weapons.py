"""A 'Mech's weapons table, with what the 'Mech itself adds to each weapon's target number."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.designs.catalogue.traits import Trait
from campaign.designs.machine import Machine
from campaign.designs.mech.anatomy import ARMS, BuiltIn, section_name
from campaign.designs.mech.paper.hit_tracks import sensor_modifiers
from campaign.designs.mech.state import MechState
from campaign.designs.paper.weapon_table import (
    PlacedWeapon,
    Shot,
    WeaponLine,
    WeaponTable,
    aiming_notes,
    weapon_table,
)
from campaign.designs.sheet import Component, Role
from campaign.designs.weapon_figures import WeaponFigures

_SHOULDER_MODIFIER = 4


def mech_weapons(
    mech: MechState, machine: Machine, weapons: Sequence[WeaponFigures], codes: Mapping[str, str]
) -> WeaponTable:
    unknown = _unknown_components(mech, machine)
    if any(each.role is Role.AMMO for each in unknown):  # It may be for any weapon that seems to have none.
        weapons = [replace(weapon, shots_left=weapon.shots_left or None) for weapon in weapons]
    homes = {weapon.slot.section for weapon in weapons if weapon.works}
    by_arm = {code: _arm_modifier(mech, code) for code in ARMS if code in homes and not mech.design.is_quad}
    for_all = _fire_control(mech) + (_sensor_modifier(mech) or 0)

    def placed(weapon: WeaponFigures) -> PlacedWeapon:
        sections = dict.fromkeys(slot.section for slot in machine.sheet.by_slot[weapon.slot].slots)
        place = "/".join(codes[code] for code in sections) + " (R)" * weapon.rear + " (T)" * weapon.turret
        modifier = for_all + by_arm.get(weapon.slot.section, 0)
        return PlacedWeapon(weapon, place, modifier, bool(mech.count(Trait.TARGETING_COMPUTER)))

    # An unknown item may be a weapon, so it gets a line to fill in by hand.
    blank_lines = (
        WeaponLine(Shot(each.name), codes[each.slot.section], "" if machine.is_usable(each) else "out")
        for each in unknown
        if each.role is Role.EQUIPMENT
    )
    return weapon_table(list(map(placed, weapons)), unknown=blank_lines, notes=_notes(mech, by_arm))


def _fire_control(mech: MechState) -> int:
    """An IndustrialMech aims badly without the advanced kind."""
    cockpit = mech.design.cockpit
    return cockpit.endswith("industrial") + (mech.design.is_industrial and cockpit.startswith("primitive"))


def _arm_modifier(mech: MechState, code: str) -> int:
    broken = {mount.fitting.item for mount in mech.mounts if mount.home == code and not mech.works(mount)}
    actuators = len(broken & {BuiltIn.UPPER_ARM, BuiltIn.LOWER_ARM})
    enhanced = bool(mech.count_in(code, Trait.AES))
    return (_SHOULDER_MODIFIER if BuiltIn.SHOULDER in broken else actuators) - enhanced


def _sensor_modifier(mech: MechState) -> int | None:
    """None once they are out."""
    return dict(enumerate((0, *sensor_modifiers(mech)))).get(mech.slots_out(BuiltIn.SENSORS))


def _notes(mech: MechState, by_arm: Mapping[str, int]) -> Iterator[str]:
    sensors = _sensor_modifier(mech)
    included = {
        "targeting computer, where that helps": -bool(mech.count(Trait.TARGETING_COMPUTER)),
        "basic fire control": _fire_control(mech),
        "sensors": sensors,
        **{section_name(code, quad=False).lower(): modifier for code, modifier in by_arm.items()},
    }
    return aiming_notes(included, is_blind=sensors is None)


def _unknown_components(mech: MechState, machine: Machine) -> list[Component]:
    """From the sheet, since a GM's appraisal tells how many copies a run of slots holds."""
    slots = {slot for m in mech.equipment if m.item.unknown and not m.item.listing for slot in m.slots}
    return [component for component in machine.sheet.components if component.slot in slots]
