from typing import Any

from django import forms
from django.core.validators import RegexValidator

from campaign.armies.services.careers import FOR_THE_GM, FOR_THE_PLAYER
from campaign.designs.mul.abilities import PLAIN, WITH_A_CHOICE, WITH_A_WEAPON, title_of
from campaign.models import Pilot
from campaign.web.edit_form import EditForm
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values


class CareerForm(RowForm[Pilot]):
    class Meta(RowForm.Meta):
        model = Pilot
        fields = [*FOR_THE_PLAYER, *FOR_THE_GM]
        widgets = {"notes": forms.Textarea({"rows": 5})}

    def __init__(self, data: Any, *, row: Pilot, is_gm: bool) -> None:
        super().__init__(data, row=row)
        if not is_gm:
            self.fields = {name: self.fields[name] for name in FOR_THE_PLAYER}
        elif not row.campaign.uses_experience:
            del self.fields["experience"]


class AbilitiesForm(AdaptedForm, EditForm, forms.Form):
    """An ability that names a weapon or a choice has a field of its own, and the rest are ticked."""

    def __init__(self, data: Any, *, pilot: Pilot) -> None:
        super().__init__(data)
        for key in WITH_A_WEAPON:
            self.fields[key] = forms.CharField(
                label=title_of(key),
                required=False,
                max_length=60,
                validators=[
                    RegexValidator(
                        r"[:&<>]",
                        "A weapon’s name cannot contain any of these characters: & < > :",
                        inverse_match=True,
                    )
                ],
                help_text="Enter the weapon’s name as MegaMek spells it, such as “LRM 15”.",
            )
        for key, options in WITH_A_CHOICE.items():
            choices = [("", "No"), *((option, option) for option in options)]
            self.fields[key] = forms.ChoiceField(label=title_of(key), required=False, choices=choices)
        ticked = []
        for ability in pilot.abilities:
            key, _, value = ability.partition(" ")
            if value and (key in WITH_A_WEAPON or value in WITH_A_CHOICE.get(key, ())):
                self.initial[key] = value
            else:
                ticked.append(ability)
        self.fields["others"] = forms.MultipleChoiceField(
            label="Other abilities",
            required=False,
            choices=[(each, title_of(each)) for each in sorted({*PLAIN, *ticked}, key=title_of)],
            initial=ticked,
            widget=forms.CheckboxSelectMultiple,
        )

    def arguments(self, values: Values) -> Values:
        named = (f"{key} {values[key]}" for key in (*WITH_A_WEAPON, *WITH_A_CHOICE) if values[key])
        return {"abilities": [*named, *values["others"]]}
