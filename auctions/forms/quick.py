"""Setting up a quick auction, and agreeing its normal costs."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from auctions.models import ProposedCost
from auctions.services.quick import QuickPlayer
from campaign.models import Design
from campaign.rules.presets import PRESETS, Preset
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField
from campaign.web.submitting import AdaptedForm, Values

RACES = [("", "Choose…"), *((race, race) for race in PRESETS[Preset.STARMARINES].factions)]
NAME_LENGTH = 30


class QuickForm(forms.Form):
    race = forms.ChoiceField(choices=RACES, error_messages={"required": "Choose your race."})
    points = AmountField(label="Build points", min_value=1)
    name = forms.CharField(max_length=NAME_LENGTH, required=False)
    rivals_race = forms.ChoiceField(
        label="Race", choices=RACES, error_messages={"required": "Choose your rival’s race."}
    )
    rivals_points = AmountField(label="Build points", min_value=1, required=False)
    rivals_name = forms.CharField(label="Name", max_length=NAME_LENGTH, required=False)

    def __init__(self, data: Any) -> None:
        super().__init__(data)
        self.fields["rivals_points"].widget.attrs |= {"placeholder": "Same as yours", "inputmode": "numeric"}
        for name in ("name", "rivals_name"):
            self.fields[name].widget.attrs["placeholder"] = "Optional"
        self.fields["points"].widget.attrs["inputmode"] = "numeric"

    def columns(self) -> list[tuple[str, list[forms.BoundField]]]:
        fields = list(self)
        return [("You", fields[:3]), ("Your rival", fields[3:])]

    def sides(self) -> tuple[QuickPlayer, QuickPlayer]:
        sent = self.cleaned_data
        return (
            QuickPlayer(sent["race"], sent["points"], sent["name"]),
            QuickPlayer(sent["rivals_race"], sent["rivals_points"] or sent["points"], sent["rivals_name"]),
        )


class AgreementForm(AdaptedForm, EditForm, forms.Form):
    """F6. Each field starts with the figure last entered, so that sending the form as it is confirms it."""

    def __init__(
        self, data: Any, *, designs: Iterable[Design], proposals: Mapping[int, ProposedCost], player_id: int
    ) -> None:
        super().__init__(data)
        self._designs = {f"cost-{design.pk}": design for design in designs}
        self.to_confirm: list[int] = []
        for name, design in self._designs.items():
            field = self.fields[name] = AmountField(
                label=design.name, required=False, initial=design.normal_cost
            )
            field.widget.attrs["inputmode"] = "numeric"
            if proposal := proposals.get(design.pk):
                field.initial = proposal.amount
                if proposal.player_id == player_id:
                    field.help_text = "Waiting for your rival to confirm."
                else:
                    field.help_text = f"Your rival says {proposal.amount:,}."
                    self.to_confirm.append(proposal.amount)

    def clean(self) -> None:
        super().clean()
        if not self.errors and not self.arguments(self.cleaned_data)["costs"]:
            raise forms.ValidationError("Enter at least one normal cost.")

    def arguments(self, values: Values) -> Values:
        return {
            "costs": {each: values[name] for name, each in self._designs.items() if values[name] is not None}
        }
