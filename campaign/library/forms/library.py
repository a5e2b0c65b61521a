from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile


class ManyFilesInput(forms.FileInput):
    allow_multiple_selected = True


class ManyFilesField(forms.FileField):
    def clean(self, data: Any, initial: Any = None) -> "list[UploadedFile]":
        return [super(ManyFilesField, self).clean(file, initial) for file in data or [None]]


class CopyForm(forms.Form):
    source_id = forms.IntegerField(error_messages={"required": "Choose a campaign."})


class UploadForm(forms.Form):
    uploads = ManyFilesField(
        label="MTF or BLK files, or a zip of them",
        allow_empty_file=True,
        widget=ManyFilesInput,
        help_text=(
            "You can upload up to 100 files and 100 MB at once. The zips can hold 20,000 files in total."
        ),
        error_messages={"required": "Choose at least one file."},
    )
    takes_other_units = forms.BooleanField(
        label="Bring in other kinds of unit as plain designs",
        required=False,
        help_text=(
            "Stormcrow has no rules for units such as fighters and ProtoMechs. "
            "Tick this to import just their name, weight and armor. You set their prices."
        ),
    )
