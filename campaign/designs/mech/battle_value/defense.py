"""A 'Mech's defensive rating: how much it takes to bring it down."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from campaign.designs.battle_value.armament import defensive_equipment_lines
from campaign.designs.battle_value.statement import Rating, ValueLine
from campaign.designs.battle_value.tables import movement_modifier
from campaign.designs.catalogue import systems
from campaign.designs.catalogue.attachments import CAPACITOR_VALUES
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech.anatomy import structure_points
from campaign.designs.mech.battle_value.explosives import explosive_lines, side_engine_slots
from campaign.designs.mech.battle_value.speed import Speeds
from campaign.designs.mech.design import MechSection
from campaign.designs.mech.heat import has_stealth_armor
from campaign.designs.mech.mounts import Mount
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Role

_ARMOR_POINT = Fraction("2.5")
_STRUCTURE_POINT = Fraction("1.5")
_MODULAR_ARMOR_POINTS = 10
_BLUE_SHIELD = Fraction("0.2")
_HARJEL = {Trait.HARJEL_II: Fraction("1.1"), Trait.HARJEL_III: Fraction("1.2")}
# By the number of engine slots in one side torso.
_ENGINE_FACTORS = tuple(map(Fraction, ("1", "0.825", "0.75", "0.5", "0.5", "0.5", "0.25")))
_ARMORED_SHARE = Fraction("0.05")
_ARMORED_SLOT = Fraction(5)


def defensive_rating(mech: MechState, speed: Speeds) -> Rating:
    lines = [
        *_armor_lines(mech),
        _structure_line(mech),
        ValueLine("Gyro", _gyro_value(mech)),
        *defensive_equipment_lines([mount.item for mount in mech.working]),
        *_armored_component_lines(mech),
        *explosive_lines(mech),
    ]
    if (subtotal := Rating(tuple(lines)).subtotal) < 1:
        lines.append(ValueLine("Raised to the minimum of 1", 1 - subtotal))
    modifier = _target_modifier(mech, speed)
    return Rating(tuple(lines), (ValueLine(f"Target modifier of +{modifier}", Fraction(10 + modifier, 10)),))


def _armor_lines(mech: MechState) -> Iterator[ValueLine]:
    """One for each type of armor, and another for the sections in which HarJel raises its value."""
    points: defaultdict[tuple[str, Trait | None], int] = defaultdict(int)
    for section in mech.design.sections:
        harjel = next((trait for trait in _HARJEL if mech.count_in(section.code, trait)), None)
        points[mech.design.armor_on(section.code), harjel] += _armor_points(mech, section)
    for (key, harjel), count in points.items():
        armor = systems.ARMORS[key]
        factor = (armor.bv_factor + _shield_bonus(mech)) * (_HARJEL[harjel] if harjel else 1)
        label = f"{armor.name} armor{' with HarJel' if harjel else ''}, {count} points"
        yield ValueLine(label, _ARMOR_POINT * count * factor)


def _armor_points(mech: MechState, section: MechSection) -> int:
    if not mech.is_attached(section.code):
        return 0
    lost = mech.condition.section(section.code)
    points = max(section.armor - lost.armor_lost, 0) + max((section.rear_armor or 0) - lost.rear_lost, 0)
    if section.code == "CT" and mech.design.cockpit == "torso-mounted":
        points *= 2
    return points + _MODULAR_ARMOR_POINTS * mech.count_in(section.code, Trait.MODULAR_ARMOR)


def _structure_line(mech: MechState) -> ValueLine:
    design = mech.design
    points = sum(
        max(
            structure_points(code, design.tons, quad=design.is_quad)
            - mech.condition.section(code).structure_lost,
            0,
        )
        for code in filter(mech.is_attached, design.section_codes)
    )
    structure = systems.STRUCTURES[design.structure]
    engine_factor = _ENGINE_FACTORS[side_engine_slots(design)]
    label = f"{structure.name} structure, {points} points"
    label += "" if engine_factor == 1 else f", × {float(engine_factor):g} for its engine"
    return ValueLine(
        label, _STRUCTURE_POINT * points * (structure.bv_factor + _shield_bonus(mech)) * engine_factor
    )


def _shield_bonus(mech: MechState) -> Fraction | int:
    return _BLUE_SHIELD if mech.count(Trait.BLUE_SHIELD) else 0


def _gyro_value(mech: MechState) -> Fraction:
    design = mech.design
    stands_in = design.gyro == "none" and design.cockpit == "interface"
    return Fraction(design.tons, 2) * (1 if stands_in else systems.GYROS[design.gyro].bv_factor)


def _armored_component_lines(mech: MechState) -> Iterator[ValueLine]:
    armored = [mount for mount in mech.mounts if mount.armored]
    # A PPC and its capacitor count as one item.
    capacitors = {
        mount.slots: attached
        for mount in armored
        if (attached := mech.attached_to(mount)) and Trait.CAPACITOR in attached.item.traits
    }
    for mount in armored:
        is_there = mech.is_attached(mount.home) if mount.fitting.is_built_in else mech.works(mount)
        if is_there and mount not in capacitors.values():
            value = _armored_value(mech, mount, capacitors.get(mount.slots))
            yield ValueLine(f"Component armor for the {mount.item.name}", value)


def _armored_value(mech: MechState, mount: Mount, capacitor: Mount | None) -> Fraction:
    value, slots = mount.item.bv, mount.armored
    if mount.item.role is Role.GYRO:
        value = _gyro_value(mech)
    elif capacitor:
        value, slots = value + CAPACITOR_VALUES[mount.item.key], slots + len(capacitor.slots)
    return slots * (value * _ARMORED_SHARE if value > 0 else _ARMORED_SLOT)


def _target_modifier(mech: MechState, speed: Speeds) -> int:
    modifier = max(
        movement_modifier(speed.flight, airborne=True) if speed.flight else movement_modifier(speed.run),
        movement_modifier(speed.jump, airborne=True),
        movement_modifier(speed.underwater),
    )
    modifier += 2 if has_stealth_armor(mech) or mech.count(Trait.NULL_SIGNATURE) else 0
    modifier += 2 if mech.count(Trait.CHAMELEON) else 0
    if mech.count(Trait.VOID_SIGNATURE) and modifier <= 3:
        return 4 if modifier == 3 else 3
    return modifier
