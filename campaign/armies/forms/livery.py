from typing import Any

from django import forms

from campaign.armies.insignia import (
    MAX_JPEG_MEGAPIXELS,
    MAX_MEGABYTES,
    MAX_MEGAPIXELS,
    InsigniaPicture,
    read_upload,
)
from campaign.models import Army
from campaign.models.base import choices_of
from campaign.rules.livery import STORY_LENGTH, STORY_LINES, Colour
from campaign.web.edit_form import EditForm
from campaign.web.fields import LinesField, refusal_as_error


class Swatches(forms.RadioSelect):
    template_name = "campaign/armies/parts/swatches.html"


class LiveryForm(EditForm, forms.Form):
    colour = forms.ChoiceField(choices=choices_of(Colour), widget=Swatches)
    insignia = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/gif,image/webp"}),
        help_text=f"A PNG, JPEG, GIF or WebP of up to {MAX_MEGABYTES} MB and "
        f"{MAX_MEGAPIXELS} megapixels ({MAX_JPEG_MEGAPIXELS} for most JPEGs). "
        "A square looks best, and your colour shows through a transparent background.",
    )
    remove_insignia = forms.BooleanField(
        label="Remove the insignia, and show the army’s initials", required=False
    )
    story = LinesField(
        max_length=STORY_LENGTH,
        help_text=f"Say who they are and what they fight for, in up to {STORY_LENGTH} characters and "
        f"{STORY_LINES} lines.",
    )

    def __init__(self, data: Any, files: Any, *, army: Army) -> None:
        super().__init__(data, files or None, initial={"colour": army.colour, "story": army.story})
        if not army.insignia_seal:
            del self.fields["remove_insignia"]

    def clean_insignia(self) -> InsigniaPicture | None:
        upload = self.cleaned_data["insignia"]
        with refusal_as_error():
            return read_upload(upload) if upload else None
