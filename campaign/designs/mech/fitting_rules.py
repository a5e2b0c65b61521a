"""The construction rules about single items: their size, their place and their number."""

from collections import Counter
from collections.abc import Iterator

from campaign.designs.catalogue.equipment import is_targeting_computer
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import SHARED_SLOT_OFFSET, BuiltIn, section_name
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mounts import Mount
from campaign.designs.mech.sizing import targeting_computer_tons
from campaign.designs.sheet import Role
from campaign.designs.tech_base import TechBase

_SIZED_ROLES = (Role.WEAPON, Role.AMMO, Role.EQUIPMENT, Role.JUMP_JET, Role.HEAT_SINK)


def fitting_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    for mount in fitted:
        if mount.item.role in _SIZED_ROLES:
            yield from _size_problems(mount, design)
        if Trait.BUILDABLE in mount.item.traits:  # Any other is where its file or a checked move put it.
            yield from _place_problems(design, mount)
    yield from _whole_mech_problems(design, fitted)
    yield from _armor_problems(design, fitted)


def slots_needed(mount: Mount, design: MechDesign) -> int:
    if is_targeting_computer(mount.fitting.item):
        return design.slots_for(targeting_computer_tons(mount.item, design))
    return mount.item.slots if mount.item.role in _SIZED_ROLES else 0


def _size_problems(mount: Mount, design: MechDesign) -> Iterator[str]:
    if (taken := len(mount.slots)) < (needed := slots_needed(mount, design)):
        yield f"{_named(design, mount)} takes {needed} slots, not {taken}."


def _place_problems(design: MechDesign, mount: Mount) -> Iterator[str]:
    item, codes, quad = mount.item, mount.sections, design.is_quad
    allowed, where = placement.allowed_sections(mount.fitting.item, item, design)
    if not set(codes) <= set(allowed):
        yield f"{_named(design, mount)} must go in {where}."
    if len(codes) > 1 and not (placement.may_split(item) and placement.may_span(codes)):
        yield f"{_named(design, mount)} cannot be split over those sections."
    if mount.fitting.rear and not placement.may_face_rear(item, codes, quad=quad):
        yield f"{_named(design, mount)} cannot face the rear."
    if mount.fitting.pod and not design.is_omni:
        yield f"{_named(design, mount)} is a pod, and only an OmniMech takes pods."
    for code in codes:
        held = {fitting.item for fitting in design.section(code).slots if fitting}
        if placement.bars_lower_arm(design, item, code) and not held.isdisjoint(placement.OPTIONAL_ACTUATORS):
            yield (
                f"An OmniMech's arm that holds the {item.name} cannot have a lower arm or hand actuator. "
                f"Remove them from the {section_name(code, quad=quad).lower()}."
            )
    if item.clan and design.tech_base is TechBase.INNER_SPHERE:
        yield f"{_named(design, mount)} is Clan equipment, so the tech base must be mixed."


def _whole_mech_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    keys = [mount.fitting.item for mount in fitted]
    if sum(map(is_targeting_computer, keys)) > 1:
        yield "It can carry only one targeting computer."
    if sum(map(placement.is_masc, keys)) > 1:
        yield "It can carry only one MASC."
    if not design.is_superheavy and any(slot.number > SHARED_SLOT_OFFSET for m in fitted for slot in m.slots):
        yield "Only a superheavy 'Mech can have two items in one slot."


def _armor_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    keys = [mount.fitting.item for mount in fitted]
    if design.is_patchwork and BuiltIn.ARMOR in keys and not design.patches:
        yield "The types of its patchwork armor are not known. Upload its MTF again, or choose another armor."
    if design.armor == placement.STEALTH:
        taken = Counter(slot.section for slot, fitting in design.fittings() if fitting.item == BuiltIn.ARMOR)
        if taken != placement.stealth_slots(design):
            yield "Stealth armor needs two slots in each side torso and each limb."


def _section(design: MechDesign, mount: Mount) -> str:
    return section_name(mount.slots[0].section, quad=design.is_quad).lower()


def _named(design: MechDesign, mount: Mount) -> str:
    return f"The {mount.item.name} in the {_section(design, mount)}"
