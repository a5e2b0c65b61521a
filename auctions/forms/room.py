"""Moves and rulings in the room."""

from typing import Any

from django import forms

from auctions.rules.moves import CHOICES, Action
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import AuctionState
from campaign.web.fields import AmountField, DiceField
from campaign.web.submitting import AdaptedForm, Values


class SeatForm(forms.Form):
    """Names the army that acts, since a GM or a player may command more than one."""

    def __init__(self, data: Any, *, state: AuctionState) -> None:
        super().__init__(data)
        armies = {str(bidder.army_id): bidder.army for bidder in state.bidders}
        self.fields["army"] = forms.TypedChoiceField(
            choices=armies,
            coerce=armies.__getitem__,
            widget=forms.HiddenInput,
            error_messages={"invalid_choice": "That army is not in this auction."},
        )


class CallForm(SeatForm):
    called = forms.TypedChoiceField(choices=[(call, call) for call in Call], coerce=Call)
    typed = DiceField(count=1)


class RollOffForm(SeatForm):
    typed = DiceField()


class MoveForm(AdaptedForm, SeatForm):
    turn_number = forms.IntegerField(widget=forms.HiddenInput)
    lot_number = forms.IntegerField(required=False, widget=forms.HiddenInput)
    move = forms.TypedChoiceField(choices=[(a, a) for a in CHOICES], coerce=Action, widget=forms.HiddenInput)
    amount = AmountField(required=False, min_value=1)
    heeded = forms.CharField(required=False, widget=forms.HiddenInput)  # The rules it was warned of.

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("move") is Action.BID and self.cleaned_data.get("amount", 0) is None:
            self.add_error("amount", "Type the amount you want to bid.")

    def arguments(self, values: Values) -> Values:
        seat = {"army": values["army"], "turn_number": values["turn_number"]}
        return {**seat, "action": values["move"], "amount": values["amount"] or 0}


class RulingForm(forms.Form):
    # The room has one form for several rulings, so the browser cannot tell when the reason is needed.
    use_required_attribute = False

    reason = forms.CharField(
        label="Reason, for the log",
        max_length=200,
        error_messages={"required": "Enter a reason. The players will see it in the log."},
    )

    def __init__(self, data: Any, *, required: bool = True) -> None:
        super().__init__(data)
        self.fields["reason"].required = required


class TakeBackForm(RulingForm):
    use_required_attribute = True

    turn_number = forms.IntegerField(widget=forms.HiddenInput)
    lot_number = forms.IntegerField(required=False, widget=forms.HiddenInput)  # Sent by the button.
