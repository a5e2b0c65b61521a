"""A machine laid out for reading, section by section."""

from dataclasses import dataclass

from campaign.designs.condition import SectionState
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Effect, Role, Section, Slot
from campaign.rules.words import listed

LOSSES = {
    SectionState.PRESENT: "",
    SectionState.DESTROYED: "Destroyed",
    SectionState.MISSING: "Missing",
    SectionState.KEPT: "Detached, but recovered",
}
# Only the slots that were hit are struck through for these, and not the whole component.
WORKS_ON_AFTER_A_HIT = (Role.ENGINE, Role.GYRO, Role.SENSORS, Role.FILLER)


@dataclass(frozen=True)
class ComponentRow:
    component: Component
    slots: str
    is_usable: bool
    fault: str
    shots: str


@dataclass(frozen=True)
class SectionCard:
    section: Section
    loss: str
    armor: int
    rear: int
    structure: int
    effects: list[tuple[Effect, int]]  # Each with the figure that players go by.
    rows: list[ComponentRow]


def loss_of(machine: Machine, section: Section) -> str:
    """Empty while it is on the unit."""
    loss = LOSSES[machine.section_state(section)]
    return "Lost" if loss and section.is_troops else loss


def section_cards(machine: Machine, *, out_for_the_game: frozenset[Slot] = frozenset()) -> list[SectionCard]:
    return [
        SectionCard(
            section,
            loss_of(machine, section),
            machine.armor_left(section),
            machine.rear_left(section),
            machine.structure_left(section),
            [
                (each, each.shown(machine.points_left(each)))
                for each in machine.sheet.effects_in(section.code)
            ],
            _rows(machine, section, out_for_the_game),
        )
        for section in machine.sheet.sections
    ]


def _rows(machine: Machine, section: Section, out_for_the_game: frozenset[Slot]) -> list[ComponentRow]:
    """A component is one row for each run of slots, as the engine is on either side of the gyro."""
    runs: list[tuple[Component, list[Slot]]] = []
    for slot, component in sorted(machine.sheet.by_slot.items(), key=_place):
        if slot.section != section.code:
            continue
        if runs and runs[-1][0] is component:
            runs[-1][1].append(slot)
        else:
            runs.append((component, [slot]))
    return [
        ComponentRow(
            component,
            _numbers([component.shares] if component.shares else run)
            if machine.sheet.has_numbered_slots
            else "",
            _works(machine, component, run, out_for_the_game),
            _fault(machine, component, run, out_for_the_game),
            shots_in(machine, component),
        )
        for component, run in runs
    ]


def _place(held: tuple[Slot, Component]) -> tuple[Slot, Slot]:
    """The second item in a slot comes straight after the first."""
    slot, component = held
    return component.shares or slot, slot


def _numbers(run: list[Slot]) -> str:
    return "–".join(str(slot.number) for slot in sorted({run[0], run[-1]}))


def _works(
    machine: Machine, component: Component, run: list[Slot], out_for_the_game: frozenset[Slot]
) -> bool:
    if component.effects:  # Those say how well.
        return not machine.is_absent(component)
    if component.role not in WORKS_ON_AFTER_A_HIT:
        return machine.is_usable(component) and out_for_the_game.isdisjoint(component.slots)
    is_there = machine.is_attached(machine.sheet.section(run[0].section)) and not machine.is_absent(component)
    return is_there and (machine.condition.hits | out_for_the_game).isdisjoint(run)


def shots_in(machine: Machine, component: Component) -> str:
    """“7/10”, or “7 left” where its full load is not known. Empty for what holds no ammunition."""
    if (left := machine.condition.unsized_bins.get(component.slot)) is not None:
        return f"{left} left"
    return f"{machine.shots_left(component)}/{component.shots}" if component.shots else ""


def _fault(machine: Machine, component: Component, run: list[Slot], out_for_the_game: frozenset[Slot]) -> str:
    """What is wrong in this run of the component's slots. Its other runs have rows of their own."""
    if machine.condition.section(run[0].section).state.is_gone:
        return ""
    if machine.is_absent(component):
        return "not armed" if machine.is_bare(component) else "not fitted"
    faults = []
    if hits := [slot for slot in run if slot in machine.condition.hits]:
        faults.append(_hit(machine, hits) + ("" if machine.may_roll_for(component) else ", must be replaced"))
    if kinks := [slot for slot in run if slot in out_for_the_game]:
        faults.append(f"{_hit(machine, kinks)}, this game only")
    return "; ".join(faults)


def _hit(machine: Machine, slots: list[Slot]) -> str:
    if not machine.sheet.has_numbered_slots:
        return "hit"
    if len(slots) > 2 and slots[-1].number - slots[0].number == len(slots) - 1:
        return f"slots {_numbers(slots)} hit"
    return f"{'slots' if slots[1:] else 'slot'} {listed(slot.number for slot in slots)} hit"
