"""What weapons, ammunition and defensive equipment are worth, on any kind of unit."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from campaign.designs.battle_value.statement import ValueLine
from campaign.designs.catalogue.attachments import CAPACITOR_VALUES
from campaign.designs.catalogue.equipment import Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.equipment_state import EquipmentState, Mounted

_ANTI_MISSILE_FAMILIES = ("ams", "apds")
_ARRAY_SHARE = Fraction("0.67")
_DRONE_FACTOR = Fraction("0.8")
_TARGETING_COMPUTER_FACTOR = Fraction("1.25")
_ATTACHMENT_FACTORS = {
    Trait.ARTEMIS_IV: Fraction("1.2"),
    Trait.ARTEMIS_V: Fraction("1.3"),
    Trait.ARTEMIS_PROTOTYPE: Fraction("1.1"),
    Trait.APOLLO: Fraction("1.15"),
    Trait.PULSE_MODULE: Fraction("1.15"),
}


def array_value(guns: Iterable[Equipment]) -> Fraction:
    """A machine gun array's own. Its guns count for themselves as well."""
    return _ARRAY_SHARE * sum(gun.bv for gun in guns)


def weapon_line(state: EquipmentState[Any], mount: Mounted, value: Fraction, *, is_halved: bool) -> ValueLine:
    """`value` is the weapon's own, before its facing, what is attached to it and a targeting computer."""
    weapon, attachment = mount.item, state.working_attachment(mount)
    label = weapon.name + (f" with {attachment.name}" if attachment else "")
    if is_halved:
        label, value = f"{label}, halved for being in the weaker firing arc", value / 2
    if state.count(Trait.DRONE):
        value *= _DRONE_FACTOR
    for trait in attachment.traits if attachment else ():
        if trait is Trait.CAPACITOR:
            value += CAPACITOR_VALUES[weapon.key]
        value *= _ATTACHMENT_FACTORS.get(trait, 1)
    return ValueLine(label, value * _TARGETING_COMPUTER_FACTOR if is_aimed(state, weapon) else value)


def is_aimed(state: EquipmentState[Any], weapon: Equipment) -> bool:
    return bool(state.count(Trait.TARGETING_COMPUTER)) and Trait.DIRECT_FIRE in weapon.traits


def ammunition_lines(working: Sequence[Equipment]) -> Iterator[ValueLine]:
    """Ammunition is worth no more than the weapons that fire it."""
    bins = defaultdict(list)
    for item in working:
        if item.munition and item.ammo_family not in _ANTI_MISSILE_FAMILIES:
            bins[item.calibre].append(item)
    for calibre, alike in bins.items():
        weapons = [item for item in working if item.needs_ammunition and item.calibre == calibre]
        yield _capped(f"Ammunition for the {weapons[0].name}" if weapons else alike[0].name, alike, weapons)


def defensive_equipment_lines(working: Sequence[Equipment]) -> Iterator[ValueLine]:
    yield from (ValueLine(item.name, item.bv) for item in working if Trait.DEFENSIVE in item.traits)
    if bins := [item for item in working if item.munition and item.ammo_family in _ANTI_MISSILE_FAMILIES]:
        weapons = [item for item in working if Trait.AMS in item.traits and item.needs_ammunition]
        yield _capped("Anti-missile ammunition", bins, weapons)


def _capped(label: str, bins: Iterable[Equipment], weapons: Iterable[Equipment]) -> ValueLine:
    value, most = (sum((item.bv for item in items), Fraction(0)) for items in (bins, weapons))
    if value <= most:
        return ValueLine(label, value)
    return ValueLine(
        f"{label}, {'limited to the value of the weapons' if most else 'with no weapon to fire it'}", most
    )
