"""How fast a 'Mech is with the damage it has, by the rules of Total Warfare as MegaMek plays them."""

from dataclasses import dataclass
from math import ceil

from campaign.designs.machine import Machine
from campaign.designs.mech.anatomy import is_leg
from campaign.designs.mech.design import MechDesign
from campaign.designs.sheet import Role


@dataclass(frozen=True)
class Movement:
    walk: int
    run: int
    jump: int


def movement_left(machine: Machine, design: MechDesign) -> Movement:
    if machine.why_disabled or _gyro_is_destroyed(machine, design):
        return Movement(0, 0, 0)
    sheet = machine.sheet
    legs = [section for section in sheet.sections if is_leg(section.code, quad=design.is_quad)]
    standing = [leg for leg in legs if machine.is_attached(leg)]
    hips = actuators = 0
    for leg in standing:
        broken = [c.role for c in sheet.components_in(leg.code) if not machine.is_intact(c)]
        if Role.JOINT in broken:  # A frozen hip stands in for all else in its leg.
            hips += 1
        else:
            actuators += broken.count(Role.ACTUATOR)

    is_hobbling = 2 * len(standing) == len(legs)
    if 2 * len(standing) < len(legs) or hips == len(legs):
        walk = 0
    elif is_hobbling and not design.is_quad:
        walk = 1
    else:
        unhurt = 1 if is_hobbling else design.walk_mp - (len(legs) - len(standing))
        walk = max(ceil(unhurt / 2**hips) - actuators, 0)
    dead_jets = sum(c.role is Role.JUMP_JET and not machine.is_usable(c) for c in sheet.components)
    return Movement(walk, walk if is_hobbling else ceil(walk * 1.5), max(design.jump_mp - dead_jets, 0))


def _gyro_is_destroyed(machine: Machine, design: MechDesign) -> bool:
    hits = sum(machine.hits_on(c) for c in machine.sheet.components if c.role is Role.GYRO)
    return hits >= (3 if design.gyro == "heavy-duty" else 2)
