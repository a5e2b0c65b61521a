from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict

from campaign.spreadsheets.grids import MAX_BYTES, MB
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.tables import Table, find_tables
from campaign.web.fields import refusal_as_error

_MOST_CARRIED = 2_000_000  # Django takes a form of up to 2.5 MB.
_ANSWER = "answer:"


class SpreadsheetForm(forms.Form):
    """Cleans a file to its tables, signed so that the preview can carry them and the server keep nothing."""

    file = forms.FileField(
        label="CSV or XLSX file",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx"}),
        error_messages={"required": "Choose a file.", "empty": "That file is empty."},
    )

    def __init__(
        self, data: Any, files: Any, *, columns: Sequence[Column], purpose: str, most_rows: int
    ) -> None:
        super().__init__(data, files)
        self._columns, self._purpose, self._most_rows = columns, purpose, most_rows
        limits = f"Up to {MAX_BYTES // MB} MB and {most_rows:,} rows."
        self.fields["file"].help_text = f"{limits} You see what would change first."

    def clean_file(self) -> str:
        with refusal_as_error():
            tables = find_tables(
                self.cleaned_data["file"].read(MAX_BYTES + 1), self._columns, most_rows=self._most_rows
            )
        return carry([asdict(table) for table in tables], purpose=self._purpose)


def carry(data: object, *, purpose: str) -> str:
    carried = signing.dumps(data, salt=_salt(purpose), compress=True)
    if len(carried) > _MOST_CARRIED:
        raise forms.ValidationError("That is too much text to preview. Split it into smaller files.")
    return carried


def carried_data(carried: str, *, purpose: str) -> Any:
    """None unless `carry` signed it for this purpose."""
    try:
        return signing.loads(carried, salt=_salt(purpose))
    except signing.BadSignature:
        return None


def carried_tables(carried: str, *, purpose: str) -> list[Table]:
    return [Table(**fields) for fields in carried_data(carried, purpose=purpose) or ()]


def _salt(purpose: str) -> str:
    return f"tables:{purpose}"


def ticked_tabs(data: QueryDict, tables: Sequence[Table]) -> list[int] | None:
    """None until the preview's list of tabs has been sent back."""
    if "tabs_listed" not in data:
        return None
    return [position for position in range(len(tables)) if str(position) in data.getlist("tab")]


def answers_in(data: QueryDict) -> dict[str, str]:
    return {name.removeprefix(_ANSWER): str(data[name]) for name in data if name.startswith(_ANSWER)}
