"""A vehicle's Battle Value. Heat and explosives play no part in it."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from campaign.designs.battle_value.armament import (
    ammunition_lines,
    array_value,
    defensive_equipment_lines,
    is_aimed,
    weapon_line,
)
from campaign.designs.battle_value.statement import BattleValue, Rating, ValueLine
from campaign.designs.battle_value.tables import movement_modifier, speed_factor
from campaign.designs.catalogue.attachments import arrays
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.vehicle.anatomy import BODY, FRONT, REAR, ROTOR, SIDES
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.motion import Motion
from campaign.designs.vehicle.sizing import VehicleMount
from campaign.designs.vehicle.state import VehicleState
from campaign.designs.vehicle.systems import ARMORS, STEALTH

_ARMOR_POINT, _STRUCTURE_POINT = Fraction("2.5"), Fraction("1.5")
_BLUE_SHIELD = Fraction("0.2")
_MODULAR_ARMOR_POINTS = 10
_ON_A_MAST = Fraction(10)
_DRONE_FACTOR = Fraction("0.95")


def value_vehicle(design: VehicleDesign, condition: Condition | None = None) -> BattleValue:
    vehicle = VehicleState(design, condition or Condition())
    if vehicle.unknown:
        return BattleValue(unknown=vehicle.unknown)
    factors = (ValueLine("Drone", _DRONE_FACTOR),) if vehicle.count(Trait.DRONE) else ()
    return BattleValue(_defensive_rating(vehicle), _offensive_rating(vehicle), factors)


def _defensive_rating(vehicle: VehicleState) -> Rating:
    design, armor_type = vehicle.design, ARMORS[vehicle.design.armor]
    there = [each for each in design.sections if each.code != BODY and vehicle.is_attached(each.code)]
    lost = {section.code: vehicle.condition.section(section.code) for section in there}
    armor = sum(max(section.armor - lost[section.code].armor_lost, 0) for section in there)
    armor += _MODULAR_ARMOR_POINTS * vehicle.count(Trait.MODULAR_ARMOR)
    structure = sum(max(design.structure_points - each.structure_lost, 0) for each in lost.values())
    shield = _BLUE_SHIELD if vehicle.count(Trait.BLUE_SHIELD) else 0
    lines = (
        ValueLine(
            f"{armor_type.name} armor, {armor} points", _ARMOR_POINT * armor * (armor_type.bv_factor + shield)
        ),
        ValueLine(f"Structure, {structure} points", _STRUCTURE_POINT * structure * (1 + shield)),
        *defensive_equipment_lines([mount.item for mount in vehicle.working]),
        *_mast_lines(vehicle, Trait.ECM, Trait.PROBE),
    )
    modifier = _target_modifier(vehicle)
    factors = (
        ValueLine(f"As a {design.motion.rules.noun}", _type_factor(vehicle)),
        ValueLine(f"Target modifier of +{modifier}", Fraction(10 + modifier, 10)),
    )
    return Rating(lines, factors)


def _type_factor(vehicle: VehicleState) -> Fraction:
    tenths = vehicle.count(Trait.MOTIVE_MINOR) + 2 * vehicle.count(Trait.MOTIVE_MAJOR)
    return vehicle.design.motion.rules.bv_factor + Fraction(0 if vehicle.design.is_support else tenths, 10)


def _target_modifier(vehicle: VehicleState) -> int:
    moves = vehicle.movement
    modifier = max(
        movement_modifier(moves.fastest, airborne=vehicle.design.motion.flies),
        movement_modifier(moves.jump, airborne=True),
    )
    return modifier + (2 if vehicle.design.armor == STEALTH else 0)


def _mast_lines(vehicle: VehicleState, *traits: Trait) -> Iterator[ValueLine]:
    for mount in vehicle.working if vehicle.count(Trait.MAST_MOUNT) else ():
        if mount.home == ROTOR and not mount.item.traits.isdisjoint(traits):
            yield ValueLine(f"Mast mount for the {mount.item.name}", _ON_A_MAST)


def _offensive_rating(vehicle: VehicleState) -> Rating:
    items = [mount.item for mount in vehicle.working]
    others = (i for i in items if i.bv and not (i.is_fired or i.munition or Trait.DEFENSIVE in i.traits))
    lines = (
        *_weapon_lines(vehicle),
        *(_with_fire_control(line, vehicle) for line in ammunition_lines(items)),
        *(ValueLine(item.name, item.bv) for item in others),
        *_mast_lines(vehicle, Trait.C3_SLAVE, Trait.C3I),
        ValueLine("Half its tonnage", vehicle.design.tons / 2),
    )
    pace = _pace(vehicle)
    return Rating(lines, (ValueLine(f"Speed factor for {pace} MP", speed_factor(pace)),))


def _pace(vehicle: VehicleState) -> int:
    design, moves = vehicle.design, vehicle.movement
    is_towed = design.is_trailer or any(m.item.key == "sv-chassis-mod-trailer" for m in vehicle.equipment)
    if is_towed and not design.cruise_mp:
        return 1
    return (moves.cruise if design.motion is Motion.RAIL else moves.fastest) + ceil(moves.jump / 2)


def _weapon_lines(vehicle: VehicleState) -> Iterator[ValueLine]:
    weapons = [m for m in vehicle.working if m.item.is_fired and Trait.DEFENSIVE not in m.item.traits]

    def facing(code: str) -> Fraction | int:
        return sum(_weapon_line(vehicle, mount).amount for mount in weapons if mount.home == code)

    weaker = (FRONT, *SIDES) if facing(REAR) > facing(FRONT) else (REAR,)
    return (_weapon_line(vehicle, mount, is_halved=mount.home in weaker) for mount in weapons)


def _weapon_line(vehicle: VehicleState, mount: VehicleMount, *, is_halved: bool = False) -> ValueLine:
    item, value = mount.item, mount.item.bv
    if Trait.MG_ARRAY in item.traits:
        beside = vehicle.frame.by_section[mount.home]
        guns = (beside[position] for position in arrays([each.item for each in beside])[beside.index(mount)])
        value = array_value(gun.item for gun in guns if vehicle.works(gun))
    line = weapon_line(vehicle, mount, value, is_halved=is_halved)
    is_small_arm = item.listing is None
    return line if is_aimed(vehicle, item) or is_small_arm else _with_fire_control(line, vehicle)


def _with_fire_control(line: ValueLine, vehicle: VehicleState) -> ValueLine:
    """A support vehicle aims badly without the advanced kind."""
    if not vehicle.design.is_support or vehicle.count(Trait.ADVANCED_FIRE_CONTROL):
        return line
    kind, factor = ("basic", "0.9") if vehicle.count(Trait.BASIC_FIRE_CONTROL) else ("no", "0.8")
    return ValueLine(f"{line.label}, × {factor} for {kind} fire control", line.amount * Fraction(factor))
