"""Every list is paged in the same way."""

from collections.abc import Callable
from typing import Generic, TypeVar

from django.db.models import Model, QuerySet
from pydantic import BaseModel, Field, create_model

from campaign.api.schemas.common import Output

Item = TypeVar("Item", bound=Output)
Row = TypeVar("Row", bound=Model)


class Paged(Output, Generic[Item]):
    items: list[Item]
    count: int = Field(description="How many there are on all of the pages.")
    next_page: int | None = Field(description="The number of the next page, or null if this is the last.")


def page_of(item: type[Output]) -> type[Output]:
    """With a plain name for the description, such as `ArmyPage`."""
    return create_model(f"{item.__name__.removesuffix('Out')}Page", __base__=Paged[item])  # type: ignore[valid-type]


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=10**6)
    page_size: int = Field(50, ge=1, le=200)

    def of(self, rows: QuerySet[Row], show: Callable[[Row], Item]) -> Paged[Item]:
        return self.holding([show(row) for row in self.cut_from(rows)], out_of=rows.count())

    def cut_from(self, rows: QuerySet[Row]) -> QuerySet[Row]:
        """A page beyond the last is empty."""
        return rows[(self.page - 1) * self.page_size : self.page * self.page_size]

    def holding(self, items: list[Item], *, out_of: int) -> Paged[Item]:
        is_last = self.page * self.page_size >= out_of
        return Paged(items=items, count=out_of, next_page=None if is_last else self.page + 1)
