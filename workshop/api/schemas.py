from typing import Annotated, Self

from pydantic import Field

from campaign.api.schemas.common import (
    Input,
    ListOf,
    Output,
    PriceLineOut,
    Reference,
    RowId,
    no_two_with_the_same,
    one_of,
)
from campaign.models import Unit
from campaign.rules.inputs import Key, Number, Seal
from workshop.models import RepairOrder, RepairStep
from workshop.rules.repairs.inspection import Inspection
from workshop.rules.repairs.repair_plan import RepairChoice
from workshop.rules.repairs.tasks import Task, Work
from workshop.selectors.repairs import steps_by_unit


class RepairTaskOut(Output):
    key: str = Field(description="Put this in an order to have the task done.")
    work: str = one_of(Work)
    subject: str
    fault: str
    obstacle: str | None = Field(description="Why it cannot be done now, or null if it can.")

    @classmethod
    def of(cls, task: Task, inspection: Inspection) -> Self:
        obstacle = inspection.obstacle(task)
        return cls(
            key=task.key,
            work=task.work,
            subject=task.subject,
            fault=task.fault,
            obstacle=obstacle.reason if obstacle else None,
        )


class UnitNeedsOut(Output):
    unit: Reference
    tasks: list[RepairTaskOut]

    @classmethod
    def of(cls, unit: Unit, inspection: Inspection) -> Self:
        tasks = [RepairTaskOut.of(task, inspection) for task in inspection.tasks.values()]
        return cls(unit=Reference.to(unit), tasks=tasks)


class UnitRepairsIn(Input):
    unit_id: RowId
    tasks: ListOf[Key] = Field(description="The keys of the tasks to do.")
    armor_tons: Number | None = Field(None, description="The most armor to use. Null is all that it takes.")
    troopers: Number | None = Field(None, description="The most troopers to replace. Null is all of them.")

    @property
    def choice(self) -> RepairChoice:
        return RepairChoice(frozenset(self.tasks), armor_tons=self.armor_tons, troopers=self.troopers)


OrderedUnits = Annotated[ListOf[UnitRepairsIn], no_two_with_the_same("unit_id")]


class RepairQuoteIn(Input):
    units: OrderedUnits | None = Field(None, description="Leave it out for the order that the page suggests.")


class RepairOrderIn(Input):
    units: OrderedUnits
    agreed: Seal = Field(description="As the quote gave it, to say which price you agree to.")


class UnitRepairsOut(Output):
    """The fields mean the same as in UnitRepairsIn."""

    unit_id: int
    tasks: list[str]
    armor_tons: int | None
    troopers: int | None

    @classmethod
    def of(cls, unit: Unit, choice: RepairChoice) -> Self:
        return cls(
            unit_id=unit.pk,
            tasks=sorted(choice.ticked),
            armor_tons=choice.armor_tons,
            troopers=choice.troopers,
        )


class QuotedOrderOut(Output):
    units: list[UnitRepairsOut]
    agreed: str


class RepairQuoteOut(Output):
    lines: list[PriceLineOut]
    total: int
    warnings: list[str] = Field(description="By placing the order, you accept these.")
    order: QuotedOrderOut = Field(description="Send this as it is to place the order at this price.")


class RepairStepOut(Output):
    unit: Reference
    text: str
    roll: int | None = Field(description="What the dice came to, or null if it needed no roll.")
    target: int | None = Field(description="The least roll that passes.")
    succeeded: bool

    @classmethod
    def of(cls, step: RepairStep) -> Self:
        roll = step.roll
        return cls(
            unit=Reference.to(step.unit),
            text=step.text,
            roll=roll.total if roll else None,
            target=roll.target if roll else None,
            succeeded=roll is None or roll.succeeded,
        )


class RepairOrderOut(Output):
    id: int
    summary: str
    total: int
    steps: list[RepairStepOut]

    @classmethod
    def of(cls, order: RepairOrder) -> Self:
        steps = [RepairStepOut.of(step) for each in steps_by_unit(order).values() for step in each]
        return cls(id=order.pk, summary=order.summary, total=order.total, steps=steps)
