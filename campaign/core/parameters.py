"""Checking what a command is given against its annotations."""

import re
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from functools import cached_property, partial
from inspect import Parameter, Signature
from typing import Annotated, Any

from django.core.exceptions import ValidationError
from django.db import models
from pydantic import AfterValidator, ConfigDict, TypeAdapter
from pydantic import ValidationError as TypeMismatch

from campaign.core.boundary import Act
from campaign.rules.inputs import Amount, TimeOfDay, text, within
from campaign.rules.refusal import Refusal, RefusalCode

_CONFIG = ConfigDict(arbitrary_types_allowed=True, revalidate_instances="always")
_COLUMN_TYPES: dict[type, Any] = {
    models.BooleanField: bool,
    models.DecimalField: Decimal,
    models.DurationField: timedelta,
    models.PositiveBigIntegerField: Amount,
    models.PositiveIntegerField: Annotated[int, within(0, 2**31 - 1)],
    models.PositiveSmallIntegerField: Annotated[int, within(0, 2**15 - 1)],
    models.SmallIntegerField: Annotated[int, within(-(2**15), 2**15 - 1)],
    models.TimeField: TimeOfDay,
}


class Parameters:
    def __init__(self, signature: Signature, fields: Mapping[str, Any]) -> None:
        named = [each for each in signature.parameters.values() if each.kind is Parameter.KEYWORD_ONLY]
        self.types = {each.name: each.annotation for each in named} | dict(fields)
        self.required = [each.name for each in named if each.default is Parameter.empty]

    @cached_property
    def adapters(self) -> dict[str, TypeAdapter[Any]]:
        # In a tuple, because pydantic will not configure a bare dataclass from outside.
        return {name: TypeAdapter(tuple[kind], config=_CONFIG) for name, kind in self.types.items()}  # type: ignore[valid-type]

    def names_to_read(self, given: Mapping[str, object]) -> list[str]:
        return list(dict.fromkeys([*given, *self.required]))

    def read(self, act: Act, name: str, given: Mapping[str, object]) -> Any:
        if name not in self.types:
            raise _invalid(name, "is not something that this command sets")
        if name not in given:
            raise _invalid(name, "is missing")
        try:
            return self.adapters[name].validate_python((given[name],), context=act)[0]
        except TypeMismatch as mismatch:
            [error, *_] = mismatch.errors(include_input=False)
            if error["type"] == "string_pattern_mismatch":
                raise _invalid(name, "holds a character that cannot be stored") from None
            raise _invalid(name, re.sub(r"^(Value error,|\w+) ", "", error["msg"])) from None


def _invalid(name: str, fault: str) -> Refusal:
    return Refusal(f"“{name[:60]}” {fault}.", RefusalCode.INVALID_INPUT, name)


def columns_of(model: type[models.Model], *names: str) -> dict[str, Any]:
    """The types of these fields, so that a command and its model form share one declaration."""
    return {name: _type_of(model._meta.get_field(name)) for name in names}


def _type_of(column: Any) -> Any:
    kind = column.related_model or Annotated[_value_type(column), AfterValidator(partial(_cleaned, column))]
    return kind | None if column.null else kind


def _value_type(column: Any) -> Any:
    if not isinstance(column, models.CharField | models.TextField):
        return _COLUMN_TYPES[type(column)]
    if column.max_length is None:
        raise TypeError(f"A command can set {column} only once it has a max_length.")
    return Annotated[str, text(column.max_length, may_be_empty=column.blank)]


def _cleaned(column: "models.Field[Any, Any]", value: object) -> Any:
    try:
        return column.clean(value, None)
    except ValidationError as error:
        raise ValueError(f"is not valid. {error.messages[0].removesuffix('.')}") from error
