"""The columns that an import wants, and the row of a file that names them."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.spreadsheets.cells import Cell, as_text, folded, quoted
from campaign.spreadsheets.grids import MAX_COLUMNS

_ANOTHER_SCALE = re.compile(r"[(\[](?:in )?\W*(?:k|m|kg|mil|(?:thousand|million)s?|x? ?1?,?000s?)\b")


@dataclass(frozen=True)
class Column:
    name: str
    read: Callable[[Cell], Any]
    synonyms: tuple[str, ...] = ()  # Best first.
    required: bool = True  # The file must have the column...
    may_be_empty: bool = False  # ...and unless this is set, a value in every row.
    help: str = ""
    tab_names: tuple[str, ...] = ()  # A tab that is named after one of these values needs no such column.


@dataclass(frozen=True)
class Header:
    """A row, seen as a header. Most rows name no column."""

    number: int
    cells: Sequence[Cell]
    places: Mapping[str, Sequence[int]]  # For each wanted column that it names, where.
    lacking: Sequence[str]

    @classmethod
    def of(cls, number: int, cells: Sequence[Cell], columns: Sequence[Column]) -> "Header":
        titles = [
            _title(cell[:100]) if cell and isinstance(cell, str) else "" for cell in cells[:MAX_COLUMNS]
        ]
        places = {column.name: found for column in columns if (found := _places(column, titles))}
        lacking = [column.name for column in columns if column.required and column.name not in places]
        return cls(number, cells, places, lacking)

    def starts_a_table_like(self, best: "Header") -> bool:
        """Tables may stand one under another, each with its own columns in its own order."""
        if self.cells == best.cells:
            return True
        is_mostly_titles = 2 * len(self.places) > sum(cell != "" for cell in self.cells)
        names_as_many = self.places.keys() >= best.places.keys()
        return not self.lacking and len(self.places) > 1 and (is_mostly_titles or names_as_many)

    def check(self) -> None:
        if self.lacking:
            found = listed(quoted(cell) for cell in self.cells if cell != "")
            raise Refusal(
                f"There is no {listed(self.lacking, 'or')} column. Row {self.number:,} has {found}."
            )
        for name, places in self.places.items():
            if len(places) > 1:
                raise Refusal(f"Row {self.number:,} has {len(places)} {name} columns. Rename all but one.")
            if _ANOTHER_SCALE.search(folded(title := as_text(self.cells[places[0]]))):
                advice = "Write its figures in full, and take the brackets out of its heading."
                raise Refusal(
                    f"The column {quoted(title)} seems to use another scale, such as thousands. {advice}"
                )


def named_in(title: str, names: Iterable[str]) -> str | None:
    """The one name that a tab's title holds, as “Norx weapons” holds Norx."""

    def words(text: str) -> str:
        return " ".join(["", *re.findall(r"[^\W_]+", folded(text)), ""])

    held = [name for name in names if words(name) in words(title) and words(name).strip()]
    found = [name for name in held if words(name) == words(title)] or held
    return found[0] if len(found) == 1 else None


def _places(column: Column, titles: Sequence[str]) -> list[int]:
    for name in map(_title, (column.name, *column.synonyms)):
        if name in titles:
            return [place for place, title in enumerate(titles) if title == name]
    return []


@lru_cache(maxsize=1024)  # Every row is tried as a header.
def _title(text: str) -> str:
    """`Normal cost`, `NORMAL_COST` and `Normal cost (C-bills):` are one title."""
    return re.sub(r"[(\[].*|[\W_]", "", folded(text))
