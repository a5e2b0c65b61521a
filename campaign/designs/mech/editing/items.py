"""Adding, removing, swapping, moving and turning equipment.

An item on a design is named by any of its slots. A place is a section's code, such as "RA", or two codes,
such as "RA+RT", for a weapon that fills the first section and goes on into the second.
"""

from collections.abc import Iterable
from dataclasses import replace

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import (
    CARGO,
    NO_APPRAISALS,
    Appraisals,
    Equipment,
    catalogue,
    is_targeting_computer,
)
from campaign.designs.catalogue.traits import Trait
from campaign.designs.errors import EditRefused
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import ARM_ACTUATORS, ARMS, BuiltIn, section_name
from campaign.designs.mech.design import Fitting, MechDesign
from campaign.designs.mech.editing.frame import require_heat_sink_count
from campaign.designs.mech.editing.layout import SlotLayout
from campaign.designs.mech.frame import Frame
from campaign.designs.mech.mounts import Mount, mounts
from campaign.designs.mech.sizing import sized, targeting_computer, targeting_computer_tons
from campaign.designs.sheet import Role, Slot

SPLIT = "+"
_MOST_JUMP_JETS = 30  # The most that an MTF may give.


def add(design: MechDesign, key: str, place: str) -> MechDesign:
    """On an OmniMech the item goes in as a pod. A hand brings its lower arm with it."""
    layout = SlotLayout(design)
    _fit_new(layout, key, _codes(design, place), pod=design.is_omni)
    return _finish(layout, design)


def add_all(design: MechDesign, keys: Iterable[str], place: str) -> MechDesign:
    """Of a place that is two sections, only a weapon that can be split uses the second.

    Such a weapon goes in last, since it takes all the room that is left in the first.
    """
    first = _codes(design, place)[0]
    for key in sorted(keys, key=lambda key: placement.may_split(item_on(design, key))):
        design = add(design, key, place if placement.may_split(item_on(design, key)) else first)
    return design


def remove(design: MechDesign, slot: Slot, appraisals: Appraisals = NO_APPRAISALS) -> MechDesign:
    """A lower arm takes its hand with it."""
    mount = _mount_at(design, slot, appraisals, actuators=True)
    layout = _without(design, mount)
    if mount.fitting.item == BuiltIn.LOWER_ARM:
        layout.drop(BuiltIn.HAND, slot.section, 1)
    return _finish(layout, design)


def swap(design: MechDesign, slot: Slot, key: str, appraisals: Appraisals = NO_APPRAISALS) -> MechDesign:
    """The new item takes the old one's place, and its facing and pod mount where it can."""
    mount = _mount_at(design, slot, appraisals)
    if key == mount.fitting.item:
        return design
    layout, item, codes = _without(design, mount), item_on(design, key), mount.sections[::-1]
    if len(codes) > 1 and (not placement.may_split(item) or item.slots <= layout.room(slot.section, key)):
        codes = (slot.section,)
    rear = mount.fitting.rear and item.role is Role.WEAPON
    rear = rear and placement.may_face_rear(item, codes, quad=design.is_quad)
    at = mount.slots[0].number - 1 if mount.sections == codes and slot.section != "HD" else None
    _fit_new(layout, key, codes, pod=mount.fitting.pod, rear=rear, at=at)
    return _finish(layout, design)


def move(design: MechDesign, slot: Slot, place: str, appraisals: Appraisals = NO_APPRAISALS) -> MechDesign:
    return _finish(laid_out_at(design, _mount_at(design, slot, appraisals), place), design)


def laid_out_at(design: MechDesign, mount: Mount, place: str) -> SlotLayout:
    """The part of a move that can be refused, which is quick enough to try for every place."""
    codes = _codes(design, place)
    if not may_move(mount):
        raise EditRefused(
            f"The editor cannot check where the {mount.item.name} may go. Upload an MTF instead."
        )
    layout = SlotLayout(design, without=mount.slots)
    rear = mount.fitting.rear and placement.may_face_rear(mount.item, codes, quad=design.is_quad)
    item = replace(mount.item, slots=len(mount.slots))
    _fit(layout, item, replace(mount.fitting, rear=rear), codes)
    return layout


def turn(design: MechDesign, slot: Slot, appraisals: Appraisals = NO_APPRAISALS) -> MechDesign:
    """From front to rear, or back."""
    mount = _mount_at(design, slot, appraisals)
    if not mount.fitting.rear and not may_turn(design, mount):
        raise EditRefused("Only a ranged weapon in the head, a torso or a leg can face the rear.")
    return _remarked(design, mount, replace(mount.fitting, rear=not mount.fitting.rear))


def set_pod(
    design: MechDesign, slot: Slot, *, pod: bool, appraisals: Appraisals = NO_APPRAISALS
) -> MechDesign:
    mount = _mount_at(design, slot, appraisals)
    if pod and not (design.is_omni and placement.may_be_pod(mount.fitting.item)):
        raise EditRefused("Only an OmniMech takes pods, and its MASC is always fixed.")
    return _still_marked(_remarked(design, mount, replace(mount.fitting, pod=pod)), design)


def side_effects(before: MechDesign, after: MechDesign) -> list[str]:
    """What an edit did that the player did not ask for, as sentences."""
    told = []
    for code in ARMS:
        held = [fitting.item for fitting in before.section(code).slots if fitting]
        lost = [actuator.label.lower() for actuator in placement.OPTIONAL_ACTUATORS if actuator in held]
        weapon = _weapon_barring_lower_arm(after, code)
        if lost and weapon and not _weapon_barring_lower_arm(before, code):
            told.append(
                f"The {section_name(code, quad=False).lower()} has lost its {' and '.join(lost)}, "
                f"because an OmniMech's arm that holds the {weapon.name} cannot have a lower arm or hand "
                "actuator."
            )
    return told


def _weapon_barring_lower_arm(design: MechDesign, code: str) -> Equipment | None:
    held = (catalogue().get(fitting.item) for fitting in design.section(code).slots if fitting)
    return next((item for item in held if item and placement.bars_lower_arm(design, item, code)), None)


def may_move(mount: Mount) -> bool:
    """What is sized for its place, or spread over the 'Mech, stays where its file put it."""
    item = mount.item
    is_tied = Trait.BUILDABLE not in item.traits and (bool(item.formula) or Trait.SPREADABLE in item.traits)
    return not mount.fitting.is_built_in and not is_tied


def may_turn(design: MechDesign, mount: Mount) -> bool:
    aimed = mount.item.role is Role.WEAPON or not mount.item.spellings
    return aimed and placement.may_face_rear(mount.item, mount.sections, quad=design.is_quad)


def item_on(design: MechDesign, key: str) -> Equipment:
    """The item with the weight, size and price that it would have on this design."""
    if key in placement.OPTIONAL_ACTUATORS:
        return Frame(design, NO_APPRAISALS).built_in(BuiltIn(key))
    item = catalogue().get(key)
    if item is None or Trait.BUILDABLE not in item.traits:
        raise EditRefused("That is not on the equipment list. Choose an item from the list.")
    if is_targeting_computer(key):
        return targeting_computer(item, design, targeting_computer_tons(item, design))
    return sized(item, Fitting(key), design)


def _codes(design: MechDesign, place: str) -> tuple[str, ...]:
    codes = tuple(place.split(SPLIT))
    if not set(codes) <= set(design.section_codes):
        raise EditRefused("Choose one of the 'Mech's sections.")
    return codes


def _mount_at(design: MechDesign, slot: Slot, appraisals: Appraisals, *, actuators: bool = False) -> Mount:
    mount = next((mount for mount in mounts(Frame(design, appraisals)) if slot in mount.slots), None)
    if mount is None:
        raise EditRefused("That slot is empty. Choose one that holds equipment.")
    if mount.fitting.item in placement.OPTIONAL_ACTUATORS:
        if not actuators:
            raise EditRefused(f"A {mount.item.name.lower()} can only be added or removed.")
    elif mount.fitting.is_built_in:
        raise EditRefused(
            f"{mount.item.name} is part of the 'Mech itself. Choose a weapon, ammunition or other equipment."
        )
    return mount


def _without(design: MechDesign, mount: Mount) -> SlotLayout:
    layout = SlotLayout(design, without=mount.slots)
    if mount.item.role is Role.HEAT_SINK:
        layout.design = replace(design, heat_sinks=design.heat_sinks - placement.heat_sinks_in(mount.item))
        require_heat_sink_count(layout.design)
    return layout


def _remarked(design: MechDesign, mount: Mount, fitting: Fitting) -> MechDesign:
    marked = (
        s.refilled(lambda slot, held: fitting if slot in mount.slots else held) for s in design.sections
    )
    return replace(design, sections=tuple(section for section, _ in marked))


def _fit_new(
    layout: SlotLayout,
    key: str,
    codes: tuple[str, ...],
    *,
    pod: bool,
    rear: bool = False,
    at: int | None = None,
) -> None:
    design = layout.design
    item = item_on(design, key)
    if key in placement.OPTIONAL_ACTUATORS:
        _require_allowed(design, key, item, codes)
        return _fit_actuator(layout, BuiltIn(key), codes[0])
    for is_one in (is_targeting_computer, placement.is_masc):
        if is_one(key) and any(is_one(fitting.item) for held in layout.slots.values() for fitting in held):
            raise EditRefused(f"A 'Mech carries one {item.name} at most. Move or swap the one it has.")
    if item.role is Role.JUMP_JET and design.jump_mp >= _MOST_JUMP_JETS:
        raise EditRefused(f"It already has too many jump jets. It can use at most {design.walk_mp}.")
    if item.role is Role.HEAT_SINK:
        if key != systems.HEAT_SINKS.get(design.heat_sink_type) or not layout.places_heat_sinks:
            raise EditRefused("Its heat sinks must all be of one type. Change the type for the whole 'Mech.")
        layout.design = replace(design, heat_sinks=design.heat_sinks + 1)
        require_heat_sink_count(layout.design)
        if not design.is_omni and not placement.heat_sinks_outside(layout.design):
            return None  # There is room for it in the engine.
    size = item.tons if key == CARGO else None
    fitting = Fitting(key, rear=rear, pod=pod and placement.may_be_pod(key), size=size)
    return _fit(layout, item, fitting, codes, at)


def _fit_actuator(layout: SlotLayout, actuator: BuiltIn, code: str) -> None:
    if weapon := _weapon_barring_lower_arm(layout.design, code):
        raise EditRefused(
            f"An OmniMech's arm that holds the {weapon.name} cannot have a {actuator.label.lower()}. "
            "Move or remove the weapon first."
        )
    if layout.count(actuator, [code]):
        raise EditRefused(f"That arm already has its {actuator.label.lower()}.")
    for index, needed in enumerate(ARM_ACTUATORS[: ARM_ACTUATORS.index(actuator) + 1]):
        if not layout.count(needed, [code]):
            layout.install({code: [needed]}, name=needed.label.lower(), below=ARM_ACTUATORS[:index])


def _require_allowed(design: MechDesign, key: str, item: Equipment, codes: tuple[str, ...]) -> None:
    allowed, where = placement.allowed_sections(key, item, design)
    if not set(codes) <= set(allowed):
        raise EditRefused(f"The {item.name} must go in {where}.")
    if len(codes) > 1 and not (placement.may_split(item) and placement.may_span(codes)):
        raise EditRefused(
            "Only a weapon of eight slots or more can be split, between a side torso and its arm or the "
            "centre torso. Choose one section."
        )


def _fit(
    layout: SlotLayout, item: Equipment, fitting: Fitting, codes: tuple[str, ...], at: int | None = None
) -> None:
    _require_allowed(layout.design, fitting.item, item, codes)
    for code in codes:
        if placement.bars_lower_arm(layout.design, item, code):
            for actuator in placement.OPTIONAL_ACTUATORS:
                at = at and at - layout.count(actuator, [code])
                layout.drop(actuator, code, 1)
    first, *second = codes
    share = min(item.slots, layout.room(first, fitting.item)) if second else item.slots
    # Slots do not say which weapon they belong to, so pieces of two like weapons must not meet.
    if share < item.slots and (not share or any(layout.count(fitting.item, [code]) for code in codes)):
        where = " and ".join(section_name(code, quad=layout.design.is_quad).lower() for code in codes)
        raise EditRefused(f"The {item.name} does not fit across the {where}. Choose another place.")
    layout.put(first, [fitting] * share, name=item.name, at=at)
    for code in second:
        layout.put(code, [fitting] * (item.slots - share), name=f"rest of the {item.name}")


def _still_marked(design: MechDesign, before: MechDesign) -> MechDesign:
    has_pods = any(fitting.pod for _, fitting in design.fittings())
    return replace(design, all_pods_removed=before.marks_pods and not has_pods)


def _finish(layout: SlotLayout, before: MechDesign) -> MechDesign:
    """Finish the edit, and make the targeting computer fit the weapons, as far as its section has room."""
    design = _still_marked(layout.finish(), before)
    if not any(is_targeting_computer(fitting.item) for held in layout.slots.values() for fitting in held):
        return design
    fitted = mounts(Frame(design, NO_APPRAISALS))
    computer = next(mount for mount in fitted if is_targeting_computer(mount.fitting.item))
    key, top, size = computer.fitting.item, computer.slots[0], len(computer.slots)
    needed = item_on(design, key).slots
    # One that is larger than it has to be stays so until its weapons change, or if we cannot tell them all.
    if needed == item_on(before, key).slots or any(mount.item.unknown for mount in fitted):
        needed = max(needed, size)
    layout = SlotLayout(design)
    layout.drop(key, top.section, size - needed)
    more = min(needed - size, layout.room(top.section))
    at = [fitting.item for fitting in layout.slots[top.section]].index(key) if more > 0 else None
    layout.put(top.section, [computer.fitting] * more, name=computer.item.name, at=at)
    return layout.finish()
