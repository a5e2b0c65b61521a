from typing import Any

from django import forms

from campaign.battles.selectors.battles import enemies_of
from campaign.battles.services.reports import MOST_KILLS
from campaign.models import Fielding
from campaign.models.library import MOST_NAME_LENGTH
from campaign.web.edit_form import EditForm
from campaign.web.fields import set_choices
from campaign.web.submitting import AdaptedForm, Values


class EnemiesField(forms.ModelMultipleChoiceField[Fielding]):
    def label_from_instance(self, obj: Fielding) -> str:
        return f"{obj.unit} ({obj.combatant.army})"


class KillsForm(AdaptedForm, EditForm, forms.Form):
    fielded = EnemiesField(
        Fielding.objects.none(),
        label="Enemies destroyed",
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    others = forms.CharField(
        label="Any others, by name",
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text="Put each on a line of its own.",
    )

    def __init__(self, data: Any, *, fielding: Fielding) -> None:
        enemies, others, ticked = enemies_of(fielding), list(fielding.victims), []
        for enemy in enemies:
            if enemy.unit.name in others:
                others.remove(enemy.unit.name)
                ticked.append(enemy)
        super().__init__(data, initial={"fielded": ticked, "others": "\n".join(others)})
        set_choices(self, "fielded", enemies)
        if not enemies:
            del self.fields["fielded"]
            self.fields["others"].label = "Enemies destroyed, by name"

    def clean_others(self) -> list[str]:
        names = [line.strip() for line in self.cleaned_data["others"].splitlines() if line.strip()]
        if len(names) > MOST_KILLS or any(len(name) > MOST_NAME_LENGTH for name in names):
            raise forms.ValidationError(
                f"List at most {MOST_KILLS} names, each of up to {MOST_NAME_LENGTH} characters."
            )
        return names

    def arguments(self, values: Values) -> Values:
        return {"victims": [*(enemy.unit.name for enemy in values.get("fielded", ())), *values["others"]]}
