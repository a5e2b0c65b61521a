"""A repair order as a form: a tick for each task that can be done here."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.text import capfirst

from campaign.models import Unit
from campaign.web.fields import DiceField
from campaign.web.submitting import AdaptedForm, Values
from workshop.rules.repairs.armor import Gap
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.munitions import BinOptions
from workshop.rules.repairs.repair_plan import RepairChoice
from workshop.rules.repairs.tasks import Task, Work


@dataclass(frozen=True)
class UnitTasks:
    """One unit's part of the form: which of its tasks are listed, and which of them start ticked."""

    unit: Unit
    inspection: Inspection
    tasks: Sequence[Task]
    suggested: RepairChoice
    bins: Sequence[BinOptions] = ()

    @property
    def possible(self) -> list[Task]:
        return [task for task in self.tasks if task in self.inspection.possible]

    def tick(self, task: Task) -> str:
        return f"{self.unit.pk}-{task.key}"

    def dice(self, task: Task) -> str:
        return f"{self.unit.pk}-dice-{task.key}"

    @property
    def tons(self) -> str:
        return f"{self.unit.pk}-tons"

    @property
    def troopers(self) -> str:
        return f"{self.unit.pk}-trooper-count"

    def points(self, gap: Gap) -> str:
        return f"{self.unit.pk}-points-{gap.key}"

    def munition(self, options: BinOptions) -> str:
        return f"{self.unit.pk}-munition-{options.component.slot}"


class RepairOrderForm(AdaptedForm, forms.Form):
    def __init__(self, data: Any, *, tasks_by_unit: Sequence[UnitTasks], typed_dice: bool) -> None:
        super().__init__(data)
        self.tasks_by_unit = tasks_by_unit
        for unit_tasks in tasks_by_unit:
            for task in unit_tasks.possible:
                is_suggested = task.key in unit_tasks.suggested.ticked
                self.fields[unit_tasks.tick(task)] = forms.BooleanField(required=False, initial=is_suggested)
                if task.work is Work.ROLL and typed_dice:
                    self.fields[unit_tasks.dice(task)] = DiceField(label=f"Your dice for {task.subject}")
                elif task.work is Work.ARMOR:
                    self._add_armor(unit_tasks)
                elif task.work is Work.TROOPERS:
                    lost, suggested = (
                        unit_tasks.inspection.machine.troopers_lost,
                        unit_tasks.suggested.troopers,
                    )
                    self.fields[unit_tasks.troopers] = _count("New troopers", lost, "All", suggested)
            for options in unit_tasks.bins:
                if options.options:
                    self.fields[unit_tasks.munition(options)] = _munition(options)

    def _add_armor(self, unit_tasks: UnitTasks) -> None:
        inspection = unit_tasks.inspection
        self.fields[unit_tasks.tons] = _count(
            "Points of armor" if inspection.machine.sheet.armor.is_sold_by_the_point else "Tons of armor",
            inspection.armor_tons,
            "All",
            unit_tasks.suggested.armor_tons,
        )
        for gap in inspection.gaps:
            self.fields[unit_tasks.points(gap)] = _count(gap.name, gap.points, "Auto")

    def optional(self, name: str) -> forms.BoundField | None:
        return self[name] if name in self.fields else None

    def _choice(self, unit_tasks: UnitTasks, values: Mapping[str, Any]) -> RepairChoice:
        placed = {gap.key: values.get(unit_tasks.points(gap)) for gap in unit_tasks.inspection.gaps}
        return RepairChoice(
            ticked=frozenset(task.key for task in unit_tasks.possible if values.get(unit_tasks.tick(task))),
            armor_tons=values.get(unit_tasks.tons),
            troopers=values.get(unit_tasks.troopers),
            armor_points={key: points for key, points in placed.items() if points is not None},
            dice={
                task.key: faces
                for task in unit_tasks.possible
                if (faces := values.get(unit_tasks.dice(task)))
            },
            munitions={
                str(options.component.slot): key
                for options in unit_tasks.bins
                if (key := values.get(unit_tasks.munition(options)))
            },
        )

    def arguments(self, values: Values) -> Values:
        return {"choices": {each.unit: self._choice(each, values) for each in self.tasks_by_unit}}


def _munition(options: BinOptions) -> forms.ChoiceField:
    others = [(option.munition.part.key, str(option)) for option in options.options]
    return forms.ChoiceField(
        label=options.name,
        help_text=capfirst(options.contents),
        required=False,
        choices=[("", "Keep this munition"), *others],
        error_messages={"invalid_choice": "That munition can no longer be loaded here. Choose again."},
    )


def _count(label: str, most: int, placeholder: str, initial: int | None = None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        required=False,
        initial=initial,
        min_value=0,
        max_value=most,
        widget=forms.NumberInput({"class": "short", "inputmode": "numeric", "placeholder": placeholder}),
        error_messages={"max_value": f"Enter {most} or less.", "min_value": "Enter 0 or more."},
    )
