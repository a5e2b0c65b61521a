"""The construction rules: what a design weighs, and whether it may be built."""

from collections import Counter
from collections.abc import Collection, Iterator
from fractions import Fraction

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals, Equipment, catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech import placement
from campaign.designs.mech.anatomy import (
    ARM_ACTUATORS,
    ARMS,
    LEG_ACTUATORS,
    BuiltIn,
    armor_limit,
    is_leg,
    section_name,
    slot_count,
)
from campaign.designs.mech.chassis_rules import chassis_problems
from campaign.designs.mech.combination_rules import combination_problems
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.fitting_rules import fitting_problems, slots_needed
from campaign.designs.mech.frame import Frame, frame_of
from campaign.designs.mech.mounts import Mount, mounts, slotless
from campaign.designs.sheet import Role
from campaign.designs.tonnage import format_tons, up_to_half_ton

_LOOSE_ROLES = (Role.WEAPON, Role.AMMO, Role.EQUIPMENT, Role.JUMP_JET)


def weight(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> Fraction:
    """Tons used. What is unknown and not appraised weighs nothing, so the figure is then a lower bound."""
    frame = frame_of(design, appraisals)
    return _weight(frame, mounts(frame))


def tons_left(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> Fraction:
    """Below zero if it is overweight."""
    return design.tons - weight(design, appraisals)


def slots_left(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> int:
    """Unused slots, less those wanted by whatever has no place yet. Below zero if it is short of slots."""
    frame = frame_of(design, appraisals)
    fitted = mounts(frame)
    taken = Counter(fitting.item for _, fitting in design.fittings())
    sinks = sum(placement.heat_sinks_in(mount.item) for mount in fitted)
    lacking = [
        *(count - taken[filler] for filler, count in placement.filler_slots(design).items()),
        *(slots_needed(mount, design) - len(mount.slots) for mount in fitted),
        (placement.heat_sinks_outside(design) - sinks) * design.slots_for(frame.heat_sink.slots),
    ]
    return sum(free_slots(design).values()) - sum(max(count, 0) for count in lacking)


def free_slots(design: MechDesign) -> dict[str, int]:
    """Unused slots, by section code."""
    return {
        section.code: slot_count(section.code, quad=design.is_quad) - sum(map(bool, section.slots))
        for section in design.sections
    }


def problems(design: MechDesign, appraisals: Appraisals = NO_APPRAISALS) -> list[str]:
    """Each rule the design is seen to break, as a sentence. Empty if it is legal."""
    frame = frame_of(design, appraisals)
    fitted = mounts(frame)
    system_slots = list(_system_slot_problems(design))
    found = [
        *_weight_problems(frame, fitted),
        *_engine_problems(design),
        *_section_problems(design),
        *(system_slots or _system_place_problems(design)),
        *fitting_problems(design, fitted),
        *combination_problems(design, fitted),
        *chassis_problems(design, fitted),
        *_heat_sink_problems(frame, fitted),
        *_jump_problems(design, fitted),
    ]
    return list(dict.fromkeys(found))


def cautions(design: MechDesign) -> list[str]:
    """What is legal, but probably not meant."""
    carried = dict.fromkeys(fitting.item for _, fitting in design.fittings())
    items = [catalogue()[key] for key in carried if key in catalogue()]
    loaded = {item.calibre for item in items if item.munition}
    fired = {item.calibre for item in items if item.needs_ammunition}
    hungry = [item for item in items if item.needs_ammunition and item.calibre not in loaded]
    idle = [item for item in items if item.munition and item.calibre not in fired]
    return [
        *(f"The {item.full_name} has no ammunition." for item in hungry),
        *(f"It has no weapon that fires the {item.full_name}." for item in idle),
    ]


def _weight(frame: Frame, fitted: list[Mount]) -> Fraction:
    design = frame.design
    items = [frame.structure, frame.myomer, frame.engine, frame.gyro, frame.cockpit, *slotless(frame)]
    items += [mount.item for mount in fitted if mount.item.role in _LOOSE_ROLES]
    items += [frame.component_armor(mount.item, mount.armored) for mount in fitted if mount.armored]
    heat_sinks = max(design.heat_sinks - placement.free_heat_sinks(design), 0) * frame.heat_sink.tons
    amplifiers, armor = _power_amplifier_tons(design, fitted), frame.armor_tons or 0
    return sum((item.tons for item in items), heat_sinks + amplifiers + armor + frame.conversion_tons)


def _power_amplifier_tons(design: MechDesign, fitted: list[Mount]) -> Fraction:
    if not placement.lacks_reactor(design):
        return Fraction(0)
    powered = (mount.item for mount in fitted if mount.item.traits & {Trait.POWERED, Trait.CAPACITOR})
    return up_to_half_ton(sum((item.tons for item in powered), Fraction(0)) / 10)


def _weight_problems(frame: Frame, fitted: list[Mount]) -> Iterator[str]:
    used, limit = _weight(frame, fitted), frame.design.tons
    if used > limit:
        over = format_tons(used - limit)
        yield f"It weighs {format_tons(used)}, which is {over} over its limit of {limit} t."


def _engine_problems(design: MechDesign) -> Iterator[str]:
    rating = design.engine_rating
    if systems.engine_type(design.engine) is None:
        return
    if design.engine == "fission" and design.clan_chassis:
        yield "A Clan chassis cannot take a fission engine."
    if rating > systems.TOP_RATING and design.engine in ("compact", "fuel-cell", "fission"):
        yield f"The engine is rated {rating}, but the maximum is {systems.TOP_RATING}."
    if rating % design.tons and not design.is_primitive:
        yield f"The engine is rated {rating}, which is not a multiple of the 'Mech's {design.tons} t."


def _section_problems(design: MechDesign) -> Iterator[str]:
    quad, free = design.is_quad, free_slots(design)
    for section in design.sections:
        code, name = section.code, section_name(section.code, quad=quad).lower()
        if free[code] < 0:
            count = slot_count(code, quad=quad)
            yield f"The {name} needs {count - free[code]} slots, but has only {count}."
        points, limit = section.armor + (section.rear_armor or 0), armor_limit(code, design.tons, quad=quad)
        if points > limit:
            yield f"The {name} has {points} points of armor, but the maximum is {limit}."
        items = Counter(fitting.item for fitting in section.slots if fitting)
        for actuator in _required_actuators(code, items, quad=quad):
            if actuator not in items:
                yield f"The {name} is missing its {actuator.label.lower()}."
        own = LEG_ACTUATORS if is_leg(code, quad=quad) else ARM_ACTUATORS if code in ARMS else ()
        for actuator in (*ARM_ACTUATORS, *LEG_ACTUATORS):
            if items[actuator] > (actuator in own):
                yield f"The {name} has one {actuator.label.lower()} too many."


def _required_actuators(code: str, items: Collection[str], *, quad: bool) -> tuple[BuiltIn, ...]:
    if is_leg(code, quad=quad):
        return LEG_ACTUATORS
    if code in ARMS:
        # The lower arm is optional, unless there is a hand on the end of it.
        return ARM_ACTUATORS if BuiltIn.HAND in items else ARM_ACTUATORS[:2]
    return ()


def _system_slot_problems(design: MechDesign) -> Iterator[str]:
    taken = Counter(fitting.item for _, fitting in design.fittings())
    kinds = {
        BuiltIn.GYRO: systems.GYROS.get(design.gyro),
        BuiltIn.COCKPIT: systems.COCKPITS.get(design.cockpit),
    }
    needed = {system: kind.slots for system, kind in kinds.items() if kind} | placement.filler_slots(design)
    if engine := placement.engine_slots(design):
        needed[BuiltIn.ENGINE] = engine[0] + 2 * engine[1]
    for system, count in needed.items():
        if taken[system] != count:
            yield f"The {system.label.lower()} fills {taken[system]} of the slots, but should fill {count}."
    for system in (BuiltIn.SENSORS, BuiltIn.LIFE_SUPPORT):
        if not taken[system]:
            yield f"It has no {system.label.lower()}."


def _system_place_problems(design: MechDesign) -> Iterator[str]:
    engine, gyro = placement.engine_slots(design), systems.GYROS.get(design.gyro)
    if design.gyro == "none" and design.cockpit in systems.COCKPITS.keys() - {"interface"}:
        yield "It has no gyro."
    if systems.FULL_HEAD_EJECTION in design.extras and design.cockpit in ("torso-mounted", "command-console"):
        yield "Its full head ejection system needs a standard or small cockpit."
    plans = {"cockpit, sensors and life support": placement.COCKPIT_SLOTS.get(design.cockpit, {})}
    if engine and gyro:
        plans["engine and gyro"] = placement.drive_slots(*engine, gyro.slots)
    taken = Counter((slot.section, fitting.item) for slot, fitting in design.fittings())
    for name, plan in plans.items():
        if not Counter((code, item) for code, items in plan.items() for item in items) <= taken:
            yield f"The {name} are not in their usual slots."


def _heat_sink_problems(frame: Frame, fitted: list[Mount]) -> Iterator[str]:
    design = frame.design
    if design.heat_sink_type not in systems.HEAT_SINKS:
        return
    if design.heat_sinks < (least := placement.free_heat_sinks(design)):
        yield (
            f"It has {design.heat_sinks} heat sinks, but needs at least the {least} that come with its "
            "engine."
        )
    sinks = [mount.item for mount in fitted if mount.item.role is Role.HEAT_SINK]
    if not all(_go_together(sink, frame.heat_sink) for sink in sinks):
        yield f"Its heat sinks must all be of one type: {frame.heat_sink.full_name}."
    outside = placement.heat_sinks_outside(design)
    # An OmniMech may keep fewer in its engine than would fit.
    # Nor do prototype ones go into it.
    has_prototypes = any(Trait.PROTOTYPE_SINK in sink.traits for sink in sinks)
    most = design.heat_sinks if design.is_omni or has_prototypes else outside
    placed = sum(map(placement.heat_sinks_in, sinks))
    if not outside <= placed <= most:
        yield (
            f"{outside} of its {design.heat_sinks} heat sinks need critical slots, but {placed} have been "
            "placed."
        )


def _go_together(sink: Equipment, own: Equipment) -> bool:
    both_compact = Trait.COMPACT_SINK in sink.traits & own.traits
    return sink.key == own.key or both_compact or Trait.PROTOTYPE_SINK in sink.traits


def _jump_problems(design: MechDesign, fitted: list[Mount]) -> Iterator[str]:
    jets = [mount.item for mount in fitted if mount.item.role is Role.JUMP_JET]
    if len({jet.key for jet in jets}) > 1:
        yield "It mixes standard and improved jump jets."
    are_improved = any(jet.traits & {Trait.IMPROVED_JET, Trait.PROTOTYPE_IMPROVED_JET} for jet in jets)
    pace, limit = ("running", design.run_mp) if are_improved else ("walking", design.walk_mp)
    if len(jets) > limit:
        yield f"It has {len(jets)} jump jets, but can have at most {limit}, which is its {pace} MP."
    if jets and placement.lacks_reactor(design):
        yield "Jump jets need a fusion or fission engine."
    if design.jump_mp > len(jets) and not any(map(_may_add_jump_mp, fitted)):
        yield f"Its jump MP is listed as {design.jump_mp}, but its jump jets give {len(jets)}."


def _may_add_jump_mp(mount: Mount) -> bool:
    is_unknown = not mount.item.listing and not mount.fitting.is_built_in
    return is_unknown or bool(mount.item.traits & {Trait.PARTIAL_WING, Trait.JUMP_BOOSTER, Trait.UMU})
