"""The bases of all schemas, and the shapes that several routes share."""

from collections.abc import Iterable
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from campaign.models import Army, Battle, Design, Site, Unit
from campaign.rules.inputs import within

RowId = Annotated[int, within(1, 2**63 - 1)]

# Each mistake takes far more memory to describe than to send, so a body's are not all collected.
Item = TypeVar("Item")
ListOf = Annotated[list[Item], Field(max_length=1000, fail_fast=True)]
_MOST_FIELDS = 100


class Input(BaseModel):
    """Strict, so that a misspelt field or an amount in quotes is refused and not guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)

    @model_validator(mode="before")
    @classmethod
    def has_few_fields(cls, given: object) -> object:
        if isinstance(given, dict) and len(given) > _MOST_FIELDS:
            raise ValueError("It has too many fields")
        return given


class Output(BaseModel):
    model_config = ConfigDict(from_attributes=True)


def one_of(values: Iterable[str], description: str | None = None) -> Any:
    return Field(description=description, json_schema_extra={"enum": [str(value) for value in values]})


def no_two_with_the_same(field: str) -> AfterValidator:
    def check(items: list[Input]) -> list[Input]:
        if len({getattr(item, field) for item in items}) < len(items):
            raise ValueError(f"Two of them have the same {field}")
        return items

    return AfterValidator(check)


# A column that is blank is null here, like everything else that is absent.
TextOrNull = Annotated[str | None, AfterValidator(lambda text: text or None)]


def name_of(thing: object | None) -> str | None:
    return None if thing is None else str(thing)


class Reference(Output):
    """Names an army, a battle, a design, a site or a unit."""

    id: int
    name: str

    @classmethod
    def to(cls, row: Army | Battle | Design | Site | Unit) -> Self:
        return cls(id=row.pk, name=row.name)


class PriceLineOut(Output):
    label: str
    amount: int
    rule: TextOrNull = Field(description="The number of the rule that prices it, such as R6, if one does.")


class WarningOut(Output):
    rule: str = Field(description="The number of the rule, such as F6.")
    text: str


class ErrorOut(Output):
    code: str = Field(description="What went wrong, such as not_found.")
    message: str = Field(description="The same in words, for a person.")
    field: str | None = Field(description="The field at fault, if one is, such as amount or units.0.tasks.")
    warnings: list[WarningOut] = Field(description="Empty unless the code is warnings_not_accepted.")
