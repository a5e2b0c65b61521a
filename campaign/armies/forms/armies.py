from typing import Any

from django import forms
from django.utils.text import capfirst

from campaign.armies.selectors import armies
from campaign.armies.services.armies import SETTINGS
from campaign.models import Army, Campaign, Faction, Membership, User
from campaign.people.selectors import people
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.fields import AmountField, set_choices
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values

OPPOSITION = "opposition"
_FOLLOWS_FACTION = [("unknown", "Same as its faction"), ("true", "Yes"), ("false", "No")]


class OwnArmyForm(forms.Form):
    name = forms.CharField(label="Army name", max_length=NAME_LENGTH)
    faction = forms.ModelChoiceField(Faction.objects.none(), required=False, empty_label="None")

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        set_choices(self, "faction", factions := armies.factions(campaign))
        if not factions:
            del self.fields["faction"]


class AnyArmyForm(OwnArmyForm):
    """The GM's: an army for a player, one to run, or the opposition."""

    run_by = forms.ChoiceField(
        required=False,
        help_text=(
            "The opposition is the enemy force that the GM plays. "
            "It gets its units for free, and is hidden from the players until its first battle starts."
        ),
    )

    def __init__(self, data: Any, *, member: Membership) -> None:
        super().__init__(data, campaign=member.campaign)
        self._users: dict[str, User] = {str(user.pk): user for user in people.users(member.campaign)}
        self.fields["run_by"].initial = str(member.user_id)
        self.fields["run_by"].choices = [  # type: ignore[attr-defined]
            *self._users.items(),
            ("", "The GM, under the same rules as a player"),
            (OPPOSITION, "The GM, as the opposition"),
        ]

    def clean(self) -> dict[str, Any]:
        run_by = self.cleaned_data.pop("run_by", "")
        return self.cleaned_data | {"player": self._users.get(run_by), "is_opposition": run_by == OPPOSITION}


class RenameArmyForm(RowForm[Army]):
    class Meta(RowForm.Meta):
        model = Army
        fields = ["name"]


class ArmyRulingsForm(RowForm[Army]):
    class Meta(RowForm.Meta):
        model = Army
        fields = list(SETTINGS)

    def __init__(self, data: Any, *, row: Army) -> None:
        super().__init__(data, row=row)
        set_choices(self, "faction", armies.factions(row.campaign))
        for name in ("uses_vehicles_override", "has_drivers_override"):
            self.fields[name].widget.choices = _FOLLOWS_FACTION
        if not row.is_opposition:
            del self.fields["is_hidden"]


class MoneyForm(AdaptedForm, forms.Form):
    KINDS = {
        "spend": "an expense that Stormcrow does not track, such as a bribe",
        "grant": "a grant from the GM, which adds money",
        "deduct": "a correction that takes money away",
    }

    kind = forms.ChoiceField(
        label="Kind of entry",
        choices=[(key, capfirst(text)) for key, text in KINDS.items()],
        widget=forms.RadioSelect,
    )
    amount = AmountField(min_value=1, help_text="For example, 250,000 or 250k.")
    reason = forms.CharField(
        label="What it is for", max_length=200, help_text="Everyone can read this in the ledger."
    )

    def __init__(self, data: Any, *, is_gm: bool) -> None:
        super().__init__(data, initial={"kind": "grant"})
        if not is_gm:
            del self.fields["kind"]

    def arguments(self, values: Values) -> Values:
        return {"amount": values["amount"], "reason": values["reason"]}
