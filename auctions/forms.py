from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms

from auctions.models import Auction, Bidder, Lot
from auctions.rules.clock import Clock
from auctions.rules.moves import CHOICES, Action
from auctions.rules.order import Call
from auctions.rules.orders import PASS, STAKE_PERCENT, WORTH_PERCENT
from auctions.selectors.auctions import battles_to_auction_for
from auctions.selectors.floor import Floor
from campaign.forms.base import RowForm
from campaign.forms.fields import AmountField, DiceField, set_choices
from campaign.models import Army, Battle, Campaign, Design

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


class SeatForm(forms.Form):
    """Names the army that acts, since a GM or a player may command more than one."""

    army = forms.ModelChoiceField(Army.objects.none(), widget=forms.HiddenInput)

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        set_choices(self, "army", Army.objects.filter(campaign=campaign, is_hidden=False))


class CallForm(SeatForm):
    called = forms.TypedChoiceField(choices=[(call, call) for call in Call], coerce=Call)
    typed = DiceField(count=1)


class RollOffForm(SeatForm):
    typed = DiceField()


class MoveForm(SeatForm):
    turn_number = forms.IntegerField(widget=forms.HiddenInput)
    move = forms.TypedChoiceField(choices=[(a, a) for a in CHOICES], coerce=Action, widget=forms.HiddenInput)
    amount = AmountField(required=False, min_value=1)
    heeded = forms.CharField(required=False, widget=forms.HiddenInput)  # The rules it was warned of.

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("move") is Action.BID and self.cleaned_data.get("amount", 0) is None:
            self.add_error("amount", "Type the amount you want to bid.")


@dataclass(frozen=True)
class OrderRow:
    lot: Lot
    is_usable: bool
    maximum: forms.BoundField
    passes: forms.BoundField


class OrdersForm(forms.Form):
    """All of one army's standing orders, with a maximum or a pass for each lot that is still to be sold."""

    bids_by_itself = forms.BooleanField(
        label="Bid and pay by itself",
        required=False,
        help_text=f"{SELF_BIDDING_HELP} An order below comes first.",
    )
    pays = forms.BooleanField(
        label="Pay automatically when I win", required=False, help_text="Otherwise you are asked each time."
    )
    passes_when_short = forms.BooleanField(label="Pass when I could not afford the next bid", required=False)

    def __init__(self, data: Any, *, floor: Floor, bidder: Bidder) -> None:
        left, party = bidder.orders, bidder.party(bidder.army.treasury)
        super().__init__(data, initial=forms.model_to_dict(left, list(self.base_fields)))
        self.rows = []
        for lot in floor.lots:
            if lot.is_settled:
                continue
            maximum, names = left.maximum_on(lot), (f"maximum-{lot.number}", f"pass-{lot.number}")
            amount = AmountField(required=False, min_value=floor.auction.step, initial=maximum or None)
            amount.widget.attrs |= {"placeholder": "Maximum", "aria-label": f"Maximum for lot {lot.number}"}
            self.fields[names[0]] = amount
            self.fields[names[1]] = forms.BooleanField(required=False, initial=maximum == PASS)
            self.rows.append(OrderRow(lot, party.can_use(lot.goods), self[names[0]], self[names[1]]))

    def clean(self) -> None:
        super().clean()
        for row in self.rows:
            if self.cleaned_data.get(row.maximum.name) and self.cleaned_data[row.passes.name]:
                self.add_error(row.maximum.name, "Give a maximum or tick Pass, but not both.")

    def orders(self) -> dict[str, Any]:
        sent = self.cleaned_data
        maximums = {
            row.lot.number: sent[row.maximum.name] or PASS
            for row in self.rows
            if sent[row.maximum.name] or sent[row.passes.name]
        }
        return {name: sent[name] for name in self.base_fields} | {"maximums": maximums}


class ReasonForm(forms.Form):
    # The room has one form for several rulings, so the browser cannot tell when the reason is needed.
    use_required_attribute = False

    reason = forms.CharField(
        label="Reason, for the log",
        max_length=200,
        error_messages={"required": "Say why. The players will see it in the log."},
    )

    def __init__(self, data: Any, *, required: bool = True) -> None:
        super().__init__(data)
        self.fields["reason"].required = required


class TakeBackForm(ReasonForm):
    turn_number = forms.IntegerField(widget=forms.HiddenInput)


class NormalCostsForm(forms.Form):
    """Each field carries what it showed, so an old page saves only what was typed into it."""

    def __init__(self, data: Any, *, designs: Iterable[Design]) -> None:
        super().__init__(data)
        self._designs = {f"cost-{design.pk}": design for design in designs}
        for name, design in self._designs.items():
            self.fields[name] = AmountField(
                label=design.name, required=False, initial=design.normal_cost, show_hidden_initial=True
            )

    def rows(self) -> list[tuple[Design, forms.BoundField]]:
        return [(design, self[name]) for name, design in self._designs.items()]

    def costs(self) -> dict[Design, int | None]:
        return {self._designs[name]: self.cleaned_data[name] for name in self.changed_data}


class CellForm(forms.Form):
    design = forms.ModelChoiceField(Design.objects.none(), error_messages={"required": "Choose a design."})
    count = forms.TypedChoiceField(
        label="Sold", coerce=int, choices=[(1, "Singly"), (2, "As a pair"), (3, "As a trio")]
    )

    def __init__(self, data: Any, *, campaign: Campaign, initial: dict[str, int]) -> None:
        super().__init__(data, initial=initial)
        set_choices(self, "design", Design.objects.filter(campaign=campaign, built_for=None))


class FillForm(forms.Form):
    lightest = forms.IntegerField(label="From, tons", required=False, min_value=0, max_value=100_000)
    heaviest = forms.IntegerField(label="Up to, tons", required=False, min_value=0, max_value=100_000)
    latest_year = forms.IntegerField(required=False, min_value=1, max_value=9999)
    replace_all = forms.BooleanField(label="Replace the filled cells too", required=False)
