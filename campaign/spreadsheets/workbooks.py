"""An XLSX workbook as a grid for each tab."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from defusedxml.ElementTree import XMLParser
from openpyxl import load_workbook
from openpyxl.utils import coordinate_to_tuple
from openpyxl.utils.escape import unescape
from openpyxl.worksheet.cell_range import CellRange

from campaign.rules.refusal import Refusal
from campaign.spreadsheets.cells import Cell, tidy, unguarded
from campaign.spreadsheets.grids import MB, ROW_WIDTH, SAVE_AGAIN, Grid, Unreadable, formula_error

MAX_UNPACKED_BYTES = 20 * MB
MAX_TABS = 50
MAX_SPECIAL_CELLS = 50_000
LAST_ROW = 50_000

# Of a control character or an underscore. openpyxl has undone some already, so any other is the text itself.
_ESCAPE = re.compile("_x00(?:[01][0-9A-F]|5F)_", re.IGNORECASE)
_SAVE_ONE = "Save the one tab as CSV."
_NO_RESULT = Unreadable(
    "This formula has no saved result. Open the file in a spreadsheet program and save it."
)


def workbook_grids(data: bytes) -> Iterator[Grid]:
    with _damage_refused():
        entries = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if sum(entry.file_size for entry in entries) > MAX_UNPACKED_BYTES:  # No more than that is unpacked.
            raise Refusal(f"That workbook unpacks to more than {MAX_UNPACKED_BYTES // MB} MB. {_SAVE_ONE}")
        book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    if len(book.worksheets) > MAX_TABS:
        raise Refusal(f"That workbook has more than {MAX_TABS} tabs. {_SAVE_ONE}")
    for sheet in book.worksheets:
        yield Grid(_Tab(sheet).rows, tidy(sheet.title), is_hidden=sheet.sheet_state != "visible")


class _Tab:
    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet

    @cached_property
    def _survey(self) -> "_Survey":
        survey = _Survey()
        with self._sheet._get_source() as source:
            XMLParser(target=survey).feed(source.read())
        return survey

    def rows(self) -> Iterator[Sequence[Cell]]:
        merged: dict[int, tuple[Cell, int]] = {}  # By column: the value, and the last row that it covers.
        with _damage_refused():
            survey = self._survey
            # Explicit bounds, since some programs record a tab's size wrongly.
            rows = self._sheet.iter_rows(max_row=max(survey.filled_rows, default=1), max_col=ROW_WIDTH)
            for number, row in enumerate(rows, 1):
                if number not in survey.filled_rows and not merged:
                    yield ()
                    continue
                cells = [_value(cell) for cell in row]
                for column in survey.without_result.get(number, ()):
                    cells[column] = _NO_RESULT
                for column, last_row in survey.merged_down.get(number, ()):
                    merged[column] = cells[column], last_row
                for column, (value, _) in merged.items():
                    cells[column] = value
                merged = {column: span for column, span in merged.items() if span[1] > number}
                yield cells if cells.count("") < len(cells) else ()


def _value(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if cell.data_type == "e":
        return formula_error(value)
    if cell.data_type == "d":
        return Unreadable("This cell holds a date or a time. Format it as text and type it again.")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return value
    text = tidy(_ESCAPE.sub(lambda escape: unescape(escape[0]), str(value)))
    return unguarded(text)  # It may have begun as our CSV.


class _Survey:
    """Collects the filled rows, merged cells and formulas with no saved result from a tab's XML.

    Reading a row at a time, openpyxl gives such cells as empty. Reading a whole tab, it has no limit on
    memory. Columns count from 0 here.
    """

    def __init__(self) -> None:
        self.merged_down: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
        self.without_result: defaultdict[int, list[int]] = defaultdict(list)
        self.filled_rows: set[int] = set()
        self._count = self._row = 0
        self._element = self._address = ""
        self._is_text = self._awaits_result = False

    def start(self, name: str, attrs: dict[str, str]) -> None:
        self._element = name.rpartition("}")[2]
        if self._element in ("v", "is", "f"):
            if self._row > LAST_ROW:
                raise Refusal(f"Row {self._row:,} is too far down. A tab can have {LAST_ROW:,} rows.")
            self.filled_rows.add(self._row)
        if self._element == "row":
            self._row = int(attrs.get("r", self._row + 1))
        elif self._element == "c":
            self._address, self._is_text = attrs.get("r", ""), attrs.get("t") == "str"
        elif self._element == "f":
            self._awaits_result = bool(self._address) and not self._is_text  # Text may really be empty.
        elif self._element == "mergeCell":
            span = CellRange(attrs["ref"])
            if span.max_row > span.min_row and self._has_room(span.min_col):
                self.merged_down[span.min_row].append((span.min_col - 1, span.max_row))

    def data(self, content: str) -> None:
        if self._element == "v" and content.strip():
            self._awaits_result = False

    def end(self, name: str) -> None:
        if name.rpartition("}")[2] == "c":
            if self._awaits_result:
                row, column = coordinate_to_tuple(self._address)
                if self._has_room(column):
                    self.without_result[row].append(column - 1)
            self._address, self._awaits_result = "", False

    def _has_room(self, column: int) -> bool:
        self._count += 1
        if self._count > MAX_SPECIAL_CELLS:
            kinds = "merged cells or formulas with no saved result"
            raise Refusal(f"There are more than {MAX_SPECIAL_CELLS:,} {kinds}. {_SAVE_ONE}")
        return column <= ROW_WIDTH


@contextmanager
def _damage_refused() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip, XML and number parsers raise.
        raise Refusal(f"That file is damaged, or is not an XLSX workbook. {SAVE_AGAIN}") from error
