"""How fast a 'Mech is with the damage it has, by the rules of Total Warfare as MegaMek plays them."""

from dataclasses import dataclass
from math import ceil

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.traits import Trait
from campaign.designs.machine import Machine
from campaign.designs.mech.anatomy import is_leg
from campaign.designs.mech.design import Body, MechDesign
from campaign.designs.mech.sizing import booster_mp
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Role


@dataclass(frozen=True)
class Movement:
    walk: int
    run: int
    jump: int
    boosted_run: int | None = None  # With its MASC and supercharger engaged, if it has either.
    underwater: int = 0


def movement_left(machine: Machine, design: MechDesign) -> Movement:
    """Nothing, if it is disabled or cannot stand."""
    gyro_hits = sum(machine.hits_on(c) for c in machine.sheet.components if c.role is Role.GYRO)
    if machine.why_disabled or gyro_hits >= (3 if design.gyro == "heavy-duty" else 2):
        return Movement(0, 0, 0)
    return movement(MechState(design, machine.condition))


def movement(mech: MechState) -> Movement:
    """What its legs and its equipment allow."""
    burden = 1 if mech.count(Trait.MODULAR_ARMOR) else 0
    walk = max(walking_mp(mech) - burden, 0)
    run, boosted = running_mp(mech, walk, boosted=False), running_mp(mech, walk, boosted=True)
    # A file's own figure is all that there is to go by for jets that we do not know.
    jump = jumping_mp(mech) if _has_known_means_to_jump(mech) or not mech.unknown else mech.design.jump_mp
    return Movement(walk, run, max(jump - burden, 0), boosted if boosted > run else None, underwater_mp(mech))


def walking_mp(mech: MechState) -> int:
    encumbrances = (Trait.SHIELD_MEDIUM, Trait.SHIELD_LARGE, Trait.CHAIN_DRAPE)
    return max(_on_its_legs(mech) - sum(map(mech.count, encumbrances)), 0)


def running_mp(mech: MechState, walk: int, *, boosted: bool) -> int:
    if is_hobbling(mech):
        return walk
    boosters = bool(mech.count(Trait.MASC)) + bool(mech.count(Trait.SUPERCHARGER)) if boosted else 0
    is_stiff = any(systems.unprefixed(mech.design.armor_on(leg)) == "hardened" for leg in _legs(mech.design))
    return max(ceil(walk * (3 + boosters) / 2) - is_stiff, 0)


def wing_bonus(mech: MechState) -> int:
    if not mech.count(Trait.PARTIAL_WING):
        return 0
    return 2 if mech.design.tons <= 55 else 1


def jet_mp(mech: MechState) -> int:
    if not (jets := mech.count(Trait.JUMP_JET)) or mech.count(Trait.SHIELD_LARGE):
        return 0
    return max(jets + wing_bonus(mech) - mech.count(Trait.SHIELD_MEDIUM), 0)


def jumping_mp(mech: MechState) -> int:
    if not mech.count(Trait.JUMP_BOOSTER) or mech.count(Trait.SHIELD_LARGE):
        return jet_mp(mech)
    boosters = (mount for mount in mech.working if Trait.JUMP_BOOSTER in mount.item.traits)
    return max(jet_mp(mech), *(booster_mp(booster.fitting, mech.design) for booster in boosters))


def underwater_mp(mech: MechState) -> int:
    return 0 if mech.count(Trait.SHIELD_LARGE) else mech.count(Trait.UMU)


def airmech_mp(mech: MechState) -> int:
    """A LAM's top speed in the form between 'Mech and fighter, which a bimodal one lacks."""
    return ceil(jet_mp(mech) * 9 / 2) if mech.design.body is Body.LAM else 0


def is_hobbling(mech: MechState) -> bool:
    """It has lost as many legs as it can and still move: two of a quad's, or one of any other's."""
    return _legs_lost(mech) == _legs_to_spare(mech.design)


def _on_its_legs(mech: MechState) -> int:
    design, lost = mech.design, _legs_lost(mech)
    hips = actuators = 0
    broken = [m for m in mech.mounts if m.item.role in (Role.JOINT, Role.ACTUATOR) and not mech.works(m)]
    for leg in filter(mech.is_attached, _legs(design) if broken else ()):
        roles = [mount.item.role for mount in broken if mount.home == leg]
        if Role.JOINT in roles:  # A frozen hip stands in for all else in its leg.
            hips += 1
        else:
            actuators += len(roles)
    if lost > _legs_to_spare(design) or hips >= 2 * _legs_to_spare(design):
        return 0
    if is_hobbling(mech) and not design.is_quad:
        return 1
    unhurt = 1 if is_hobbling(mech) else design.walk_mp - lost
    return max(ceil(unhurt / 2.0**hips) - actuators, 0)


def _legs(design: MechDesign) -> list[str]:
    return [code for code in design.section_codes if is_leg(code, quad=design.is_quad)]


def _legs_lost(mech: MechState) -> int:
    return sum(not mech.is_attached(leg) for leg in _legs(mech.design))


def _legs_to_spare(design: MechDesign) -> int:
    return 2 if design.is_quad else 1


def _has_known_means_to_jump(mech: MechState) -> bool:
    return any(
        mount.item.traits & {Trait.JUMP_JET, Trait.JUMP_BOOSTER, Trait.UMU} for mount in mech.equipment
    )
