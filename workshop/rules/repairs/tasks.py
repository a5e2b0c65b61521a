"""Everything that is wrong with a unit, as the work that would put it right. No site is involved yet."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from campaign.designs.catalogue.munitions import loaded_with
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Part, Role, Section
from campaign.rules.words import counted


class Work(StrEnum):
    SECTION = "section"  # Fit a new one in place of one that is gone.
    LIMB = "limb"  # Put a kept one back on.
    TROOPERS = "troopers"  # Replace those who were lost, each with a whole suit if they wore one.
    STRUCTURE = "structure"
    ROLL = "roll"
    JOINT = "joint"  # Replace a hip or shoulder, and so its section.
    PART = "part"
    AMMO = "ammo"  # One ton fills a bin, and replaces it too if it is hit or gone.
    MUNITION = "munition"  # The same with another munition. It is only ever chosen, never needed.
    ARMOR = "armor"


_RULES = {
    Work.SECTION: "R5",
    Work.LIMB: "R5",
    Work.TROOPERS: "U4",
    Work.STRUCTURE: "R4",
    Work.ROLL: "R2",
    Work.JOINT: "R3",
    Work.PART: "R3",
    Work.AMMO: "R7",
    Work.MUNITION: "R7",
    Work.ARMOR: "R6",
}


@dataclass(frozen=True, kw_only=True)
class Task:
    work: Work
    subject: str
    fault: str
    part: Part | None = None
    needs: tuple[Section, ...] = ()  # Off the unit now, and to go back on first.
    own_rule: str = ""  # In place of the usual one for its work.

    @property
    def key(self) -> str:
        """Tells it from the unit's other tasks."""
        return self.work.value

    @property
    def rule(self) -> str:
        return self.own_rule or _RULES[self.work]


@dataclass(frozen=True, kw_only=True)
class SectionTask(Task):
    section: Section

    @property
    def key(self) -> str:
        return f"section-{self.section.code}"


@dataclass(frozen=True, kw_only=True)
class ComponentTask(Task):
    component: Component

    @property
    def key(self) -> str:
        return self.roll_key if self.work is Work.ROLL else self.replacement_key

    @property
    def roll_key(self) -> str:
        return f"roll-{self.component.slot}"

    @property
    def replacement_key(self) -> str:
        return f"fit-{self.component.slot}"


def tasks_for(machine: Machine, trooper: Part | None = None) -> tuple[Task, ...]:
    """In the order the work is done: a torso before its arm, a section before what goes in or on it."""
    sheet = machine.sheet
    sections = sorted(
        (s for s in sheet.sections if not s.is_troops), key=lambda section: section.hangs_from is not None
    )
    components = sorted(sheet.components, key=lambda c: c.role is Role.AMMO and not machine.hits_on(c))
    return (
        *(_section_task(machine, section) for section in sections if not machine.is_attached(section)),
        *_trooper_tasks(machine, trooper),
        *_structure_tasks(machine),
        *(task for component in components for task in _component_tasks(machine, component)),
        *_armor_tasks(machine),
    )


def loading_task(machine: Machine, component: Component, key: str) -> ComponentTask:
    """R7: it takes the place of any other task that fills the bin. Its component is the bin as it will be."""
    loaded = loaded_with(component, key)
    return ComponentTask(
        work=Work.MUNITION,
        subject=machine.sheet.name_in_place(component),
        fault="",
        part=loaded.part,
        needs=_off_the_unit(machine, component.slot.section),
        component=loaded,
    )


def structure_lost(machine: Machine) -> int:
    """In the sections that the unit still has."""
    return sum(
        section.structure - machine.structure_left(section)
        for section in machine.sheet.sections
        if not (section.is_troops or machine.section_state(section).is_gone)
    )


def _off_the_unit(machine: Machine, *codes: str | None) -> tuple[Section, ...]:
    return tuple(s for s in machine.sheet.sections if s.code in codes and not machine.is_attached(s))


def _section_task(machine: Machine, section: Section) -> SectionTask:
    state = machine.section_state(section)
    return SectionTask(
        work=Work.SECTION if state.is_gone else Work.LIMB,
        subject=section.name,
        fault=state.value if state.is_gone else "detached, but recovered",
        part=section.part if state.is_gone else None,
        needs=_off_the_unit(machine, section.hangs_from),
        section=section,
    )


def _trooper_tasks(machine: Machine, trooper: Part | None) -> Iterator[Task]:
    if lost := machine.troopers_lost:
        fault = f"{lost} of {machine.sheet.troopers} lost"
        yield Task(work=Work.TROOPERS, subject="Troopers", fault=fault, part=trooper)


def _structure_tasks(machine: Machine) -> Iterator[Task]:
    if lost := structure_lost(machine):
        yield Task(work=Work.STRUCTURE, subject="Internal structure", fault=f"{counted(lost, 'point')} lost")


def _component_tasks(machine: Machine, component: Component) -> Iterator[ComponentTask]:
    if machine.is_bare(component) or not (fault := _fault_in(machine, component)):
        return
    subject = machine.sheet.name_in_place(component)
    needs = _off_the_unit(machine, *(slot.section for slot in component.slots))
    if machine.may_roll_for(component):
        first = needs if machine.roll_waits_for_a_section(component) else ()
        yield ComponentTask(work=Work.ROLL, subject=subject, fault=fault, needs=first, component=component)
    is_joint = component.role is Role.JOINT
    part = machine.sheet.section(component.slot.section).part if is_joint else component.part
    yield ComponentTask(
        work=Work.JOINT if is_joint else Work.AMMO if component.role is Role.AMMO else Work.PART,
        subject=subject,
        fault=fault,
        part=None if component.is_built_in else part,
        own_rule="U4" if component.is_built_in else "",
        needs=needs,
        component=component,
    )


def _fault_in(machine: Machine, component: Component) -> str:
    if machine.is_absent(component):
        return "not fitted"
    faults = []
    if hits := machine.hits_on(component):
        faults.append(
            (_effects_on(machine, component) or counted(hits, "hit"))
            + ("" if machine.may_roll_for(component) else ", no repair roll left")
        )
    if (shots := machine.shots_left(component)) < component.shots:
        faults.append(f"{shots} of {counted(component.shots, 'shot')} left")
    return ", ".join(faults)


def _effects_on(machine: Machine, component: Component) -> str:
    own = (effect for effect in machine.sheet.effects if effect.key in component.effects)
    return ", ".join(
        f"{effect.name.lower()} {effect.shown(left)} of {effect.points}"
        for effect in own
        if (left := machine.points_left(effect)) < effect.points
    )


def armor_lost(machine: Machine) -> int:
    return sum(
        section.armor + (section.rear or 0) - machine.armor_left(section) - machine.rear_left(section)
        for section in machine.sheet.sections
        if machine.is_attached(section) or not section.is_troops  # A new suit comes with its armor.
    )


def _armor_tasks(machine: Machine) -> Iterator[Task]:
    if lost := armor_lost(machine):
        armor, fault = machine.sheet.armor, f"{counted(lost, 'point')} lost"
        rule = "U4" if armor.is_sold_by_the_point else ""
        yield Task(work=Work.ARMOR, subject="Armor", fault=fault, part=armor.part, own_rule=rule)
