"""A 'Mech's offensive rating: how much harm it can do, and how quickly it can bring that to bear."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from campaign.designs.battle_value.armament import ammunition_lines
from campaign.designs.battle_value.statement import Rating, ValueLine
from campaign.designs.battle_value.tables import speed_factor
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import movement
from campaign.designs.mech.anatomy import ARMS, is_leg
from campaign.designs.mech.battle_value.speed import Speeds
from campaign.designs.mech.battle_value.weapons import aes_factor, is_rated_as_weapon, weapon_lines
from campaign.designs.mech.mounts import Mount
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Category

_BASIC_FIRE_CONTROL = Fraction("0.9")
_RAM_PLATE_FACTOR = Fraction("1.1")
_MYOMER_FACTORS = {
    Trait.TSM: Fraction("1.5"),
    Trait.PROTOTYPE_TSM: Fraction("1.5"),
    Trait.INDUSTRIAL_TSM: Fraction("1.15"),
}


def offensive_rating(mech: MechState, speed: Speeds) -> Rating:
    lines = (
        *weapon_lines(mech, speed),
        *ammunition_lines([mount.item for mount in mech.working]),
        *_equipment_lines(mech),
        _tonnage_line(mech),
    )
    pace = speed.run + ceil(max(speed.jump, speed.underwater, speed.flight) / 2)
    factors = [ValueLine(f"Speed factor for {pace} MP", speed_factor(pace))]
    if mech.design.cockpit.endswith("industrial"):
        factors.append(ValueLine("No advanced fire control", _BASIC_FIRE_CONTROL))
    return Rating(lines, tuple(factors))


def _equipment_lines(mech: MechState) -> Iterator[ValueLine]:
    """These are mostly melee weapons."""
    for mount in mech.working:
        item = mount.item
        is_counted_elsewhere = item.munition or Trait.DEFENSIVE in item.traits or is_rated_as_weapon(item)
        if not is_counted_elsewhere and (value := _equipment_value(mech, mount)):
            yield ValueLine(item.name, value)


def _equipment_value(mech: MechState, mount: Mount) -> Fraction:
    item = mount.item
    if item.category is not Category.PHYSICAL:
        return item.bv
    if item.formula == "ram-plate":
        run = movement.running_mp(mech, movement.walking_mp(mech), boosted=True)
        spiked = sum(bool(mech.count_in(code, Trait.SPIKES)) for code in ("CT", "RT", "LT"))
        return _RAM_PLATE_FACTOR * (mech.design.tons * run // 20 + spiked)
    is_doubled = item.formula and (mech.count(Trait.TSM) or mech.count(Trait.PROTOTYPE_TSM))
    return item.bv * (2 if is_doubled else 1) * aes_factor(mech, mount)


def _tonnage_line(mech: MechState) -> ValueLine:
    design = mech.design
    legs = {code for code in design.section_codes if is_leg(code, quad=design.is_quad)}
    enhanced = {code for code in design.section_codes if mech.count_in(code, Trait.AES)}
    tenths = 10 + len(enhanced & set(ARMS) - legs)
    if legs <= enhanced:
        tenths += 4 if design.is_quad else 2
    myomer = next((factor for trait, factor in _MYOMER_FACTORS.items() if mech.count(trait)), 1)
    factor = Fraction(tenths, 10) * myomer
    label = "Tonnage" if factor == 1 else f"Tonnage, × {float(factor):g} for its myomer and actuators"
    return ValueLine(label, design.tons * factor)
