"""Grids of cells, read a row at a time so that a limit stops the work, and a text file as one."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from charset_normalizer import from_bytes

from campaign.rules.refusal import Refusal
from campaign.spreadsheets.cells import FORMULA_ERROR, Cell, tidy, unguarded

MB = 1024 * 1024
MAX_BYTES = 5 * MB
MAX_COLUMNS = 100
ROW_WIDTH = MAX_COLUMNS + 1  # The extra cell shows whether a file is wider than we read.
SAVE_AGAIN = "Save it as CSV or XLSX and try again."


@dataclass(frozen=True)
class Grid:
    rows: Callable[[], Iterator[Sequence[Cell]]]  # An empty row has no cells.
    title: str = ""  # Of a workbook's tab.
    is_hidden: bool = False


class Unreadable(str):
    """Stands in for a cell that holds no usable value. Its text says why."""


def formula_error(code: str) -> Unreadable:
    return Unreadable(f"This cell shows the error {code}, not a value.")


def text_grids(data: bytes) -> list[Grid]:
    """The text, split at each of the usual separators."""
    text = from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if text is None:
        raise Refusal(f"That file is not a spreadsheet that can be read. {SAVE_AGAIN}")
    return [Grid(partial(_rows, str(text), separator)) for separator in ",;\t|"]


def _cell(text: str) -> Cell:
    return formula_error(text) if FORMULA_ERROR.match(text) else unguarded(text)


def _rows(text: str, separator: str) -> Iterator[Sequence[Cell]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    count = 0
    try:
        for row in rows:
            count += 1
            cells = [_cell(tidy(cell)) for cell in row[:ROW_WIDTH]]
            yield cells if any(cells) else ()
    except csv.Error as error:
        raise Refusal(f"Row {count + 1:,} has a stray quotation mark, or a cell far too long.") from error
