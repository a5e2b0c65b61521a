from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.market.services.offers import MOST_ON_OFFER, MOST_WEEKS
from campaign.models import Army, Membership
from campaign.web.fields import AmountField, set_choices


class OfferForm(forms.Form):
    price = AmountField(label="Price each")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_ON_OFFER, initial=1)
    weeks = forms.IntegerField(
        label="For how many weeks",
        min_value=1,
        max_value=MOST_WEEKS,
        initial=1,
        help_text="Enter 1 to end the offer when this week ends.",
    )
    note = forms.CharField(
        max_length=200, required=False, help_text="Optional. Players see this next to the offer."
    )


class TakeOfferForm(forms.Form):
    army = forms.ModelChoiceField(Army.objects.none(), label="Army", empty_label="Choose an army")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_ON_OFFER, initial=1)

    def __init__(self, data: Any, *, member: Membership, army: Army | None) -> None:
        super().__init__(data, initial={"army": army})
        set_choices(self, "army", armies.commanded_by(member).filter(is_opposition=False))
