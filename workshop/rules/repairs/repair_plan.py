"""One function prices a repair order, and says what it will do. The dice come afterwards."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from campaign.designs.catalogue.munitions import other_munitions
from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.sheet import Part
from campaign.rules.inputs import Faces, Key, Number
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed
from workshop.rules.repairs import armor, mending
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.munitions import changeable_bins
from workshop.rules.repairs.tasks import ComponentTask, SectionTask, Task, Work, loading_task
from workshop.rules.supply import PartsDrawn, Supply


@dataclass(frozen=True)
class RepairChoice:
    """What a player asks for on one unit."""

    ticked: frozenset[Key] = frozenset()
    armor_tons: Number | None = None  # At most this many; with None, as many as it takes.
    troopers: Number | None = None  # U4: at most this many; with None, all that were lost.
    armor_points: Mapping[Key, Number] = field(default_factory=dict)
    dice: Mapping[Key, Faces] = field(default_factory=dict)  # Real ones, by task.
    munitions: Mapping[Key, Key] = field(default_factory=dict)  # R7: another one, by the slot of its bin.


@dataclass(frozen=True)
class Step:
    """Work that needs no roll."""

    task: Task
    text: str
    draw: PartsDrawn | None = None
    note: str = ""

    @property
    def cost(self) -> int:
        return self.draw.cost if self.draw else 0


@dataclass(frozen=True)
class UnitPlan:
    inspection: Inspection
    rolls: tuple[ComponentTask, ...]
    steps: tuple[Step, ...]
    condition: Condition  # After the steps, and before the rolls.
    unloaded: Mapping[Part, int]  # R7: the full bins that go to the stores, before anything is drawn.
    warnings: tuple[str, ...]

    def lines(self) -> Iterator[QuoteLine]:
        name = self.inspection.name
        for target, count in Counter(self.inspection.roll_for(task).target for task in self.rolls).items():
            yield QuoteLine(f"{name}: {counted(count, 'repair roll')} on {target}+", 0, "R2")
        for step in self.steps:
            source = f", {step.draw.source}" if step.draw else ""
            yield QuoteLine(f"{name}: {step.text}{source}", step.cost, step.task.rule)


@dataclass(frozen=True)
class RepairPlan:
    units: tuple[UnitPlan, ...]

    @property
    def quote(self) -> Quote:
        return Quote(
            tuple(line for unit in self.units for line in unit.lines()),
            tuple(f"{unit.inspection.name}: {warning}." for unit in self.units for warning in unit.warnings),
            tuple(
                f"{unit.inspection.name}: {count} t of {part.name} goes to the stores."
                for unit in self.units
                for part, count in unit.unloaded.items()
            ),
        )


def plan_order(choices: Mapping[Inspection, RepairChoice]) -> RepairPlan:
    """Units at one site share its stores, in the order they are given."""
    supplies: dict[str, Supply] = {}
    units = []
    for inspection, choice in choices.items():
        if tasks := _ticked_tasks(inspection, choice):
            place = inspection.repair_site
            planner = _Planner(inspection, choice, supplies.get(place.site, place.supply))
            units.append(planner.work_through(tasks))
            supplies[place.site] = planner.supply
    if not any(unit.rolls or unit.steps for unit in units):
        raise Refusal(
            " ".join([*RepairPlan(tuple(units)).quote.warnings, "Select at least one repair or munition."])
        )
    return RepairPlan(tuple(units))


def _ticked_tasks(inspection: Inspection, choice: RepairChoice) -> list[Task]:
    if (choice.ticked or choice.munitions) and inspection.bar:
        raise Refusal(f"{inspection.name} cannot be repaired: {inspection.bar.reason}.")
    if choice.ticked - inspection.tasks.keys():
        raise Refusal(
            f"{inspection.name} no longer needs some of those repairs, or has already made its roll. "
            "Check the order again."
        )
    loads = {task.key: task for task in _loading_tasks(inspection, choice)}
    tasks = [task for key, task in inspection.tasks.items() if key in choice.ticked and key not in loads]
    for task in tasks:
        if obstacle := inspection.obstacle(task):
            raise Refusal(f"{task.subject} on {inspection.name} cannot be done: {obstacle.reason}.")
    return [*tasks, *loads.values()]


def _loading_tasks(inspection: Inspection, choice: RepairChoice) -> Iterator[ComponentTask]:
    machine = inspection.machine
    bins = {str(each.slot): each for each in changeable_bins(machine)}
    for slot, key in sorted(choice.munitions.items()):
        if slot not in bins or all(item.key != key for item in other_munitions(bins[slot])):
            raise Refusal(
                f"A bin on {inspection.name} already holds that munition, or cannot use it. "
                "Check the order again."
            )
        task = loading_task(machine, bins[slot], key)
        if obstacle := inspection.obstacle_to_loading(task):
            raise Refusal(f"{task.subject} on {inspection.name} cannot be changed: {obstacle.reason}.")
        yield task


class _Planner:
    """Works through one unit's tasks on paper."""

    def __init__(self, inspection: Inspection, choice: RepairChoice, supply: Supply) -> None:
        self.supply = supply
        self._inspection = inspection
        self._choice = choice
        self._condition = inspection.machine.condition
        self._steps: list[Step] = []
        self._warnings: list[str] = []
        self._half_tons_over: set[Part] = set()

    @property
    def _machine(self) -> Machine:
        return Machine(self._inspection.machine.sheet, self._condition)

    def work_through(self, tasks: list[Task]) -> UnitPlan:
        left_out = self._do_all([task for task in tasks if isinstance(task, SectionTask)])
        unloaded = self._unload(tasks)
        left_out += self._do_all([task for task in tasks if not isinstance(task, SectionTask)])
        if left_out:
            off = (s for task in left_out for s in task.needs if not self._machine.is_attached(s))
            sections = listed(dict.fromkeys(section.name.lower() for section in off))
            self._warnings.append(f"{counted(len(left_out), 'repair')} cannot be done without the {sections}")
        for name in sorted(part.name for part in self._half_tons_over):
            self._warnings.append(f"a half-ton bin takes a whole ton of {name}, and the other half is lost")
        # A component that has just been replaced needs no roll.
        rolls = tuple(
            task
            for task in tasks
            if isinstance(task, ComponentTask)
            and task.work is Work.ROLL
            and task not in left_out
            and self._machine.may_roll_for(task.component)
        )
        steps, warnings = tuple(self._steps), tuple(self._warnings)
        return UnitPlan(self._inspection, rolls, steps, self._condition, unloaded, warnings)

    def _unload(self, tasks: list[Task]) -> Counter[Part]:
        """R7: full bins come out first, so that their ammunition can go into others."""
        machine, unloaded = self._machine, Counter[Part]()
        for task in tasks:
            if isinstance(task, ComponentTask) and task.work is Work.MUNITION:
                old = machine.as_loaded(task.component)
                if machine.is_usable(old) and machine.is_as_new(old):
                    unloaded[old.part] += 1
                    self.supply = self.supply.with_one_more(old.part)
        return unloaded

    def _do_all(self, tasks: list[Task]) -> list[Task]:
        """Returns those that are left out, because a section that they need is still off."""
        left_out = []
        for task in tasks:
            if not all(map(self._machine.is_attached, task.needs)):
                left_out.append(task)
            elif task.work is not Work.ROLL:
                self._do(task)
        return left_out

    def _do(self, task: Task) -> None:
        if isinstance(task, SectionTask):
            self._condition = mending.with_section_on(self._condition, task.section)
            name = task.section.name.lower()
            self._add(task, f"new {name}" if task.part else f"{name} reattached")
        elif isinstance(task, ComponentTask) and task.work is Work.MUNITION:
            self._load(task)
        elif isinstance(task, ComponentTask):
            self._replace(task)
        elif task.work is Work.TROOPERS:
            self._reinforce(task)
        elif task.work is Work.STRUCTURE:
            self._condition = mending.with_structure_mended(self._condition)
            self._add(task, "structure repaired")
        else:
            self._patch_armor(task)

    def _reinforce(self, task: Task) -> None:
        lost, wanted = self._machine.troopers_lost, self._choice.troopers
        if count := lost if wanted is None else min(wanted, lost):
            self._condition = mending.with_new_troopers(self._machine, count)
            self._add(task, counted(count, "new trooper"), count=count)
        if count < lost:
            self._warnings.append(f"it will still be {counted(lost - count, 'trooper')} short")

    def _load(self, task: ComponentTask) -> None:
        machine, new = self._machine, task.component
        if (left := machine.shots_left(new)) and not machine.is_as_new(new):
            self._warnings.append(f"it loses the {counted(left, 'shot')} left in {task.subject}")
        if new.shares:
            self._warnings.append(
                f"a MUL cannot carry a second bin, so load {new.name} in MegaMek’s lobby too"
            )
        self._condition = self._condition.fitted(new).with_munition(new, new.part.key)
        self._add(task, f"1 t of {new.name} in place of {task.subject}")

    def _replace(self, task: ComponentTask) -> None:
        component = task.component
        if task.work is Work.JOINT:
            limb = self._machine.sheet.section(component.slot.section)
            self._condition = mending.with_new_joint(self._condition, component, limb)
            self._add(task, f"new {limb.name.lower()}, for its {component.name.lower()}")
            return
        self._condition = self._condition.fitted(component)
        if task.work is Work.PART:
            self._add(task, f"new {task.subject}")
        elif component.is_built_in:
            self._add(task, f"{task.subject} reloaded")
        elif component.half_ton and component.part in self._half_tons_over:
            self._half_tons_over.remove(component.part)
            self._steps.append(Step(task, f"{task.subject} filled with the other half of that ton"))
        else:
            if component.half_ton:
                self._half_tons_over.add(component.part)
            self._add(task, f"1 t to reload {task.subject}")

    def _patch_armor(self, task: Task) -> None:
        kind, gaps = self._machine.sheet.armor, armor.gaps_in(self._machine)
        if kind.points_per_ton is None:
            raise ValueError("Armor with no points per ton cannot pass an inspection.")
        choice = self._choice
        try:
            patch = armor.plan_patch(
                gaps,
                kind.points_per_ton,
                most_tons=choice.armor_tons,
                placed=choice.armor_points,
                is_by_the_point=kind.is_sold_by_the_point,
            )
        except Refusal as refusal:
            raise Refusal(f"{self._inspection.name}: {refusal}") from refusal
        if not patch.tons:
            return
        self._condition = armor.with_patch(self._condition, patch)
        fitted = sum(patch.points.values())
        spread = "; ".join(f"{gap.name.lower()} +{points}" for gap, points in patch.points.items())
        wasted = f", {patch.points_lost} wasted" if patch.points_lost else ""
        text = f"{patch.tons} t of {kind.part.name} ({counted(fitted, 'point')} fitted{wasted})"
        if kind.is_sold_by_the_point:
            text = f"{counted(fitted, 'point')} of suit armor"
        self._add(task, text, count=patch.tons, note=spread)
        if short := sum(gap.points for gap in gaps) - fitted:
            self._warnings.append(
                f"its armor will still be {counted(short, 'point')} short (this order adds {spread})"
            )

    def _add(self, task: Task, text: str, *, count: int = 1, note: str = "") -> None:
        draw = None
        if task.part:
            draw, self.supply = self.supply.draw(task.part, count)
        self._steps.append(Step(task, text, draw, note))
