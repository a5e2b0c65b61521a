"""What a repair order has ticked when it opens: as much as the stores and the treasury cover."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.designs.machine import Machine
from campaign.designs.sheet import Part
from workshop.rules.repairs import armor
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.mending import with_section_on
from workshop.rules.repairs.repair_plan import RepairChoice
from workshop.rules.repairs.tasks import ComponentTask, SectionTask, Task, Work
from workshop.rules.supply import Supply


def suggest(inspections: Sequence[Inspection], *, funds: int) -> dict[Inspection, RepairChoice]:
    """Every unit's parts and ammunition come before any unit's armor, and new troopers come last."""
    purse = _Purse(funds)
    ticked = {each: _tick(each, purse, _worth_doing(each)) for each in inspections}
    patched = {each: _with_armor(each, purse, choice) for each, choice in ticked.items()}
    return {each: _with_troopers(each, purse, choice) for each, choice in patched.items()}


def suggest_among(tasks: dict[Inspection, list[Task]], *, funds: int) -> dict[Inspection, RepairChoice]:
    """As many of just these tasks as can be had."""
    purse = _Purse(funds)
    return {
        inspection: _tick(inspection, purse, [task for task in wanted if task in inspection.possible])
        for inspection, wanted in tasks.items()
    }


class _Purse:
    """The money and each site's supply, as the suggestion uses them up."""

    def __init__(self, funds: int) -> None:
        self._funds = funds
        self._supplies: dict[str, Supply] = {}

    def take(self, inspection: Inspection, part: Part, wanted: int = 1) -> int:
        place = inspection.repair_site
        supply = self._supplies.get(place.site, place.supply)
        count = supply.most(part, wanted=wanted, funds=self._funds)
        draw, self._supplies[place.site] = supply.draw(part, count)
        self._funds -= draw.cost
        return count


def _worth_doing(inspection: Inspection) -> list[Task]:
    machine = inspection.machine

    def is_worth_doing(task: Task) -> bool:
        if not isinstance(task, ComponentTask):
            return task.work not in (Work.ARMOR, Work.TROOPERS)
        component = task.component
        if task.work is Work.ROLL:
            return inspection.roll_for(task).can_succeed
        if machine.is_absent(component):
            # An empty mount in a sound section was stripped or left so on purpose.
            return bool(task.needs)
        if machine.shots_left(component) < component.shots:
            return True  # The ton that fills a hit bin replaces it as well, so a roll would save nothing.
        return not (machine.may_roll_for(component) and inspection.roll_for(task).can_succeed)

    return list(filter(is_worth_doing, inspection.possible))


def _tick(inspection: Inspection, purse: _Purse, tasks: Sequence[Task]) -> RepairChoice:
    ticked: set[str] = set()
    half_tons_over: set[Part] = set()
    for task in tasks:
        if not all(map(_with_sections(inspection, ticked).is_attached, task.needs)):
            continue
        halved = isinstance(task, ComponentTask) and task.component.half_ton
        if (
            task.part
            and not (halved and task.part in half_tons_over)
            and not purse.take(inspection, task.part)
        ):
            continue
        if task.part and halved:
            half_tons_over ^= {task.part}
        if isinstance(task, ComponentTask):
            ticked.discard(task.roll_key)
        ticked.add(task.key)
    return RepairChoice(frozenset(ticked))


def _with_sections(inspection: Inspection, ticked: set[str] | frozenset[str]) -> Machine:
    condition = inspection.machine.condition
    for task in map(inspection.tasks.__getitem__, ticked):
        if isinstance(task, SectionTask):
            condition = with_section_on(condition, task.section)
    return Machine(inspection.machine.sheet, condition)


def _with_armor(inspection: Inspection, purse: _Purse, choice: RepairChoice) -> RepairChoice:
    kind = inspection.machine.sheet.armor
    task = inspection.tasks.get(Work.ARMOR)
    if task is None or task not in inspection.possible or kind.points_per_ton is None:
        return choice
    gaps = armor.gaps_in(_with_sections(inspection, choice.ticked))
    needed = armor.tons_for(sum(gap.points for gap in gaps), kind.points_per_ton)
    if not (tons := purse.take(inspection, kind.part, needed)):
        return choice
    return replace(choice, ticked=choice.ticked | {task.key}, armor_tons=tons if tons < needed else None)


def _with_troopers(inspection: Inspection, purse: _Purse, choice: RepairChoice) -> RepairChoice:
    task, lost = inspection.tasks.get(Work.TROOPERS), inspection.machine.troopers_lost
    if task is None or task not in inspection.possible or task.part is None:
        return choice
    if not (count := purse.take(inspection, task.part, lost)):
        return choice
    return replace(choice, ticked=choice.ticked | {task.key}, troopers=count if count < lost else None)
