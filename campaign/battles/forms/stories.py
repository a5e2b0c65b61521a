from itertools import groupby
from typing import Any

from django import forms

from campaign.models import Battle, Combatant
from campaign.rules.battles.story import DRAW
from campaign.rules.words import listed
from campaign.web.edit_form import EditForm
from campaign.web.fields import ProseField


class WinnerField(forms.TypedChoiceField):
    def __init__(self, battle: Battle, *, required: bool) -> None:
        sides = groupby(battle.combatants.select_related("army"), key=lambda each: each.side)
        super().__init__(
            label="Who won?",
            choices=[
                *((side, listed(each.army for each in allies)) for side, allies in sides),
                (DRAW, "It was a draw"),
            ],
            coerce=lambda key: key if key == DRAW else int(key),
            empty_value=None,
            required=required,
            initial=battle.winner,
            widget=forms.RadioSelect,
        )


class WinnerForm(EditForm, forms.Form):
    def __init__(self, data: Any, *, battle: Battle) -> None:
        super().__init__(data)
        self.fields["winner"] = WinnerField(battle, required=True)


class AfterActionForm(EditForm, forms.Form):
    note = ProseField(label="After-action note")

    def __init__(self, data: Any, *, combatant: Combatant) -> None:
        super().__init__(data, initial={"note": combatant.after_action_note})
