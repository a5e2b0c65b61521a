"""Reading every cell of a file's tables as its column says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from campaign.rules.refusal import Refusal
from campaign.spreadsheets.cells import Cell
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.tables import WHOLE_ROW, RawLine, Table


class Place(NamedTuple):
    """Where a row is, as a spreadsheet program shows it."""

    tab: str  # Empty where the file has only one.
    number: int
    noun: str = "row"  # Another kind of file has other things to count.

    def __str__(self) -> str:
        return f"{self.noun} {self.number:,}" + (f" of “{self.tab}”" if self.tab else "")


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    column: str
    text: str
    is_mendable_here: bool = False  # On the preview, by answering a question or unticking another tab.

    @property
    def where(self) -> str:
        place = str(self.place)
        return ", ".join(filter(None, (place[0].upper() + place[1:], self.column)))

    def __str__(self) -> str:
        return f"{self.where}: {self.text}"


@dataclass(frozen=True)
class ParsedRow:
    place: Place
    # By column name. None for an empty cell; no entry if the file lacks the column.
    values: Mapping[str, Any]
    unreadable: frozenset[str] = frozenset()  # The columns whose cells could not be read.

    def problem(self, column: Column, text: str, *, is_mendable_here: bool = False) -> Problem:
        return Problem(self.place, column.name, text, is_mendable_here)

    def __getitem__(self, column: Column) -> Any:
        return self.values.get(column.name)

    def __contains__(self, column: Column) -> bool:
        return column.name in self.values


@dataclass
class ParsedRows:
    rows: list[ParsedRow] = field(default_factory=list)  # Those with no problem.
    bad_rows: list[ParsedRow] = field(default_factory=list)  # The others, with the cells that could be read.
    problems: list[Problem] = field(default_factory=list)
    answers: Mapping[str, str] = field(default_factory=dict)  # To the preview's questions, by their keys.


def read(tables: Sequence[Table], columns: Sequence[Column], *, ticked: Iterable[int]) -> ParsedRows:
    """The rows of the tables with these positions."""
    parsed, by_name = ParsedRows(), {column.name: column for column in columns}
    for table in (tables[position] for position in ticked):
        for line in table.lines:
            row, problems = _read_line(table.title if len(tables) > 1 else "", line, by_name)
            (parsed.bad_rows if problems else parsed.rows).append(row)
            parsed.problems += problems
    return parsed


def _read_line(tab: str, line: RawLine, columns: Mapping[str, Column]) -> tuple[ParsedRow, list[Problem]]:
    number, cells, known_faults = line
    place, values, faults = Place(tab, number), {}, dict(known_faults)
    for name, cell in cells.items():
        try:
            if name not in faults:
                values[name] = _value(columns[name], cell)
        except Refusal as refusal:
            faults[name] = str(refusal)
    if WHOLE_ROW in faults:  # Its cells may have shifted. The first column only says what the row is about.
        first = dict(list(values.items())[:1])
        return ParsedRow(place, first, frozenset(cells)), [Problem(place, WHOLE_ROW, faults[WHOLE_ROW])]
    return ParsedRow(place, values, frozenset(faults)), [Problem(place, *fault) for fault in faults.items()]


def _value(column: Column, cell: Cell) -> Any:
    if cell != "":
        return column.read(cell)
    if column.required and not column.may_be_empty:
        raise Refusal("This cell is empty.")
    return None
