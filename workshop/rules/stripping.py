"""R5: a unit's intact parts can go into the stores. Only what could be fitted again as new comes out."""

from collections import Counter
from collections.abc import Collection

from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Part, Slot
from campaign.rules.refusal import Refusal


def fitted_parts(machine: Machine) -> list[Component]:
    """Joints, filler and what troops carry belong to their section, and are never parts."""
    return [
        component
        for component in machine.sheet.components
        if component.is_removable and not machine.is_absent(component)
    ]


def why_not_strippable(machine: Machine, component: Component) -> str | None:
    if machine.hits_on(component):
        return "it has a critical hit"
    if not machine.is_as_new(component):
        return "the bin is not full"
    if component.half_ton and not any(
        other is not component
        and other.half_ton
        and other.part == component.part
        and machine.is_as_new(other)
        for other in machine.sheet.components
    ):
        return "half-ton bins must be full and stripped in pairs"
    return None


def strip(machine: Machine, slots: Collection[Slot]) -> tuple[Condition, Counter[Part]]:
    """The unit without the components at these slots, and the parts they make."""
    chosen = [component for component in fitted_parts(machine) if component.slot in slots]
    if len(chosen) != len(set(slots)):
        raise Refusal("Something you ticked is not one of the parts on this unit now. Check the list again.")
    if not chosen:
        raise Refusal("Tick at least one part to strip.")
    for component in chosen:
        if reason := why_not_strippable(machine, component):
            raise Refusal(f"{component.name} cannot be stripped: {reason}.")
    parts = Counter(component.part for component in chosen if not component.half_ton)
    for part, halves in Counter(component.part for component in chosen if component.half_ton).items():
        if halves % 2:
            raise Refusal(f"The stores keep whole tons. Strip half-ton bins of {part.name} in pairs.")
        parts[part] += halves // 2
    return machine.condition.without(chosen), parts
