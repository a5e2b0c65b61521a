from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.market.services.buying import MOST_UNITS_AT_ONCE
from campaign.models import Army, Membership, Site
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.fields import set_choices


class BuyUnitsForm(forms.Form):
    army = forms.ModelChoiceField(Army.objects.none(), label="Army", empty_label="Choose an army")
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_UNITS_AT_ONCE, initial=1)
    name = forms.CharField(label="Unit name", max_length=NAME_LENGTH, required=False, help_text="Optional.")
    site = forms.ModelChoiceField(
        Site.objects.none(),
        label="Deliver to",
        empty_label=None,
        help_text="Only the opposition can choose a site other than Outreach.",
    )

    def __init__(self, data: Any, *, member: Membership, buyers: list[Army], army: Army | None) -> None:
        sites = armies.sites(member.campaign)
        super().__init__(data, initial={"army": army, "site": sites[0]})
        set_choices(self, "army", armies.commanded_by(member))
        set_choices(self, "site", sites)
        if not any(army.is_opposition for army in buyers):
            del self.fields["site"]
