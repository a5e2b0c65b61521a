"""A unit's tasks held against the place it stands in: which can be done here, and why not the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from campaign.designs.machine import Machine
from campaign.designs.sheet import Part, Section
from workshop.rules.repairs import armor
from workshop.rules.repairs.mending import with_section_on
from workshop.rules.repairs.tasks import ComponentTask, SectionTask, Task, Work, tasks_for
from workshop.rules.rolls import ComponentTables, RepairRoll
from workshop.rules.supply import Supply


@dataclass(frozen=True)
class RepairObstacle:
    reason: str
    rule: str
    needs_figure: bool = False  # A GM can clear it by stating a figure of the design.
    waits_for: Section | None = None


WRECKED = RepairObstacle("it is a wreck, but you can strip its undamaged parts", "R5")
NO_RECOVERY = RepairObstacle("the GM has denied it repairs until it fights again or reaches Outreach", "R1")


@dataclass(frozen=True)
class RepairSite:
    """Where a unit is worked on."""

    roll: RepairRoll
    supply: Supply
    tables: ComponentTables
    is_factory: bool
    is_outreach: bool

    @property
    def site(self) -> str:
        return self.supply.store.site


@dataclass(frozen=True, eq=False)
class Inspection:
    name: str
    machine: Machine
    place: RepairSite | RepairObstacle  # Where it is worked on, or why no work at all can be done on it.
    claim: str = ""  # F11: why nothing may be taken off it. Completes “It is …”.
    trooper: Part | None = None  # U4: what replaces each one that it has lost.

    @property
    def bar(self) -> RepairObstacle | None:
        return self.place if isinstance(self.place, RepairObstacle) else None

    @property
    def repair_site(self) -> RepairSite:
        if isinstance(self.place, RepairObstacle):
            raise ValueError(f"{self.name} cannot be worked on: {self.place.reason}.")
        return self.place

    @cached_property
    def tasks(self) -> Mapping[str, Task]:
        return {task.key: task for task in tasks_for(self.machine, self.trooper)}

    @cached_property
    def possible(self) -> tuple[Task, ...]:
        return tuple(task for task in self.tasks.values() if not self.obstacle(task))

    @cached_property
    def gaps(self) -> tuple[armor.Gap, ...]:
        """Where armor could go, if every section that can be fitted here were."""
        condition = self.machine.condition
        for task in self.tasks.values():
            if isinstance(task, SectionTask) and not self.obstacle(task):
                condition = with_section_on(condition, task.section)
        return armor.gaps_in(Machine(self.machine.sheet, condition))

    @property
    def armor_tons(self) -> int:
        """What would fill every gap."""
        per_ton = self.machine.sheet.armor.points_per_ton
        return armor.tons_for(sum(gap.points for gap in self.gaps), per_ton) if per_ton else 0

    def roll_for(self, task: ComponentTask) -> RepairRoll:
        hits = self.machine.hits_on(task.component)
        return self.repair_site.roll.plus(*self.repair_site.tables.modifiers(task.component, hits))

    def still_broken(self, task: Task) -> bool:
        """Whether it is for a component that is hit and has no roll left."""
        return (
            isinstance(task, ComponentTask)
            and self.machine.hits_on(task.component) > 0
            and not self.machine.may_roll_for(task.component)
        )

    def obstacle(self, task: Task) -> RepairObstacle | None:
        return self.bar or self._missing_section(task) or self._wrong_place(task) or self._no_supply(task)

    def obstacle_to_loading(self, task: ComponentTask) -> RepairObstacle | None:
        """Leaves out the supply, since the ton may come out of another bin in the same order."""
        if self.claim and self.machine.is_as_new(task.component):
            return RepairObstacle(f"a full bin cannot be unloaded while the unit is {self.claim}", "F11")
        return self.bar or self._missing_section(task)

    def _missing_section(self, task: Task) -> RepairObstacle | None:
        for other in self.tasks.values() if task.needs else ():
            if isinstance(other, SectionTask) and other.section in task.needs and self.obstacle(other):
                reason = f"the {other.section.name.lower()} must be replaced or reattached first"
                return RepairObstacle(reason, "R5", waits_for=other.section)
        if task.work is Work.ARMOR and not self.gaps:
            return RepairObstacle("a missing section cannot be armored", "R6")
        return None

    def _wrong_place(self, task: Task) -> RepairObstacle | None:
        if task.work is Work.STRUCTURE and not self.repair_site.is_factory:
            return RepairObstacle("structure is repaired only at Outreach or another factory, for free", "R4")
        if self.repair_site.is_outreach:
            return None
        return {
            Work.SECTION: RepairObstacle("a new section can be fitted only at Outreach", "R5"),
            Work.TROOPERS: RepairObstacle("troopers can be replaced only at Outreach", "U4"),
            Work.LIMB: RepairObstacle("it can be reattached only at Outreach, for free", "R5"),
            Work.JOINT: RepairObstacle("it needs a new section, which can be fitted only at Outreach", "R3"),
        }.get(task.work)

    def _no_supply(self, task: Task) -> RepairObstacle | None:
        if task.work is Work.ARMOR and not self.machine.sheet.armor.points_per_ton:
            reason = "the GM has not entered how many points a ton of this armor gives"
            return RepairObstacle(reason, "R6", needs_figure=True)
        if task.work is Work.TROOPERS and (task.part is None or task.part.price is None):
            return RepairObstacle("the GM has not entered what this unit costs", "U4", needs_figure=True)
        supply = self.repair_site.supply
        if task.work is Work.TROOPERS and task.part and (barred := supply.store.why_not_sold(task.part)):
            return RepairObstacle(barred, "W3")
        if task.part and (shortage := supply.why_short(task.part)):
            unpriced = task.part.price is None and supply.store.markup is not None
            return RepairObstacle(shortage, "R8" if task.work in (Work.ARMOR, Work.AMMO) else "R3", unpriced)
        return None
