"""Opening an auction, and its clock."""

from typing import Any

from django import forms

from auctions.models import Auction
from auctions.rules.clock import Clock
from auctions.rules.orders import STAKE_PERCENT, WORTH_PERCENT
from auctions.selectors.auctions import battles_to_auction_for
from campaign.forms.base import RowForm
from campaign.forms.fields import set_choices
from campaign.models import Army, Battle, Campaign

SELF_BIDDING_HELP = (
    f"Up to {WORTH_PERCENT}% of a lot’s normal cost, but no more than {STAKE_PERCENT}% of the treasury, "
    "and never for the enemy’s vehicles."
)


class ClockForm(RowForm[Auction]):
    class Meta(RowForm.Meta):
        model = Auction
        fields = ["turn_limit", "quiet_from", "quiet_until"]

    def clock(self) -> Clock:
        return Clock(**{name: self.cleaned_data[name] for name in ClockForm.Meta.fields})


class OpenForm(ClockForm):
    battle = forms.ModelChoiceField(
        Battle.objects.none(),
        label="Before which battle",
        required=False,
        blank=True,
        empty_label="No battle",
        widget=forms.RadioSelect,
        help_text="Its armies bid, hidden opposition aside, and it cannot start until the auction is over.",
    )
    armies = forms.ModelMultipleChoiceField(
        Army.objects.none(),
        label="With no battle, who bids",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Two or more. What they buy is delivered to Outreach.",
    )
    self_bidding = forms.BooleanField(
        label="Armies with no player bid by themselves", required=False, help_text=SELF_BIDDING_HELP
    )

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        set_choices(self, "battle", battles := battles_to_auction_for(campaign))
        set_choices(self, "armies", armies := Army.objects.filter(campaign=campaign, is_hidden=False))
        self.initial = {"battle": battles.first(), "armies": [a for a in armies if not a.is_opposition]}
        self.initial |= forms.model_to_dict(campaign, ClockForm.Meta.fields)
