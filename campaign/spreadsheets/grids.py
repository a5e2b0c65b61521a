"""A file's bytes as grids of cells, read a row at a time so that a limit stops the work."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

from charset_normalizer import from_bytes
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from campaign.rules.refusal import Refusal
from campaign.spreadsheets.cells import Cell, tidy, unguarded

_MB = 1024 * 1024
MAX_BYTES = 5 * _MB
MAX_UNPACKED_BYTES = 20 * _MB
MAX_SHEETS = 50
MAX_COLUMNS = 100

_LAST_ROW_OF_A_SHEET = 1_048_576
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_SAVE_AGAIN = "Save it as CSV or XLSX and try again."
_SAVE_ONE = "Save the one sheet as CSV."


@dataclass(frozen=True)
class Grid:
    """One sheet of a workbook, or with no `sheet`, a text file split at one separator."""

    sheet: str
    rows: Callable[[], Iterator[Sequence[Cell]]]  # An empty row has no cells.


def grids_of(data: bytes) -> list[Grid]:
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is too large. A spreadsheet can be {MAX_BYTES // _MB} MB.")
    if data.startswith(_OLE_SIGNATURE):
        raise Refusal(f"That is an old XLS file, or a workbook with a password. {_SAVE_AGAIN}")
    return _sheets(data) if data.startswith(b"PK\x03\x04") else _splittings(data)


def _splittings(data: bytes) -> list[Grid]:
    text = from_bytes(data, cp_isolation=["utf_8", "cp1252", "utf_16"]).best()
    if text is None:
        raise Refusal(f"That file is not a spreadsheet that can be read. {_SAVE_AGAIN}")
    return [Grid("", partial(_text_rows, str(text), separator)) for separator in ",;\t|"]


def _text_rows(text: str, separator: str) -> Iterator[Sequence[Cell]]:
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    count = 0
    try:
        for row in rows:
            count += 1
            cells = [unguarded(tidy(cell)) for cell in row[:MAX_COLUMNS]]
            yield cells if any(cells) else ()
    except csv.Error as error:
        raise Refusal(f"Row {count + 1:,} has a stray quotation mark, or a cell far too long.") from error


def _sheets(data: bytes) -> list[Grid]:
    with _damage_refused():
        entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:  # No more than that is unpacked.
            raise Refusal(f"That workbook unpacks to more than {MAX_UNPACKED_BYTES // _MB} MB. {_SAVE_ONE}")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if len(shown) > MAX_SHEETS:
        raise Refusal(f"That workbook has more than {MAX_SHEETS} sheets. {_SAVE_ONE}")
    return [Grid(sheet.title, partial(_sheet_rows, sheet)) for sheet in shown]


def _sheet_rows(sheet: Any) -> Iterator[Sequence[Cell]]:
    with _damage_refused():
        # Explicit bounds, since some programs record a sheet's size wrongly.
        for row in sheet.iter_rows(max_row=_LAST_ROW_OF_A_SHEET, max_col=MAX_COLUMNS, values_only=True):
            cells = [] if row.count(None) == len(row) else [_cell(value) for value in row]
            yield cells if cells.count("") < len(cells) else ()


def _cell(value: object) -> Cell:
    if value is None:
        return ""
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    return tidy(unescape(str(value)))


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip, XML and number parsers raise.
        raise Refusal(f"That file is damaged, or is not an XLSX workbook. {_SAVE_AGAIN}") from error
