from collections.abc import Iterable
from typing import Any

from django import forms

from auctions.rules.moves import CHOICES, Action
from auctions.rules.order import Call
from auctions.selectors.auctions import battles_to_auction_for
from campaign.forms.fields import AmountField, DiceField, set_choices
from campaign.models import Army, Battle, Campaign, Design


class OpenForm(forms.Form):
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

    def __init__(self, data: Any, *, campaign: Campaign) -> None:
        super().__init__(data)
        set_choices(self, "battle", battles := battles_to_auction_for(campaign))
        set_choices(self, "armies", armies := Army.objects.filter(campaign=campaign, is_hidden=False))
        self.initial = {"battle": battles.first(), "armies": [a for a in armies if not a.is_opposition]}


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
