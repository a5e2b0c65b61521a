"""Finding the wanted columns in each tab of a file, and accounting for every cell that is not under one."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from openpyxl.utils import get_column_letter

from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.spreadsheets.cells import Cell, quoted
from campaign.spreadsheets.grids import MAX_BYTES, MAX_COLUMNS, MB, SAVE_AGAIN, Grid, Unreadable, text_grids
from campaign.spreadsheets.headers import Column, Header, named_in
from campaign.spreadsheets.workbooks import workbook_grids

MAX_ROWS = 10_000
HEADER_WITHIN = 100
EMPTY_TAB = "The tab is empty."
WHOLE_ROW = ""  # In place of a column's name.

_MOST_LISTED = 12
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ZIP_SIGNATURE = b"PK\x03\x04"
_DASH = re.compile("[-–—−]{1,3}")

RawLine = tuple[int, Mapping[str, Cell], Mapping[str, str]]
"""A row's number, then its cells and its faults by column."""


@dataclass(frozen=True)
class Table:
    """A text file or one tab: the cells under the wanted columns, not yet interpreted. JSON can carry it."""

    title: str
    is_hidden: bool = False
    lines: Sequence[RawLine] = ()
    not_read: Sequence[str] = ()  # Sentences about the columns and rows that hold anything else.
    named_after: str = ""  # What its title stands for, where its rows do not say.
    problem: str = ""  # Why none of it can be read.


def find_tables(data: bytes, columns: Sequence[Column], *, most_rows: int = MAX_ROWS) -> list[Table]:
    """One for each tab. The file is refused only if none of them can be read."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is too large. A spreadsheet can be {MAX_BYTES // MB} MB.")
    if data.startswith(_OLE_SIGNATURE):
        raise Refusal(f"That is an old XLS file, or a workbook with a password. {SAVE_AGAIN}")
    grids = workbook_grids(data) if data.startswith(_ZIP_SIGNATURE) else [_best_splitting(data, columns)]
    tables, room = [], most_rows
    for grid in grids:
        try:
            table = _TableFinder(grid, columns).table(most_rows=room + 1)
            if len(table.lines) > room:
                raise Refusal(f"The file has more than {most_rows:,} rows. Split it into smaller files.")
        except Refusal as refusal:
            table = Table(grid.title, grid.is_hidden, problem=str(refusal))
        tables.append(table)
        room -= len(table.lines)
    if len(tables) == 1 and tables[0].problem:
        raise Refusal(tables[0].problem)
    if all(table.problem for table in tables):
        causes = [f"“{table.title}”: {table.problem}" for table in tables[:_MOST_LISTED]]
        raise Refusal(" ".join(["None of its tabs can be read.", *causes]))
    return tables


def _best_splitting(data: bytes, columns: Sequence[Column]) -> Grid:
    def rank(grid: Grid) -> tuple[int, int]:
        headers: list[Header] = []
        # Text split at the wrong separator may not parse. A real fault is met again when the rows are read.
        with suppress(Refusal):
            headers.extend(_possible_headers(grid, columns))
        return min(map(_rank, headers), default=(len(columns), 0))

    return min(text_grids(data), key=rank)


def _possible_headers(grid: Grid, columns: Sequence[Column]) -> Iterator[Header]:
    for number, cells in enumerate(islice(grid.rows(), HEADER_WITHIN), 1):
        if (header := Header.of(number, cells, columns)).places:
            yield header


def _rank(header: Header) -> tuple[int, int]:
    return len(header.lacking), -len(header.places)


class _TableFinder:
    def __init__(self, grid: Grid, columns: Sequence[Column]) -> None:
        self._grid = grid
        self._from_title = {it.name: name for it in columns if (name := named_in(grid.title, it.tab_names))}
        self._columns = [replace(it, required=False) if it.name in self._from_title else it for it in columns]
        self._named_after = ""
        self._other_columns: dict[str, None] = {}
        self._other_rows: list[str] = []

    def table(self, *, most_rows: int) -> Table:
        best = min(_possible_headers(self._grid, self._columns), key=_rank, default=None)
        if best is None and self._grid.title and not any(self._grid.rows()):
            raise Refusal(EMPTY_TAB)
        if best is None:
            wanted = listed(column.name for column in self._columns if column.required)
            raise Refusal(f"There is no header. One of the first {HEADER_WITHIN} rows must name {wanted}.")
        best.check()
        if not (lines := list(islice(self._lines(best), most_rows))):
            raise Refusal(f"There is nothing under the header in row {best.number}.")
        not_read = [_not_read("Column", self._other_columns), _not_read("Row", self._other_rows)]
        return Table(
            self._grid.title, self._grid.is_hidden, lines, [*filter(None, not_read)], self._named_after
        )

    def _lines(self, best: Header) -> Iterator[RawLine]:
        header = None
        for number, cells in enumerate(self._grid.rows(), 1):
            if not (filled := {place: cell for place, cell in enumerate(cells) if not _is_empty(cell)}):
                continue
            if (row := Header.of(number, cells, self._columns)).starts_a_table_like(best):
                row.check()
                header = row
            elif header and any(places[0] in filled for places in header.places.values()):
                yield self._line(number, filled, header)
            else:
                self._other_rows.append(f"{number:,} ({quoted(next(iter(filled.values())))})")

    def _line(self, number: int, filled: dict[int, Cell], header: Header) -> RawLine:
        cells = {name: filled.pop(places[0], "") for name, places in header.places.items()}
        faults = {name: str(cell) for name, cell in cells.items() if isinstance(cell, Unreadable)}
        for name, value in self._from_title.items():
            if cells.get(name, "") == "":
                cells[name] = self._named_after = value
        for place, cell in filled.items():
            if place < len(header.cells):
                self._other_columns[_column_name(header, place)] = None
            else:  # In text, a cell too many means that one was split, and that those after it have shifted.
                advice = "Put quotation marks around a value with a comma in it."
                faults.setdefault(WHOLE_ROW, f"{quoted(cell)} is past the last column. {advice}")
        return number, cells, faults


def _is_empty(cell: Cell) -> bool:
    return isinstance(cell, str) and (not cell or bool(_DASH.fullmatch(cell)))


def _column_name(header: Header, place: int) -> str:
    if place == MAX_COLUMNS:
        return f"all after the first {MAX_COLUMNS}"
    title = header.cells[place]
    return f"{get_column_letter(place + 1)} (no heading)" if title == "" else quoted(title)


def _not_read(kind: str, names: Collection[str]) -> str:
    shown = [*islice(names, _MOST_LISTED)]
    if len(names) > len(shown):
        shown.append(f"{len(names) - len(shown):,} more")
    return f"{kind}{'s' if len(names) > 1 else ''} not read: {listed(shown)}." if names else ""
