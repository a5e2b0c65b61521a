from django import forms

from campaign.battles.services.results import MOST_FILES
from campaign.designs.errors import UnreadableFile
from campaign.designs.mul import MAX_MUL_BYTES, UnitList, read_mul
from campaign.library.forms.library import ManyFilesField, ManyFilesInput
from campaign.web.submitting import AdaptedForm, Values


class ResultsForm(AdaptedForm, forms.Form):
    uploads = ManyFilesField(
        label="MUL files from MegaMek",
        allow_empty_file=True,
        widget=ManyFilesInput,
        help_text=(
            "Upload the files that MegaMek saved when the game ended: unit lists, the salvage file or the "
            f"full record. Each can be up to {MAX_MUL_BYTES // 2**20} MB."
        ),
        error_messages={"required": "Choose at least one file."},
    )

    def clean_uploads(self) -> list[tuple[str, UnitList]]:
        uploads, read, problems = self.cleaned_data["uploads"], [], []
        if len(uploads) > MOST_FILES:
            raise forms.ValidationError(f"A battle holds at most {MOST_FILES} files.")
        for upload in uploads:
            try:
                read.append((upload.name, read_mul(upload.read(MAX_MUL_BYTES + 1))))
            except UnreadableFile as problem:
                problems.append(f"{upload.name}: {problem}")
        if problems:
            raise forms.ValidationError(problems)
        return read

    def arguments(self, values: Values) -> Values:
        return {"files": values["uploads"]}


class AnswerForm(forms.Form):
    answer = forms.CharField(max_length=20, error_messages={"required": "Choose one of the units."})


class FilingForm(forms.Form):
    seen = forms.CharField(required=False)
