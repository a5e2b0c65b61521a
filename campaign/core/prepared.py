"""Queries whose SQL is built once. Django takes several times as long to build one as to run it."""

from collections.abc import Callable
from copy import copy
from functools import cache, wraps
from typing import Any, TypeVar, TypeVarTuple

from django.db import connections
from django.db.models import BigIntegerField, Expression, QuerySet

from campaign.models import Membership

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


def prepared(select: Callable[[*Arguments], QuerySet[Any, Row]]) -> Callable[[*Arguments], list[Row]]:
    """For the busiest pages. `select` is given blanks for its arguments, and each call only fills them in.

    So it can pass a row or a whole number on to the query, but cannot look into it. Of a member it can also
    pass on `campaign_id` and `user_id`, and it can ask `is_gm`, since each role has a statement of its own.
    """

    @cache
    def statement(*roles: bool | None) -> _Statement:
        build: Callable[..., QuerySet[Any, Row]] = select
        return _Statement(build(*(_blank_for(place, is_gm) for place, is_gm in enumerate(roles))))

    @wraps(select)
    def rows(*arguments: *Arguments) -> list[Row]:
        roles = (each.is_gm if isinstance(each, Membership) else None for each in arguments)
        return statement(*roles).rows(arguments)

    return rows


class _Blank(Expression):
    def __init__(self, place: int, attribute: str = "pk") -> None:
        super().__init__(BigIntegerField())
        self.place, self.attribute = place, attribute

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]

    def filled_from(self, arguments: tuple[Any, ...]) -> int | None:
        argument = arguments[self.place]
        number: int = argument if isinstance(argument, int) else getattr(argument, self.attribute)
        return number if abs(number) <= BigIntegerField.MAX_BIGINT else None  # SQLite would raise an error.


def _blank_for(place: int, is_gm: bool | None) -> _Blank | Membership:
    if is_gm is None:
        return _Blank(place)
    return Membership(is_gm=is_gm, **{name: _Blank(place, name) for name in ("pk", "campaign_id", "user_id")})


class _Statement:
    """This is the only code that reaches into Django's compiler, so check it when Django is upgraded."""

    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.queryset = queryset
        self.compiler = queryset.all().query.get_compiler(queryset.db)
        self.sql, self.parameters = self.compiler.as_sql()

    def rows(self, arguments: tuple[Any, ...]) -> list[Any]:
        filled = [
            each.filled_from(arguments) if isinstance(each, _Blank) else each for each in self.parameters
        ]
        queryset, compiler = self.queryset.all(), copy(self.compiler)
        compiler.connection = connections[queryset.db]  # Each thread has its own.
        compiler.as_sql = lambda *_, **__: (self.sql, tuple(filled))
        queryset.query.get_compiler = lambda *_, **__: compiler  # type: ignore[method-assign]
        return list(queryset)
