"""A repair order's form, laid out for its page: a card for each unit and a row for each fault."""

from collections import defaultdict
from dataclasses import dataclass, field

from django.forms import BoundField
from django.urls import reverse
from django.utils.http import urlencode

from campaign.designs.machine import State
from campaign.designs.sheet import Section
from campaign.models import Design, Unit
from workshop.forms.repairs import RepairOrderForm, UnitTasks
from workshop.rules.repairs.inspection import Inspection, RepairObstacle
from workshop.rules.repairs.munitions import BinOptions
from workshop.rules.repairs.tasks import ComponentTask, SectionTask, Task, Work
from workshop.rules.rolls import RepairRoll
from workshop.selectors.repair_sites import why_out_of_reach

_MEASURES = {Work.ARMOR: "ton", Work.AMMO: "ton", Work.TROOPERS: "trooper"}


@dataclass
class TaskRow:
    task: Task
    obstacle: RepairObstacle | None
    tick: BoundField | None = None
    roll: RepairRoll | None = None
    dice: BoundField | None = None
    in_stores: int = 0
    price: int | None = None
    figure_url: str = ""
    instead: "TaskRow | None" = None  # Under a roll: skipping it and replacing.
    held_up: list[Task] = field(default_factory=list)  # Under a lost section: what has to wait for it.
    measure: str = ""  # What its part is counted in, as in “a ton”.


@dataclass(frozen=True)
class Card:
    unit: Unit
    inspection: Inspection
    rows: list[TaskRow]
    tons: BoundField | None
    points: list[BoundField]
    may_strip: bool
    bins: list[tuple[BinOptions, BoundField | None]]
    troopers: BoundField | None

    @property
    def has_chosen_a_munition(self) -> bool:
        return any(field is not None and field.value() for _, field in self.bins)

    @property
    def possible(self) -> list[TaskRow]:
        return [row for row in self.rows if not row.obstacle]

    @property
    def blocked(self) -> list[TaskRow]:
        return [row for row in self.rows if row.obstacle]

    @property
    def has_placed_armor(self) -> bool:
        return any(points.value() for points in self.points)


def cards(form: RepairOrderForm) -> list[Card]:
    """Units that can be worked on come first."""
    made = (_card(form, unit_tasks) for unit_tasks in form.tasks_by_unit)
    return sorted(made, key=lambda card: not card.possible)


def _card(form: RepairOrderForm, unit_tasks: UnitTasks) -> Card:
    rows: dict[str, TaskRow] = {}
    held_up: defaultdict[Section, list[Task]] = defaultdict(list)
    lost = {task.section for task in unit_tasks.tasks if isinstance(task, SectionTask)}
    for task in unit_tasks.tasks:
        row = _row(form, unit_tasks, task)
        waits_for = row.obstacle.waits_for if row.obstacle else None
        if isinstance(task, SectionTask):
            row.held_up = held_up[task.section]
            rows[task.key] = row
        elif isinstance(task, ComponentTask) and task.roll_key in rows:
            rows[task.roll_key].instead = row
        elif waits_for and waits_for in lost and task.work is not Work.ROLL:
            held_up[waits_for].append(task)
        else:
            rows[task.key] = row
    tons = form.optional(unit_tasks.tons)
    points = [form[unit_tasks.points(gap)] for gap in unit_tasks.inspection.gaps] if tons is not None else []
    is_wreck = unit_tasks.unit.state == State.WRECK
    may_strip = is_wreck and not unit_tasks.inspection.claim and not why_out_of_reach(unit_tasks.unit)
    bins = [(options, form.optional(unit_tasks.munition(options))) for options in unit_tasks.bins]
    return Card(
        unit_tasks.unit,
        unit_tasks.inspection,
        list(rows.values()),
        tons,
        points,
        may_strip,
        bins,
        form.optional(unit_tasks.troopers),
    )


def _row(form: RepairOrderForm, unit_tasks: UnitTasks, task: Task) -> TaskRow:
    inspection = unit_tasks.inspection
    if obstacle := inspection.obstacle(task):
        url = _where_to_state(unit_tasks.unit.design, task) if obstacle.needs_figure else ""
        return TaskRow(task, obstacle, figure_url=url)
    row = TaskRow(task, None, tick=form[unit_tasks.tick(task)], dice=form.optional(unit_tasks.dice(task)))
    if task.part:
        supply = inspection.repair_site.supply
        row.in_stores, row.price = supply.in_stores(task.part), supply.price(task.part)
        is_by_the_point = task.work is Work.ARMOR and inspection.machine.sheet.armor.is_sold_by_the_point
        row.measure = "point" if is_by_the_point else _MEASURES.get(task.work, "")
    elif isinstance(task, ComponentTask) and task.work is Work.ROLL:
        row.roll = inspection.roll_for(task)
    return row


def _where_to_state(design: Design, task: Task) -> str:
    """The page on which a GM gives the figure that a task lacks."""
    if task.work is Work.TROOPERS:
        return reverse("campaign:edit_design", args=[design.campaign_id, design.pk])
    if task.part and any(item["key"] == task.part.key for item in design.unpriced):
        page = reverse("campaign:price_item", args=[design.campaign_id, design.pk])
        return f"{page}?{urlencode({'item': task.part.key})}"
    if isinstance(task, ComponentTask):
        return design.where_to_state(task.component)
    return design.where_to_state(task.section if isinstance(task, SectionTask) else None)
