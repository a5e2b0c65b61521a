"""The Fixer table and the price list."""

from collections.abc import Iterable
from typing import Any

from django import forms

from auctions.selectors import table
from campaign.models import Campaign, Design
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField, OneOffsField, set_choices
from campaign.web.submitting import AdaptedForm, Values


class NormalCostsForm(AdaptedForm, EditForm, forms.Form):
    def __init__(self, data: Any, *, designs: Iterable[Design]) -> None:
        super().__init__(data)
        self._designs = {f"cost-{design.pk}": design for design in designs}
        for name, design in self._designs.items():
            self.fields[name] = AmountField(label=design.name, required=False, initial=design.normal_cost)
            self.fields[name].widget.attrs["placeholder"] = "Not priced"

    def has_uploaded_designs(self) -> bool:
        return any(design.unit_kind.is_priced_from_parts for design in self._designs.values())

    def rows(self) -> list[tuple[Design, forms.BoundField]]:
        return [(design, self[name]) for name, design in self._designs.items()]

    def arguments(self, values: Values) -> Values:
        changed = (name for name in self.changed_data if name in self.data)
        return {"costs": {self._designs[name]: values[name] for name in changed}}


class CellForm(EditForm, forms.Form):
    design = forms.ModelChoiceField(Design.objects.none(), error_messages={"required": "Choose a design."})
    count = forms.TypedChoiceField(
        label="Units in the lot", coerce=int, choices=[(1, "1 unit"), (2, "2 units"), (3, "3 units")]
    )

    def __init__(self, data: Any, *, campaign: Campaign, initial: dict[str, int]) -> None:
        super().__init__(data, initial=initial)
        set_choices(self, "design", table.dealt_in(campaign))


class FillForm(forms.Form):
    lightest = forms.IntegerField(label="Lightest, in tons", required=False, min_value=0, max_value=100_000)
    heaviest = forms.IntegerField(label="Heaviest, in tons", required=False, min_value=0, max_value=100_000)
    latest_year = forms.IntegerField(required=False, min_value=1, max_value=9999)
    without_one_offs = OneOffsField()
