from collections.abc import Iterable
from typing import Any

from django import forms

from campaign.gm.forms.corrections import ReasonForm
from campaign.models import Campaign
from campaign.web.edit_form import EditForm
from campaign.web.fields import DiceField
from campaign.web.submitting import AdaptedForm, Values
from workshop.forms.drafts import DraftForm
from workshop.models import Draft
from workshop.rules.factory import MOST_UNITS
from workshop.rules.kinks import Ruling
from workshop.rules.refits import RefitClass
from workshop.services.kinks import MOST_PILOTING_MODIFIER


def _reason_field() -> forms.CharField:
    return forms.CharField(max_length=200, help_text="It goes in the log, for everyone to read.")


class OwnDiceForm(forms.Form):
    typed = DiceField(label="Your own dice", help_text="Such as “3 4”. Leave it empty to roll automatically.")

    def __init__(self, data: Any, *, campaign: Campaign, rolls: bool = True) -> None:
        super().__init__(data)
        if not (rolls and campaign.typed_dice):
            del self.fields["typed"]


class PilotingForm(OwnDiceForm):
    turn = forms.IntegerField(min_value=1)
    modifier = forms.TypedChoiceField(
        label="Modifier for damage taken in this game",
        coerce=int,
        required=False,
        empty_value=None,
        choices=[("", "No modifier"), *((n, f"+{n}") for n in range(1, MOST_PILOTING_MODIFIER + 1))],
    )

    def clean_modifier(self) -> int:
        return int(self.cleaned_data["modifier"] or 0)


class FabricationForm(forms.Form):
    count = forms.IntegerField(
        label="How many",
        initial=1,
        min_value=1,
        max_value=MOST_UNITS,
        error_messages=dict.fromkeys(
            ("min_value", "max_value"), f"One order builds 1 to {MOST_UNITS} units."
        ),
    )


class ClassRulingForm(DraftForm):
    refit_class = forms.TypedChoiceField(
        label="Class",
        coerce=RefitClass,
        required=False,
        empty_value=None,
        choices=[("", "No override"), *((grade, f"Class {grade}") for grade in RefitClass)],
    )
    reason = _reason_field()

    def __init__(self, data: Any, *, draft: Draft) -> None:
        super().__init__(data, draft=draft)
        self.initial["refit_class"] = draft.ruled_class


class OrderRulingForm(AdaptedForm, forms.Form):
    ruling = forms.ChoiceField(label="What to do", widget=forms.RadioSelect)
    reason = _reason_field()

    def __init__(self, data: Any, *, places: Iterable[int]) -> None:
        super().__init__(data)
        self.fields["ruling"].choices = [  # type: ignore[attr-defined]
            ("finish", "Finish it now"),
            ("cancel", "Cancel it, with a full refund"),
            *((place, f"Move it to place {place} in the queue") for place in places),
        ]

    def arguments(self, values: Values) -> Values:
        place = {"position": int(values["ruling"])} if values["ruling"].isdigit() else {}
        return {"reason": values["reason"], **place}


class QuirkForm(EditForm, ReasonForm):
    to = forms.TypedChoiceField(
        label="The unit",
        coerce=Ruling,
        choices=[(each.value, each.value) for each in Ruling],
        widget=forms.RadioSelect,
    )
