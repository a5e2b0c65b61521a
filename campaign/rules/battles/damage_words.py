"""What a battle did to a unit, in words."""

from collections.abc import Iterator

from campaign.designs.condition import SectionState
from campaign.designs.machine import Machine
from campaign.designs.sheet import Section
from campaign.rules.words import counted

_LOSSES = {
    SectionState.DESTROYED: "destroyed",
    SectionState.MISSING: "blown off and lost",
    SectionState.KEPT: "detached, but recovered",
}


def describe_damage(before: Machine, after: Machine) -> dict[str, str]:
    """By the name of each section that has changed."""
    words = {section.name: "; ".join(_changes(before, after, section)) for section in before.sheet.sections}
    return {name: changes for name, changes in words.items() if changes}


def _changes(before: Machine, after: Machine, section: Section) -> Iterator[str]:
    state = after.section_state(section)
    if state is not before.section_state(section):
        yield "lost" if section.is_troops else _LOSSES[state]
    fresh = {slot for slot in after.condition.hits - before.condition.hits if slot.section == section.code}
    if not state.is_gone:
        yield from _points_lost(before, after, section)
    for component in before.sheet.components_in(section.code):
        name = before.sheet.distinct_name(component)
        if not component.effects and (hits := len(fresh.intersection(component.slots))):
            yield f"{counted(hits, 'hit')} on {name}"
        if not state.is_gone and before.shots_left(component) != after.shots_left(component):
            yield f"{name}: {_from_to(before.shots_left(component), after.shots_left(component))} shots"
        shots = after.condition.unsized_bins.get(component.slot)
        if shots is not None and shots != before.condition.unsized_bins.get(component.slot):
            yield f"{name} has {counted(shots, 'shot')} left"


def _points_lost(before: Machine, after: Machine, section: Section) -> list[str]:
    layers = {
        "armor": Machine.armor_left,
        "rear armor": Machine.rear_left,
        section.structure_name: Machine.structure_left,
    }
    points = {name: (left(before, section), left(after, section)) for name, left in layers.items()}
    for effect in before.sheet.effects_in(section.code):
        points[effect.name.lower()] = (
            effect.shown(before.points_left(effect)),
            effect.shown(after.points_left(effect)),
        )
    return [f"{name} {_from_to(old, new)}" for name, (old, new) in points.items() if old != new]


def _from_to(old: int, new: int) -> str:
    return f"{old}\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}{new}"
