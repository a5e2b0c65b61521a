from typing import Any

from django import forms

from campaign.models import Army, Membership
from campaign.people.selectors import people
from campaign.web.fields import set_choices


class DeputyForm(forms.Form):
    member = forms.ModelChoiceField(Membership.objects.none(), label="New deputy", empty_label="Choose…")

    def __init__(self, data: Any, *, army: Army) -> None:
        super().__init__(data)
        others = people.members(army.campaign).exclude(user=army.player).exclude(deputy_posts__army=army)
        set_choices(self, "member", others)
