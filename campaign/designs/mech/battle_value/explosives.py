"""What a 'Mech's defensive rating loses for things that can explode where CASE would not save it."""

from collections.abc import Iterator
from fractions import Fraction

from campaign.designs.battle_value.statement import ValueLine
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import (
    ARMS,
    INWARD,
    SECTION_CODES,
    SHARED_SLOT_OFFSET,
    is_leg,
    section_name,
)
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mounts import Mount
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Slot

_SIDE_TORSOS = ("RT", "LT")
_FATAL_ENGINE_SLOTS = 3
_AMMUNITION_PENALTY = 15
_LESSER_EXPLOSIVES = frozenset(
    {Trait.CAPACITOR, Trait.PULSE_MODULE, Trait.COOLANT_POD, Trait.EMERGENCY_COOLANT, Trait.JUMP_JET}
)


def explosive_lines(mech: MechState) -> Iterator[ValueLine]:
    explosive = [mount for mount in mech.equipment if _can_explode(mech, mount)]
    first_slots = {mount.slots[0] for mount in explosive}
    for mount in explosive:
        code, number = mount.slots[0]
        shares_a_counted_slot = Slot(code, number - SHARED_SLOT_OFFSET) in first_slots
        if not shares_a_counted_slot and any(_is_exposed(mech, each) for each in mount.sections):
            where = section_name(code, quad=mech.design.is_quad).lower()
            yield ValueLine(
                f"{mount.item.name} in the {where}, which can explode", Fraction(-_penalty(mount))
            )
    if mech.count(Trait.BLUE_SHIELD):
        exposed = sum(_exposes_blue_shield(mech, code) for code in SECTION_CODES if code != "HD")
        yield ValueLine("Blue Shield, which can explode", Fraction(-exposed))


def side_engine_slots(design: MechDesign) -> int:
    _, side = placement.engine_slots(design) or (0, 0)
    return side


def _can_explode(mech: MechState, mount: Mount) -> bool:
    """A weapon counts even once it is destroyed. A bin that is empty, hit or lost does not."""
    if Trait.EXPLOSIVE in mount.item.traits:
        return mount.item.is_fired or mech.works(mount)
    attachment = mech.attached_to(mount) if Trait.PPC in mount.item.traits else None
    return attachment is not None and Trait.CAPACITOR in attachment.item.traits


def _penalty(mount: Mount) -> int:
    item = mount.item
    if Trait.HVAC in item.traits:
        return 1
    return len(mount.slots) * (
        1 if item.is_fired or item.traits & _LESSER_EXPLOSIVES else _AMMUNITION_PENALTY
    )


def _is_exposed(mech: MechState, code: str) -> bool:
    design = mech.design
    if _has(mech, code, Trait.CASE_II):
        return False
    has_case = _has(mech, code, Trait.CASE) or (design.clan_chassis and _holds_an_explosive(mech, code))
    if code in _SIDE_TORSOS:
        return not has_case or side_engine_slots(design) >= _FATAL_ENGINE_SLOTS
    if code in ARMS and not is_leg(code, quad=design.is_quad):
        return not has_case and _is_exposed(mech, INWARD[code])
    return True


def _exposes_blue_shield(mech: MechState, code: str) -> bool:
    design = mech.design
    is_arm = code in ARMS and not design.is_quad
    if _has(mech, code, Trait.CASE_II) or (is_arm and design.clan_chassis):
        return False
    if not (is_arm or code in _SIDE_TORSOS) or side_engine_slots(design) >= _FATAL_ENGINE_SLOTS:
        return True
    has_case = _has(mech, code, Trait.CASE) or (is_arm and _has(mech, INWARD[code], Trait.CASE))
    return not (design.clan_chassis or has_case)


def _has(mech: MechState, code: str, case: Trait) -> bool:
    return any(case in mount.item.traits and mount.home == code for mount in mech.equipment)


def _holds_an_explosive(mech: MechState, code: str) -> bool:
    return any(Trait.EXPLOSIVE in mount.item.traits and code in mount.sections for mount in mech.equipment)
