"""Finding the wanted columns in a spreadsheet, and reading every row under them."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.spreadsheets.cells import Cell, as_text, folded, quoted
from campaign.spreadsheets.grids import Grid, grids_of

MAX_ROWS = 10_000
HEADER_WITHIN = 100


@dataclass(frozen=True)
class Column:
    name: str
    read: Callable[[Cell], Any]
    synonyms: tuple[str, ...] = ()  # Best first.
    required: bool = True  # The file must have the column...
    may_be_empty: bool = False  # ...and unless this is set, a value in every row.
    help: str = ""


@dataclass(frozen=True, order=True)
class Problem:
    row: int
    column: str
    text: str

    def __str__(self) -> str:
        return f"Row {self.row:,}{', ' if self.column else ''}{self.column}: {self.text}"


@dataclass(frozen=True)
class Row:
    number: int  # As a spreadsheet program shows it.
    values: Mapping[
        str, Any
    ]  # By column name. None for an empty cell; no entry if the file lacks the column.

    def problem(self, column: Column, text: str) -> Problem:
        return Problem(self.number, column.name, text)

    def __getitem__(self, column: Column) -> Any:
        return self.values.get(column.name)

    def __contains__(self, column: Column) -> bool:
        return column.name in self.values


@dataclass(frozen=True)
class Reading:
    rows: tuple[Row, ...]  # Only those with no problem.
    problems: tuple[Problem, ...]


@dataclass(frozen=True)
class Table:
    """The cells under the wanted columns, not yet interpreted. JSON can carry its fields."""

    sheet: str
    names: Sequence[str]
    ignored: Sequence[str]  # The file's other columns.
    lines: Sequence[tuple[int, Sequence[Cell], Cell]]  # Row number, cells, and any cell past the header.

    def read(self, columns: Sequence[Column]) -> Reading:
        by_name = {column.name: column for column in columns}
        rows: list[Row] = []
        problems: list[Problem] = []
        for number, cells, overflow in self.lines:
            values, faults = {}, []
            for name, cell in zip(self.names, cells, strict=True):
                try:
                    values[name] = _value(by_name[name], cell)
                except Refusal as refusal:
                    faults.append(Problem(number, name, str(refusal)))
            if overflow:
                advice = "Put quotation marks around a value with a comma in it."
                faults = [Problem(number, "", f"{quoted(overflow)} is past the last column. {advice}")]
            problems += faults
            if not faults:
                rows.append(Row(number, values))
        return Reading(tuple(rows), tuple(problems))


def _value(column: Column, cell: Cell) -> Any:
    if cell != "":
        return column.read(cell)
    if column.required and not column.may_be_empty:
        raise Refusal("This cell is empty.")
    return None


@dataclass(frozen=True)
class _Header:
    grid: Grid
    number: int
    cells: Sequence[Cell]
    places: Mapping[str, Sequence[int]]  # For each wanted column that it has, where.

    def lacks(self, columns: Sequence[Column]) -> list[str]:
        return [column.name for column in columns if column.required and column.name not in self.places]


def find_table(data: bytes, columns: Sequence[Column], *, most_rows: int = MAX_ROWS) -> Table:
    """The header is the row that names the most columns. That settles the sheet and the separator too."""
    candidates = [header for grid in grids_of(data) for header in _headers(grid, columns)]
    header = min(candidates, key=lambda it: (len(it.lacks(columns)), -len(it.places)), default=None)
    if header is None:
        wanted = listed(column.name for column in columns if column.required)
        raise Refusal(f"There is no header. One of the first {HEADER_WITHIN} rows must name {wanted}.")
    if lacking := header.lacks(columns):
        found = listed(quoted(cell) for cell in header.cells if cell != "")
        raise Refusal(f"There is no {listed(lacking, 'or')} column. Row {header.number} has {found}.")
    for name, places in header.places.items():
        if len(places) > 1:
            raise Refusal(f"Row {header.number} has {len(places)} {name} columns. Rename all but one.")
    taken = [places[0] for places in header.places.values()]
    lines = list(islice(_lines(header, taken), most_rows + 1))
    if len(lines) > most_rows:
        raise Refusal(f"That is more than {most_rows:,} rows. Split it into smaller files.")
    if not lines:
        raise Refusal(f"There is nothing under the header in row {header.number}.")
    ignored = [as_text(cell) for place, cell in enumerate(header.cells) if cell != "" and place not in taken]
    return Table(header.grid.sheet, list(header.places), ignored, lines)


def _headers(grid: Grid, columns: Sequence[Column]) -> Iterator[_Header]:
    # Text split at the wrong separator may not parse. A real fault is met again when the rows are read.
    with suppress(Refusal):
        for number, cells in enumerate(islice(grid.rows(), HEADER_WITHIN), 1):
            titles = [_title(cell) for cell in cells]
            if places := {column.name: found for column in columns if (found := _places(column, titles))}:
                yield _Header(grid, number, cells, places)


def _places(column: Column, titles: Sequence[str]) -> list[int]:
    for name in map(_title, (column.name, *column.synonyms)):
        if name in titles:
            return [place for place, title in enumerate(titles) if title == name]
    return []


def _title(cell: Cell) -> str:
    """`Normal cost`, `NORMAL_COST` and `Normal cost (C-bills):` are one title."""
    return re.sub(r"[(\[].*|[\W_]", "", folded(as_text(cell)[:100]))


def _lines(header: _Header, places: Sequence[int]) -> Iterator[tuple[int, Sequence[Cell], Cell]]:
    titles = [header.cells[place] for place in places]
    for number, cells in islice(enumerate(header.grid.rows(), 1), header.number, None):
        if not cells:
            continue
        wanted = [cells[place] if place < len(cells) else "" for place in places]
        # In text, a cell too many means that one was split, and that those after it have shifted.
        overflow = next((cell for cell in cells[len(header.cells) :] if cell), "")
        if wanted != titles and wanted.count("") < len(wanted):
            yield number, wanted, overflow
