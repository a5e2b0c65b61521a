"""The ways to begin a campaign."""

from django import forms

from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.presets import PRESETS, Preset
from campaign.rules.weeks import time_zones

MERCENARY = "mercenary"


class SampleForm(forms.Form):
    preset: forms.ChoiceField = forms.TypedChoiceField(
        coerce=Preset, choices=[(key, data.label) for key, data in PRESETS.items()]
    )
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": True}))

    def clean_time_zone(self) -> str:
        """The browser's guess, which is no reason to refuse the form."""
        zone: str = self.cleaned_data["time_zone"]
        return zone if zone in time_zones() else "UTC"


class StartForm(SampleForm):
    name = forms.CharField(label="Campaign name", max_length=NAME_LENGTH)
    preset = forms.ChoiceField(
        label="Game",
        choices=[
            (Preset.BATTLETECH, "BattleTech, with the house rules as published"),
            (MERCENARY, "BattleTech, as a mercenary company with lances, running costs and full contracts"),
            (Preset.STARMARINES, "StarMarines, in build points"),
        ],
        initial=Preset.BATTLETECH,
        widget=forms.RadioSelect,
        help_text="This only sets the starting house rules. You can change every one of them later.",
    )

    field_order = ["name"]

    def clean_preset(self) -> Preset:
        chosen = self.cleaned_data["preset"]
        self.cleaned_data["is_mercenary"] = chosen == MERCENARY
        return Preset.BATTLETECH if chosen == MERCENARY else Preset(chosen)


class LoadForm(forms.Form):
    file = forms.FileField(
        label="Campaign file",
        help_text=(
            "Choose a .stormcrow file that was downloaded from a GM dashboard, on this server or another."
        ),
        error_messages={"required": "Choose a file."},
    )
