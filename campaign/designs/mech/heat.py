"""The heat that a 'Mech sheds in a turn, and what it makes other than by firing."""

from math import ceil

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import BuiltIn
from campaign.designs.mech.movement import jet_mp, wing_bonus
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Role

_PARTIAL_WING_COOLING = 3
HEAT_OF_AN_ENGINE_HIT = 5
_STEALTH_ARMOR_HEAT = 10
_CONCEALMENT = frozenset({Trait.NULL_SIGNATURE, Trait.VOID_SIGNATURE, Trait.CHAMELEON})


def heat_sinks(mech: MechState) -> int:
    """How many of them work."""
    return _in_the_engine(mech) + sum(placement.heat_sinks_in(mount.item) for mount in mech.working)


def cooling(mech: MechState) -> int:
    sinks = (mount.item for mount in mech.working if mount.item.role is Role.HEAT_SINK)
    in_slots = sum(_cooling_of_one(sink) * placement.heat_sinks_in(sink) for sink in sinks)
    wing = _PARTIAL_WING_COOLING if mech.count(Trait.PARTIAL_WING) else 0
    return _in_the_engine(mech) * _cooling_of_one(mech.frame.heat_sink) + in_slots + wing


def movement_heat(mech: MechState) -> int:
    """Of running or of its longest jump, whichever is the hotter."""
    return max(running_heat(mech), jumping_heat(mech))


def standing_heat(mech: MechState) -> int:
    return 2 if running_heat(mech) and _runs_hot(mech) else 0


def walking_heat(mech: MechState) -> int:
    if not running_heat(mech):
        return 0
    return 4 if _runs_hot(mech) else 1


def running_heat(mech: MechState) -> int:
    if placement.lacks_reactor(mech.design) or mech.count(Trait.SUPER_COOLED):
        return 0
    return 6 if _runs_hot(mech) else 2


def jumping_heat(mech: MechState) -> int:
    if not (mp := jet_mp(mech)):
        return 0
    heat, least = mp - wing_bonus(mech), 3
    if mech.count(Trait.IMPROVED_JET):
        heat = ceil(heat / 2)
    elif mech.count(Trait.PROTOTYPE_IMPROVED_JET):
        heat, least = 2 * heat, 6
    return max(2 * heat, 6) if _runs_hot(mech) else max(heat, least)


def concealment_heat(mech: MechState) -> int:
    """With its stealth armor and the like switched on."""
    armor = _STEALTH_ARMOR_HEAT if has_stealth_armor(mech) else 0
    return armor + sum(m.item.heat for m in mech.working if not _CONCEALMENT.isdisjoint(m.item.traits))


def engine_damage_heat(mech: MechState) -> int:
    return (
        0 if placement.lacks_reactor(mech.design) else HEAT_OF_AN_ENGINE_HIT * mech.slots_out(BuiltIn.ENGINE)
    )


def has_stealth_armor(mech: MechState) -> bool:
    return mech.design.armor == placement.STEALTH


def _in_the_engine(mech: MechState) -> int:
    return max(mech.design.heat_sinks - sum(placement.heat_sinks_in(mount.item) for mount in mech.mounts), 0)


def _cooling_of_one(sink: Equipment) -> int:
    return 1 if sink.key == systems.HEAT_SINKS["single"] or Trait.COMPACT_SINK in sink.traits else 2


def _runs_hot(mech: MechState) -> bool:
    engine = systems.engine_type(mech.design.engine)
    return engine is not None and engine.runs_hot
