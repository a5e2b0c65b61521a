from typing import Any

from django import forms
from django.utils.text import capfirst

from campaign.armies.selectors import armies
from campaign.designs.catalogue.equipment import UnknownKind
from campaign.designs.plain.design import MOST_PART_TONS, MOST_POINTS, MOST_TONS, PlainDesign
from campaign.designs.sheet import WEAPON_CATEGORIES, Category, Role
from campaign.library.selectors.plain_designs import plain_of
from campaign.library.services import library, plain_designs
from campaign.models import Campaign, Design, ItemPrice
from campaign.rules.inputs import NAME_LENGTH
from campaign.web.edit_form import EditForm
from campaign.web.fields import AmountField, set_choices
from campaign.web.row_form import RowForm


class DesignTermsForm(RowForm[Design]):
    class Meta(RowForm.Meta):
        model = Design
        fields = list(library.TERMS)
        help_texts = {
            "stated_cost": "Leave empty to calculate it from the parts.",
            "stated_unarmed_cost": "What it is worth unarmed, which sets the minimum bids at auction. "
            "Leave empty to calculate it from the parts.",
        }

    def __init__(self, data: Any, *, campaign: Campaign, row: Design | None = None, **options: Any) -> None:
        super().__init__(data, row=row, **options)
        set_choices(self, "faction", armies.factions(campaign))
        if row and row.own_bv is not None:
            del self.fields["stated_bv"]
        if row and not row.unit_kind.is_dealt_in_by_fixers:
            del self.fields["stated_unarmed_cost"], self.fields["is_supertank"]


class PlainDesignForm(DesignTermsForm):
    name = forms.CharField(max_length=NAME_LENGTH)
    tons = forms.DecimalField(required=False, min_value=0, max_value=MOST_TONS, decimal_places=3)
    armor_points_per_ton = forms.IntegerField(required=False, min_value=1, max_value=MOST_POINTS)
    armor_price_per_ton = AmountField(required=False)
    field_order = ["name", "stated_cost", "faction", "tons", "armor_points_per_ton", "armor_price_per_ton"]

    class Meta(RowForm.Meta):
        model = Design
        fields = list(plain_designs.TERMS)
        labels = {"stated_cost": "Price"}

    def __init__(self, data: Any, *, campaign: Campaign, row: Design | None = None) -> None:
        initial = {name: getattr(plain_of(row), name) for name in plain_designs.FIGURES} if row else {}
        if initial.get("tons") is not None:
            initial["tons"] = f"{float(initial['tons']):g}"
        super().__init__(data, campaign=campaign, row=row, initial=initial)


class SectionForm(EditForm, forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    armor = forms.IntegerField(label="Armor points", min_value=0, max_value=MOST_POINTS, initial=0)
    structure = forms.IntegerField(label="Structure points", min_value=1, max_value=MOST_POINTS, initial=1)
    price = AmountField(
        required=False, help_text="The cost of replacing this section, without its armor or components."
    )


class ComponentForm(EditForm, forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH)
    section = forms.TypedChoiceField(coerce=int)
    category = forms.TypedChoiceField(
        label="Kind",
        coerce=Category,
        choices=[
            (Category.EQUIPMENT, "Component"),
            *((category, f"{capfirst(category)} weapon mount") for category in WEAPON_CATEGORIES),
            (Category.AMMO, "Ammunition, one ton"),
        ],
    )
    price = AmountField(required=False, help_text="What a replacement costs.")
    shots = forms.IntegerField(
        min_value=0, max_value=MOST_POINTS, initial=0, help_text="For ammunition only."
    )
    feeds = forms.ChoiceField(label="Ammunition for", required=False)
    tons = forms.DecimalField(
        required=False,
        min_value=0,
        max_value=MOST_PART_TONS,
        decimal_places=3,
        help_text="The weight of a spare, for shipping costs.",
    )
    is_vital = forms.BooleanField(label="A hit on this component disables the unit", required=False)

    def __init__(self, data: Any, *, plain: PlainDesign, initial: dict[str, Any]) -> None:
        if initial.get("tons") is not None:
            initial = initial | {"tons": f"{float(initial['tons']):g}"}
        super().__init__(data, initial=initial)
        weapons = {c.name: c.name for c in plain.components if c.role is Role.WEAPON}
        self.fields["feeds"].choices = {"": "Match by name"} | weapons  # type: ignore[attr-defined]
        self.fields["section"].choices = [(s.number, s.name) for s in plain.sections]  # type: ignore[attr-defined]

    def clean(self) -> None:
        category, shots = self.cleaned_data.get("category"), self.cleaned_data.get("shots")
        if category and shots is not None:
            is_vital = self.cleaned_data["is_vital"]
            for field, fault in plain_designs.component_faults(
                category=category, shots=shots, is_vital=is_vital
            ):
                self.add_error(field, fault)


class ItemPriceForm(RowForm[ItemPrice]):
    _ASKS = {
        UnknownKind.ITEM: {"price": "Price each", "slots": "Critical slots each", "tons": "Tons"},
        UnknownKind.AMMUNITION: {"price": "Price per ton", "per_ton": "Shots per ton"},
        UnknownKind.ARMOR: {"price": "Price per ton", "per_ton": "Points per ton"},
        UnknownKind.SYSTEM: {"price": "Price of the whole system", "tons": "Tons"},
    }

    class Meta(RowForm.Meta):
        model = ItemPrice
        fields = list(library.ITEM_FIGURES)

    def __init__(self, data: Any, *, kind: UnknownKind, row: ItemPrice | None) -> None:
        super().__init__(data, row=row)
        self.fields = {name: self.fields[name] for name in self._ASKS[kind]}
        for name, label in self._ASKS[kind].items():
            self.fields[name].label = label
