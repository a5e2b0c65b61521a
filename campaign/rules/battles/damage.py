"""Turning a battle report into a unit's new condition (R2, R5)."""

from dataclasses import replace
from itertools import starmap

from campaign.designs.catalogue.munitions import can_hold
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine
from campaign.designs.sheet import Role, Section, Sheet, Slot
from campaign.rules.refusal import Refusal, RefusalCode

_WORSE_STATES = {
    SectionState.PRESENT: set(SectionState),
    SectionState.KEPT: {SectionState.KEPT},
    SectionState.MISSING: {SectionState.MISSING},
    SectionState.DESTROYED: {SectionState.DESTROYED},
}


def after_battle(before: Machine, reported: Condition) -> Condition:
    """`reported` is the sheet as the player marked it: sections, effects, all hit slots and its bins."""
    before = before.reloaded(reported.munitions)
    sheet = before.sheet
    reported = reported.with_hits_from_effects(sheet)
    _require_no_mending(before, Machine(sheet, replace(reported, absent=before.condition.absent)))
    fresh = reported.hits - before.condition.hits
    _require_hittable(before, fresh)
    condition = replace(
        before.condition,
        hits=before.condition.hits | fresh,
        new_hits=before.condition.new_hits | fresh,
        shots_fired=reported.shots_fired,
    ).with_unsized_bins(reported.unsized_bins)
    for effect in sheet.effects:
        condition = condition.with_effect(effect, min(reported.effects.get(effect.key, 0), effect.points))
    for section in sheet.sections:
        condition = condition.with_section(section.code, _settled(sheet, section, reported))
    for section in sheet.sections:
        if condition.section(section.code).state.is_gone and not before.section_state(section).is_gone:
            condition = _lose_contents(sheet, section, condition)
    return condition


def as_corrected(before: Machine, marked: Condition) -> Condition:
    """The GM's sheet, which may mend as well as harm. A hit that has had its roll gets no second one."""
    sheet, was = before.sheet, before.condition
    marked = marked.with_hits_from_effects(sheet)
    condition = replace(marked, new_hits=marked.hits - (was.hits - was.new_hits))
    condition = condition.without(filter(Machine(sheet, marked).is_absent, sheet.components))
    for section in sheet.sections:
        condition = condition.with_section(section.code, settled := _settled(sheet, section, marked))
        if settled.state.is_gone and before.section_state(section).is_gone:
            condition = condition.without(filter(before.is_absent, sheet.components_in(section.code)))
        elif settled.state.is_gone:
            condition = _lose_contents(sheet, section, condition)
    lost_with_torso = (was.lost_with_torso | condition.lost_with_torso) & condition.hits
    return replace(condition, bare=was.bare & condition.absent, lost_with_torso=lost_with_torso)


def require_on_sheet(before: Machine, marked: Condition) -> None:
    """Whatever differs from how the unit stands must be something that could be marked on its sheet."""
    sheet, was = before.sheet, before.condition
    sections = {section.code: section for section in sheet.sections}

    def section_fits(code: str, own: SectionCondition) -> bool:
        whole = sections.get(code)
        return whole is not None and (
            0 <= own.armor_lost <= whole.armor
            and 0 <= own.rear_lost <= (whole.rear or 0)
            and 0 <= own.structure_lost <= whole.structure
        )

    def munition_fits(slot: Slot, key: str) -> bool:
        return slot in sheet.by_slot and can_hold(sheet.by_slot[slot], key)

    def shots_fit() -> bool:
        loaded = before.reloaded(marked.munitions)
        by_slot, fired = (
            loaded.sheet.by_slot,
            marked.shots_fired.items() - loaded.condition.shots_fired.items(),
        )
        return all(slot in by_slot and 0 <= shots <= by_slot[slot].shots for slot, shots in fired)

    if not (
        all(starmap(section_fits, marked.sections.items() - was.sections.items()))
        and all(starmap(munition_fits, marked.munitions.items() - was.munitions.items()))
        and shots_fit()
        and all(lost > 0 for lost in marked.effects.values())
        and all(shots >= 0 for shots in marked.unsized_bins.values())
        and (marked.hits | marked.absent) - (was.hits | was.absent) <= sheet.by_slot.keys()
    ):
        raise Refusal(
            "That damage does not match the unit’s record sheet.", RefusalCode.INVALID_INPUT, "marked"
        )


def sections_that_differ(one: Machine, other: Machine) -> list[Section]:
    def marks(machine: Machine, code: str) -> object:
        condition = machine.condition
        slots = [slot for slot in machine.sheet.by_slot if slot.section == code]
        effects = [machine.points_left(effect) for effect in machine.sheet.effects_in(code)]
        return (
            condition.section(code),
            effects,
            [
                (slot in condition.hits, slot in condition.absent, condition.shots_fired.get(slot, 0))
                for slot in slots
            ],
            [condition.munitions.get(slot) for slot in slots],
        )

    return [each for each in one.sheet.sections if marks(one, each.code) != marks(other, each.code)]


def lapse_rolls(machine: Machine) -> Condition:
    """R2: hits left unrolled when the unit moves or fights count as failed, unless R5 keeps their roll."""
    waiting = filter(machine.keeps_its_roll, machine.sheet.components)
    kept = {slot for component in waiting for slot in component.slots}
    return replace(machine.condition, new_hits=machine.condition.new_hits & kept)


def _settled(sheet: Sheet, section: Section, reported: Condition) -> SectionCondition:
    own = reported.section(section.code)
    if own.state is SectionState.DESTROYED or 0 < section.structure <= own.structure_lost:
        return SectionCondition(SectionState.DESTROYED)
    if own.state is not SectionState.PRESENT and not section.is_limb:
        raise Refusal(f"The {section.name.lower()} cannot be blown off. Mark it destroyed instead.")
    if own.state is SectionState.MISSING:
        return SectionCondition(SectionState.MISSING)
    if section.hangs_from and _settled(sheet, sheet.section(section.hangs_from), reported).state.is_gone:
        return replace(own, state=SectionState.KEPT)
    return own


def _lose_contents(sheet: Sheet, section: Section, condition: Condition) -> Condition:
    for component in sheet.components_in(section.code):
        if not component.is_removable:
            condition = condition.fitted(component)
        elif component.role is Role.ENGINE and not section.is_core:
            slots = {slot for slot in component.slots if slot.section == section.code}
            fresh = slots - condition.hits - condition.absent
            condition = replace(condition, hits=condition.hits | fresh, new_hits=condition.new_hits | fresh)
            condition = replace(condition, lost_with_torso=condition.lost_with_torso | fresh)
        else:
            condition = condition.without([component])
    return condition


def _require_no_mending(before: Machine, after: Machine) -> None:
    for section in before.sheet.sections:
        state = before.section_state(section)
        if after.section_state(section) not in _WORSE_STATES[state]:
            was = "detached" if state is SectionState.KEPT else state
            raise Refusal(
                f"The {section.name.lower()} was already {was} before the battle. "
                "A report cannot change that."
            )
        for what, left in (
            ("armor", Machine.armor_left),
            ("rear armor", Machine.rear_left),
            (section.structure_name, Machine.structure_left),
        ):
            if left(after, section) > left(before, section):
                raise Refusal(
                    f"The {section.name.lower()} started the battle with {left(before, section)} {what}, so "
                    "it cannot have more now."
                )
    for effect in before.sheet.effects:
        if after.points_left(effect) > (points := before.points_left(effect)):
            went_in, worse = effect.shown(points), "more" if effect.counts_up else "less"
            raise Refusal(
                f"The {effect.name.lower()} started the battle with {went_in}. Report that or {worse}."
            )
    for component in before.sheet.components:
        if after.shots_left(component) > before.shots_left(component):
            raise Refusal(
                f"{before.sheet.distinct_name(component)} started the battle with "
                f"{before.shots_left(component)} shots, so it cannot have more now."
            )


def _require_hittable(before: Machine, slots: frozenset[Slot]) -> None:
    for slot in sorted(slots):
        component = before.sheet.by_slot.get(slot)
        if not component or not component.hittable or before.is_absent(component):
            raise Refusal(f"Slot {slot.number} of {slot.section} holds nothing that can take a hit.")
