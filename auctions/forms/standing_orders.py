"""Standing orders."""

from dataclasses import dataclass
from typing import Any

from django import forms

from auctions.forms.opening import SELF_BIDDING_HELP
from auctions.models import Bidder, Lot
from auctions.rules.standing_orders import PASS
from auctions.selectors.auction_state import AuctionState
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField
from campaign.web.submitting import AdaptedForm, Values


@dataclass(frozen=True)
class OrderRow:
    lot: Lot
    is_usable: bool
    opening_bid: int
    maximum: forms.BoundField
    passes: forms.BoundField


class OrdersForm(AdaptedForm, EditForm, forms.Form):
    """All of one army's standing orders, with a maximum or a pass for each lot that is still to be sold."""

    bids_by_itself = forms.BooleanField(
        label="Bid and pay by itself",
        required=False,
        help_text=f"{SELF_BIDDING_HELP} If you set an order for a lot below, it follows that instead.",
    )
    pays_for_maximums = forms.BooleanField(
        label="Pay if my maximum wins",
        required=False,
        help_text="Untick this to be asked first. The auction then waits for your answer.",
    )
    pays = forms.BooleanField(label="Pay automatically whenever I win, even with no maximum", required=False)
    passes_when_short = forms.BooleanField(label="Pass when I cannot afford the next bid", required=False)

    def __init__(self, data: Any, *, state: AuctionState, bidder: Bidder) -> None:
        left, party = bidder.orders, bidder.party(bidder.army.treasury)
        super().__init__(data, initial=forms.model_to_dict(left, list(self.base_fields)))
        self.rows = []
        for lot in state.lots:
            if lot.is_settled:
                continue
            maximum, names = left.maximum_on(lot), (f"maximum-{lot.number}", f"pass-{lot.number}")
            opening_bid = state.auction.opening_bid(lot.goods)
            amount = AmountField(required=False, min_value=opening_bid, initial=maximum or None)
            amount.widget.attrs |= {"placeholder": "Maximum", "aria-label": f"Maximum for lot {lot.number}"}
            self.fields[names[0]] = amount
            self.fields[names[1]] = forms.BooleanField(required=False, initial=maximum == PASS)
            self.rows.append(
                OrderRow(lot, party.can_use(lot.goods), opening_bid, self[names[0]], self[names[1]])
            )

    def clean(self) -> None:
        super().clean()
        for row in self.rows:
            if self.cleaned_data.get(row.maximum.name) and self.cleaned_data[row.passes.name]:
                self.add_error(row.maximum.name, "Enter a maximum or tick Pass, but not both.")

    def arguments(self, values: Values) -> Values:
        maximums = {
            row.lot.number: values[row.maximum.name] or PASS
            for row in self.rows
            if values[row.maximum.name] or values[row.passes.name]
        }
        return {name: values[name] for name in self.base_fields} | {"maximums": maximums}
