from typing import Any

from django import forms

from campaign.designs.sheet import Category
from campaign.library.selectors.plain_designs import plain_of
from campaign.library.services.armouries import MOST_MOUNTS_AT_ONCE
from campaign.models import Armament, Design, Faction
from campaign.rules.armament.armouries import ArmouryItem
from campaign.web.fields import set_choices
from campaign.web.row_form import RowForm
from campaign.web.submitting import AdaptedForm, Values


class ArmamentForm(AdaptedForm, RowForm[Armament]):
    class Meta(RowForm.Meta):
        model = Armament
        fields = ["name", "category", "price", "tons", "shots", "feeds"]

    def __init__(self, data: Any, *, faction: Faction, row: Armament | None) -> None:
        super().__init__(data, row=row)
        self._weapons = [weapon.name for weapon in faction.armoury.filter(shots=None) if weapon != row]
        self.fields["feeds"] = forms.ChoiceField(
            label="Ammunition for",
            required=False,
            choices=[("", "Match by name"), *((name, name) for name in self._weapons)],
            help_text="For example, “Cannon shells” is matched to the Cannon automatically.",
        )

    def listing(self) -> ArmouryItem:
        return ArmouryItem(**self.cleaned_data | {"category": Category(self.cleaned_data["category"])})

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            for field, fault in list(self.listing().faults(self._weapons)):
                self.add_error(field, fault)

    def arguments(self, values: Values) -> Values:
        return {"listing": self.listing()}


class MountForm(forms.Form):
    weapon = forms.ModelChoiceField(Armament.objects.none(), empty_label=None)
    section = forms.TypedChoiceField(coerce=int)
    count = forms.IntegerField(label="How many", min_value=1, max_value=MOST_MOUNTS_AT_ONCE, initial=1)
    bins = forms.IntegerField(
        label="Tons of ammunition",
        min_value=0,
        max_value=MOST_MOUNTS_AT_ONCE,
        initial=1,
        help_text="This is ignored if the armoury has no ammunition for the weapon.",
    )

    def __init__(self, data: Any, *, design: Design) -> None:
        super().__init__(data)
        set_choices(self, "weapon", Armament.objects.filter(faction=design.faction_id, shots=None))
        self.fields["section"].choices = [(s.number, s.name) for s in plain_of(design).sections]  # type: ignore[attr-defined]
