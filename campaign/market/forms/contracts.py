from typing import Any

from django import forms

from campaign.armies.selectors import armies
from campaign.designs.tonnage import WEIGHT_CLASSES
from campaign.market.selectors import contracts, forecasts
from campaign.models import Army, Bonus, Campaign, Contract, Membership, Site, Unit
from campaign.rules.battles.salvage import SalvageRights
from campaign.rules.economy.contracts import MOST_BONUSES, MOST_EXPECTED_BATTLES
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.presets import MERCENARY_CONTRACT
from campaign.web.fields import AmountField, set_choices
from campaign.web.markdown import MARKDOWN_HELP
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values

BLANK_BONUS_ROWS = 4
# What each term is if its field is left empty.
_LEFT_EMPTY = forms.model_to_dict(Contract(retainer=0), ["retainer", *Contract.FURTHER_TERMS])


class ContractForm(AdaptedForm, RowForm[Contract]):
    """Games are tied to a contract's site, so that is chosen only once."""

    site = forms.ModelChoiceField(Site.objects.none(), empty_label=None)
    salvage_rights = forms.ChoiceField(
        choices=[(rights.value, rights.meaning) for rights in SalvageRights],
        initial=SalvageRights.SHARED.value,
        widget=forms.RadioSelect,
        help_text=(
            "This sets who is suggested for the salvage when you close a battle. "
            "You can still decide otherwise."
        ),
    )

    class Meta(RowForm.Meta):
        model = Contract
        fields = ["name", "site", "retainer", "salvage_rights", "briefing", *Contract.FURTHER_TERMS]
        widgets = {"briefing": forms.Textarea({"rows": 3})}

    def __init__(self, data: Any, *, campaign: Campaign, row: Contract | None = None) -> None:
        super().__init__(
            data, row=row, initial=MERCENARY_CONTRACT if campaign.is_mercenary and not row else {}
        )
        self.fields["briefing"].help_text += f" {MARKDOWN_HELP}"
        for name in _LEFT_EMPTY:
            self.fields[name].required = False
        for name, (lightest, _) in list(WEIGHT_CLASSES.items())[1:]:
            self.fields[
                f"{name}_retainer"
            ].help_text = (
                f"This class starts at {lightest} t. Leave empty to pay the same as the class below."
            )
        if row:
            del self.fields["site"]
        else:
            set_choices(self, "site", armies.sites(campaign).order_by("is_outreach", "name"))
        self._terms = list(self.fields)
        bonuses = list(row.bonuses.all()) if row else []
        self._rows = range(min(len(bonuses) + BLANK_BONUS_ROWS, MOST_BONUSES))
        for n in self._rows:
            self.fields[f"bonus-{n}"] = forms.CharField(
                label=f"Goal for bonus {n + 1}", max_length=NAME_LENGTH, required=False
            )
            self.fields[f"amount-{n}"] = AmountField(
                label=f"Pay for bonus {n + 1}", min_value=1, required=False
            )
        for n, bonus in enumerate(bonuses):
            self.initial.update({f"bonus-{n}": bonus.name, f"amount-{n}": bonus.amount})

    def term_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self._terms if name not in Contract.FURTHER_TERMS]

    def further_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in Contract.FURTHER_TERMS]

    def has_further_terms(self) -> bool:
        return any(each.errors or each.initial != _LEFT_EMPTY[each.name] for each in self.further_fields())

    def bonus_rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"bonus-{n}"], self[f"amount-{n}"]) for n in self._rows]

    def clean(self) -> None:
        super().clean()
        seen = set()
        for purpose, amount in self.bonus_rows():
            if self.has_error(purpose.name) or self.has_error(amount.name):
                continue
            name, pays = self.cleaned_data[purpose.name].casefold(), self.cleaned_data[amount.name]
            if pays and not name:
                self.add_error(purpose.name, "Say what earns this bonus.")
            elif name and not pays:
                self.add_error(amount.name, "Say what this bonus pays.")
            elif name and name in seen:
                self.add_error(purpose.name, "Give each bonus a different goal.")
            seen.add(name)

    def arguments(self, values: Values) -> Values:
        bonuses = {values[f"bonus-{n}"]: values[f"amount-{n}"] for n in self._rows if values[f"bonus-{n}"]}
        terms = {name: _LEFT_EMPTY[name] if values[name] is None else values[name] for name in self._terms}
        return terms | {"bonuses": bonuses}


class ForecastForm(forms.Form):
    units = forms.ModelMultipleChoiceField(
        Unit.objects.none(),
        label="Units to send",
        widget=forms.CheckboxSelectMultiple,
        error_messages={"required": "Tick at least one unit."},
    )
    battles = forms.IntegerField(min_value=1, max_value=MOST_EXPECTED_BATTLES)
    wins = forms.IntegerField(label="Battles won", min_value=0)

    def __init__(self, data: Any, *, contract: Contract, army: Army) -> None:
        units = forecasts.fit_to_fight(army)
        super().__init__(data, initial={"units": list(units), **forecasts.usual_guess(contract)})
        set_choices(self, "units", units)

    def clean(self) -> None:
        super().clean()
        if not self.errors and self.cleaned_data["wins"] > self.cleaned_data["battles"]:
            self.add_error("wins", "Battles won cannot be more than the number of battles.")


class TakeForm(forms.Form):
    army = forms.ModelChoiceField(Army.objects.none())

    def __init__(self, data: Any, *, member: Membership) -> None:
        super().__init__(data)
        set_choices(self, "army", armies.commanded_by(member))


class BonusesField(forms.ModelMultipleChoiceField[Bonus]):
    widget = forms.CheckboxSelectMultiple

    def label_from_instance(self, obj: Bonus) -> str:
        return f"{obj}, {obj.amount:,}"


class PayForm(AdaptedForm, forms.Form):
    """For each army, the bonuses it has earned."""

    def __init__(self, data: Any, *, contract: Contract) -> None:
        super().__init__(data)
        accounts = contracts.accounts(contract) if contract.bonuses.exists() else []
        self._armies = {f"army-{account.army.pk}": account.army for account in accounts}
        for name, army in self._armies.items():
            self.fields[name] = BonusesField(
                Bonus.objects.none(), label=f"Bonuses earned by {army}", required=False
            )
            set_choices(self, name, contract.bonuses.all())

    def arguments(self, values: Values) -> Values:
        return {"earned": {army: list(values[name] or ()) for name, army in self._armies.items()}}
