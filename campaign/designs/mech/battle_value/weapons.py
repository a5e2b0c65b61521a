"""What a 'Mech's weapons are worth. Those that it lacks the cooling to fire count for half."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from campaign.designs.battle_value.armament import array_value, weapon_line
from campaign.designs.battle_value.statement import ValueLine
from campaign.designs.catalogue.attachments import added_heat
from campaign.designs.catalogue.equipment import Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import heat
from campaign.designs.mech.anatomy import ARMS
from campaign.designs.mech.battle_value.speed import Speeds
from campaign.designs.mech.mounts import Mount
from campaign.designs.mech.state import MechState
from campaign.designs.tonnage import nearest

_TOLERATED_HEAT = 6
_FLIGHT_COOLING = 3
_EMERGENCY_COOLING = 4
_AES_FACTOR = Fraction("1.25")


class _Rated(NamedTuple):
    label: str
    value: Fraction
    heat: Fraction


def weapon_lines(mech: MechState, speed: Speeds) -> Iterator[ValueLine]:
    """The best go first. The one that reaches the heat allowance still counts in full."""
    weapons = [mount for mount in mech.working if is_rated_as_weapon(mount.item)]
    halved = _facing_the_weaker_way(mech, weapons)
    rated = [_rated(mech, mount, is_halved=mount in halved) for mount in weapons]
    allowance, made = heat_allowance(mech, speed), Fraction(0)
    for weapon in sorted(rated, key=lambda weapon: (weapon.heat > 0, -weapon.value, weapon.heat)):
        if made < allowance:
            yield ValueLine(weapon.label, weapon.value)
        else:
            yield ValueLine(
                f"{weapon.label}, halved for going over the heat limit of {allowance}", weapon.value / 2
            )
        made += weapon.heat


def heat_allowance(mech: MechState, speed: Speeds) -> int:
    shed = heat.cooling(mech) + (_FLIGHT_COOLING if speed.flight else 0)
    if mech.count(Trait.RADICAL_SINKS):
        shed += ceil(Fraction(2 * heat.heat_sinks(mech), 5))
    if pods := mech.count(Trait.COOLANT_POD):
        shed += ceil(Fraction(pods * heat.heat_sinks(mech), 5))
    if mech.count(Trait.EMERGENCY_COOLANT):
        shed += _EMERGENCY_COOLING
    moving = nearest(Fraction(speed.flight, 3)) if speed.flight else heat.movement_heat(mech)
    return _TOLERATED_HEAT + shed - moving - heat.concealment_heat(mech) - heat.engine_damage_heat(mech)


def is_rated_as_weapon(item: Equipment) -> bool:
    return (item.is_fired and Trait.DEFENSIVE not in item.traits) or Trait.VIBROBLADE in item.traits


def aes_factor(mech: MechState, mount: Mount) -> Fraction | int:
    return _AES_FACTOR if _is_in_an_arm(mech, mount) and mech.count_in(mount.home, Trait.AES) else 1


def _is_in_an_arm(mech: MechState, mount: Mount) -> bool:
    return mount.home in ARMS and not mech.design.is_quad


def _facing_the_weaker_way(mech: MechState, weapons: list[Mount]) -> list[Mount]:
    """Arms and turrets can turn, so what they hold is never among them."""
    fixed = [mount for mount in weapons if not _is_in_an_arm(mech, mount) and not mount.fitting.turret]
    if not (rear := [mount for mount in fixed if mount.fitting.rear]):
        return []
    front = [mount for mount in fixed if not mount.fitting.rear]
    return min(rear, front, key=lambda side: sum(_rated(mech, m, is_halved=False).value for m in side))


def _rated(mech: MechState, mount: Mount, *, is_halved: bool) -> _Rated:
    item, value = mount.item, mount.item.bv
    if Trait.MG_ARRAY in item.traits:
        value = array_value(gun.item for gun in mech.guns_in(mount) if mech.works(gun))
    if mech.count(Trait.AES):
        value *= aes_factor(mech, mount)
    made = item.bv_heat + added_heat(item, mech.working_attachment(mount))
    return _Rated(*weapon_line(mech, mount, value, is_halved=is_halved), made)
