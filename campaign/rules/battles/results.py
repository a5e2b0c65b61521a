"""From what a result file says of a unit to the marks on its sheet (K3)."""

from dataclasses import replace

from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.machine import Machine
from campaign.designs.mul import Entity, condition_of
from campaign.designs.mul.slots import breached_slots, placed_slots, without_misfits
from campaign.designs.sheet import Role, Sheet, Slot
from campaign.rules.battles.damage import after_battle


def marks_from(entity: Entity, before: Machine, temporary: frozenset[Slot] = frozenset()) -> Condition:
    """A file adds to the damage that the unit went in with, and mends none of it."""
    entity = without_misfits(entity, before.sheet)
    said, before = _read(entity, before)
    marks = before.condition
    for section in filter(before.is_attached, before.sheet.sections):
        old, new = marks.section(section.code), said.section(section.code)
        worst = SectionCondition(
            new.state,
            armor_lost=max(old.armor_lost, new.armor_lost),
            rear_lost=max(old.rear_lost, new.rear_lost),
            structure_lost=max(old.structure_lost, new.structure_lost),
        )
        marks = marks.with_section(section.code, worst)
    for placed in placed_slots(entity, before.sheet):
        slot, component = placed.slot, placed.component
        if slot in temporary or before.is_absent(component):
            continue  # We marked it ourselves, to put it out of the game.
        was_out = before.hits_on(component) or not temporary.isdisjoint(component.slots)
        if placed.is_critical_hit and (placed.listed.is_hit or not was_out):
            marks = replace(marks, hits=marks.hits | (before.sheet.struck_with(slot) - marks.absent))
        if said.shots_fired.get(slot, 0) > marks.shots_fired.get(slot, 0):
            marks = marks.with_shots_fired(slot, said.shots_fired[slot])
        if slot in said.unsized_bins:
            marks = marks.with_unsized_bins({slot: said.unsized_bins[slot]})
    marks = _with_effects(marks, entity, before, temporary)
    breached = breached_slots(entity, before.sheet) - temporary - before.condition.absent
    return replace(marks, hits=marks.hits | breached)


def as_left(entity: Entity, sheet: Sheet) -> Machine:
    """A unit that we know only from the file, as its game left it."""
    new = Machine(sheet)
    return Machine(sheet, after_battle(new, marks_from(entity, new)))


def _with_effects(marks: Condition, entity: Entity, before: Machine, temporary: frozenset[Slot]) -> Condition:
    from_kinks = before.sheet.effects_of_hits(temporary)
    for effect in filter(before.points_left, before.sheet.effects):
        lost = min(entity.effects.get(effect.key, 0) - from_kinks.count(effect.key), effect.points)
        marks = marks.with_effect(effect, max(lost, marks.effects.get(effect.key, 0)))
    return marks


def _read(entity: Entity, before: Machine) -> tuple[Condition, Machine]:
    """What the file says, and the unit as it began the game: with the munitions that the file shows (R7)."""
    out_of_use = {component.slot for component in before.sheet.components if not before.is_usable(component)}
    said = condition_of(entity, before.sheet, out_of_use=out_of_use)
    return said, before.reloaded(said.munitions)


def understates(entity: Entity, before: Machine) -> bool:
    """Whether the file lacks damage that the unit went in with, as if it had been played fresh."""
    entity = without_misfits(entity, before.sheet)
    condition, before = _read(entity, before)
    said = Machine(before.sheet, condition)
    unrecorded = {each.slot for each in placed_slots(entity, before.sheet) if each.holds_another_munition}
    standing = {section.code: section for section in before.sheet.sections if said.is_attached(section)}
    # A file does not always show that a turret is locked.
    drives = {component.slot for component in before.sheet.components if component.role is Role.DRIVE}
    points = (Machine.armor_left, Machine.rear_left, Machine.structure_left)
    return (
        any(left(said, section) > left(before, section) for section in standing.values() for left in points)
        or any(slot.section in standing for slot in before.condition.hits - said.condition.hits - drives)
        or any(said.points_left(effect) > before.points_left(effect) for effect in before.sheet.effects)
        or any(
            component.slot.section in standing and said.shots_left(component) > before.shots_left(component)
            for component in before.sheet.components
            if component.slot not in unrecorded and not component.shares  # Nor a slot's second bin.
        )
    )


def wear(entity: Entity) -> tuple[int, ...]:
    """Orders two accounts of one unit. Damage only grows during a game, so the later is the greater."""
    places = entity.locations.values()
    slots = [listed for place in places for listed in place.slots]
    points = [p for place in places for p in (place.armor, place.rear, place.structure) if p is not None]
    return (
        not entity.problem,
        sum(place.is_destroyed for place in places),
        sum(place.is_blown_off for place in places),
        sum(place.is_breached for place in places),
        sum(listed.is_hit or listed.is_destroyed for listed in slots),
        sum(entity.effects.values()),
        len(points),
        -sum(points),
        -sum(listed.shots or 0 for listed in slots),
        entity.crew.hits,
        entity.crew.has_ejected,
    )
