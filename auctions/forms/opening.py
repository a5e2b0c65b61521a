"""Opening an auction, and its clock."""

from typing import Any

from django import forms

from auctions.models import Auction
from auctions.rules.clock import Clock
from auctions.rules.standing_orders import STAKE_PERCENT, WORTH_PERCENT
from auctions.selectors.auctions import battles_to_auction_for
from campaign.models import Army, Battle, Campaign
from campaign.web.fields import set_choices
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values

SELF_BIDDING_HELP = (
    f"An army bids up to {WORTH_PERCENT}% of a lot’s normal cost or {STAKE_PERCENT}% of its treasury, "
    "whichever is less. It never bids for its enemy’s vehicles."
)


class ClockForm(AdaptedForm, RowForm[Auction]):
    class Meta(RowForm.Meta):
        model = Auction
        fields = ["turn_limit", "quiet_from", "quiet_until"]

    def arguments(self, values: Values) -> Values:
        return {"to": Clock(**{name: values[name] for name in ClockForm.Meta.fields})}


class OpenForm(ClockForm):
    battle = forms.ModelChoiceField(
        Battle.objects.none(),
        label="Before which battle",
        required=False,
        blank=True,
        empty_label="No battle",
        widget=forms.RadioSelect,
        help_text="The armies in this battle bid, except hidden opposition. "
        "The battle cannot start until the auction is over.",
    )
    armies = forms.ModelMultipleChoiceField(
        Army.objects.none(),
        label="Who bids, if there is no battle",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Choose two or more armies. What they buy is delivered to Outreach, the home base.",
    )
    self_bidding = forms.BooleanField(
        label="Armies with no player bid by themselves", required=False, help_text=SELF_BIDDING_HELP
    )
    without_funds = forms.BooleanField(label="Open it even though no bidder can pay", required=False)

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        self._campaign = campaign
        set_choices(self, "battle", battles := battles_to_auction_for(campaign))
        set_choices(self, "armies", armies := Army.objects.filter(campaign=campaign, is_hidden=False))
        self._armies = armies
        self.initial = {"battle": battles.first(), "armies": [a for a in armies if not a.is_opposition]}
        self.initial |= forms.model_to_dict(campaign, ClockForm.Meta.fields)

    def armies_that_cannot_pay(self) -> list[Army]:
        """Not even the lowest bid. In StarMarines every army starts that way."""
        return [army for army in self._armies if army.treasury < self._campaign.bid_step]

    def clean(self) -> None:
        super().clean()
        sent = self.cleaned_data
        battle = sent.get("battle")
        bidders = set(self._armies.filter(combats__battle=battle) if battle else sent.get("armies", ()))
        if bidders and bidders.issubset(self.armies_that_cannot_pay()) and not sent["without_funds"]:
            lowest = self._campaign.money(self._campaign.bid_step)
            self.add_error(
                "without_funds",
                f"None of these armies can pay even the lowest bid of {lowest}, so every winner would be "
                "fined. Give them some money first, or tick this box.",
            )

    def arguments(self, values: Values) -> Values:
        bidders = {"battle": values["battle"]} if values["battle"] else {"armies": values["armies"]}
        return {**bidders, "clock": super().arguments(values)["to"], "self_bidding": values["self_bidding"]}
