"""The kinds of value that commands take, each with its limits."""

from collections.abc import Sequence
from datetime import datetime, time
from typing import Annotated, TypeVar

from annotated_types import Ge, Interval, MaxLen
from pydantic import AfterValidator, AwareDatetime, GetPydanticSchema, StringConstraints
from pydantic_core.core_schema import is_instance_schema

from campaign.rules.money import MAX_AMOUNT

NAME_LENGTH = 60
NOTE_LENGTH = 200
PROSE_LENGTH = 5000
REAL_YEARS = range(2000, 2100)


def text(longest: int, *, may_be_empty: bool = False) -> StringConstraints:
    """With no NUL in it, since PostgreSQL cannot store one."""
    return StringConstraints(
        strip_whitespace=True, min_length=0 if may_be_empty else 1, max_length=longest, pattern=r"^[^\x00]*$"
    )


def within(least: int, most: int) -> Interval:
    return Interval(ge=least, le=most)


def _without_repeats(items: list[object]) -> list[object]:
    return list(dict.fromkeys(items))


def _without_zone(at: time) -> time:
    if at.tzinfo:
        raise ValueError("should have no time zone of its own")
    return at


def _in_this_century(moment: datetime) -> datetime:
    if moment.year not in REAL_YEARS:
        raise ValueError("should be a real date, in this century")
    return moment


Name = Annotated[str, text(NAME_LENGTH)]
OptionalName = Annotated[str, text(NAME_LENGTH, may_be_empty=True)]
Reason = Annotated[str, text(NOTE_LENGTH)]
Note = Annotated[str, text(NOTE_LENGTH, may_be_empty=True)]
Prose = Annotated[str, text(PROSE_LENGTH, may_be_empty=True)]  # In Markdown.
# One of the app's own names for something, as a page or an earlier answer gave it.
Key = Annotated[str, StringConstraints(max_length=1000, pattern=r"^[^\x00]*$")]
Seal = Key  # Of a quote or a preview, to say which one was agreed to.

Amount = Annotated[int, within(0, MAX_AMOUNT)]
PositiveAmount = Annotated[Amount, Ge(1)]
Balance = Annotated[int, within(-MAX_AMOUNT, MAX_AMOUNT)]
Quantity = Annotated[int, within(1, 10**9)]
Number = Annotated[int, within(0, 10**9)]  # Of a week, a turn, a lot or a revision.
Id = Annotated[int, within(1, 2**63 - 1)]  # Of a row that is not in the campaign.
Faces = Annotated[tuple[Number, ...], MaxLen(20)]  # Of real dice. The roll checks that they fit it.
TimeOfDay = Annotated[time, AfterValidator(_without_zone)]  # In the campaign's time zone.
RealTime = Annotated[AwareDatetime, AfterValidator(_in_this_century)]


Item = TypeVar("Item")
Distinct = Annotated[Sequence[Item], AfterValidator(_without_repeats)]


# What our own code has made from a file or a form. The rule that takes it checks that it fits.
Parsed = Annotated[Item, GetPydanticSchema(lambda kind, _: is_instance_schema(kind))]
