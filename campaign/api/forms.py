from django import forms

from campaign.rules.inputs import NAME_LENGTH


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Name of the token", max_length=NAME_LENGTH, help_text="Such as “Roster spreadsheet”."
    )
    is_read_only = forms.BooleanField(
        label="Read-only",
        required=False,
        initial=True,
        help_text="Untick this if the program must bid, repair or upload results.",
    )
