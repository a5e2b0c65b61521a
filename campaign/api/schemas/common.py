"""The bases of all schemas, and the shapes that several routes share."""

from collections.abc import Iterable
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from campaign.models import Army, Design, Site, Unit
from campaign.rules.inputs import within

RowId = Annotated[int, within(1, 2**63 - 1)]


class Input(BaseModel):
    """Strict, so that a misspelt field or an amount in quotes is refused and not guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)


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


def name_of(thing: object | None) -> str | None:
    return None if thing is None else str(thing)


class Reference(Output):
    """Names an army, a unit, a design or a site."""

    id: int
    name: str

    @classmethod
    def to(cls, row: Army | Design | Site | Unit) -> Self:
        return cls(id=row.pk, name=row.name)


class PriceLineOut(Output):
    label: str
    amount: int
    rule: str = Field(description="The number of the rule that prices it, such as R6. It may be empty.")


class WarningOut(Output):
    rule: str = Field(description="The number of the rule, such as F6.")
    text: str


class ErrorOut(Output):
    code: str = Field(description="What went wrong, such as not_found.")
    message: str = Field(description="The same in words, for a person.")
    field: str | None = Field(description="The field at fault, if one is, such as amount or units.0.tasks.")
    warnings: list[WarningOut] = Field(description="Empty unless the code is warnings_not_accepted.")
