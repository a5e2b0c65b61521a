from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing

from campaign.forms.fields import refusal_as_error
from campaign.spreadsheets.grids import MAX_BYTES
from campaign.spreadsheets.reader import Column, Table, find_table

_MOST_CARRIED = 2_000_000  # Django takes a form of up to 2.5 MB.


class SpreadsheetForm(forms.Form):
    """Cleans a file to its table, signed so that the preview can carry it and the server keep nothing."""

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
        limits = f"Up to {MAX_BYTES // 2**20} MB and {most_rows:,} rows."
        self.fields["file"].help_text = f"{limits} You see what would change first."

    def clean_file(self) -> str:
        with refusal_as_error():
            table = find_table(
                self.cleaned_data["file"].read(MAX_BYTES + 1), self._columns, most_rows=self._most_rows
            )
        carried = signing.dumps(asdict(table), salt=self._purpose, compress=True)
        if len(carried) > _MOST_CARRIED:
            raise forms.ValidationError("That is too much text to preview. Split it into smaller files.")
        return carried


def carried_table(carried: str, *, purpose: str) -> Table | None:
    try:
        return Table(**signing.loads(carried, salt=purpose))
    except signing.BadSignature:
        return None
