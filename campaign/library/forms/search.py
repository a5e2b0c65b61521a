"""The library's filters and orders. Its fields are named as those of `Search` are."""

from functools import cached_property
from typing import Any, NamedTuple

from django import forms
from django.utils.text import capfirst

from campaign.armies.selectors import armies
from campaign.designs.kinds import kinds
from campaign.designs.tech_base import TechBase
from campaign.designs.tonnage import WEIGHT_CLASSES
from campaign.library.selectors.contents import contents_of
from campaign.library.selectors.library import Search
from campaign.models import Army, Campaign, Faction
from campaign.web.fields import AmountField, set_choices
from campaign.web.quick_widgets import QuickInput, QuickSelect

_ANY = ("", "Any")
_ALWAYS_THERE = {"name", "cost"}
# Each order as it is offered, ascending and then descending.
_ORDER_LABELS = {
    "name": ("Name, A to Z", "Name, Z to A"),
    "tons": ("Lightest first", "Heaviest first"),
    "speed": ("Slowest first", "Fastest first"),
    "armor": ("Least armor first", "Most armor first"),
    "damage": ("Least firepower first", "Most firepower first"),
    "role": ("Role, A to Z", "Role, Z to A"),
    "year": ("Oldest first", "Newest first"),
    "bv": ("Lowest BV first", "Highest BV first"),
    "cost": ("Cheapest first", "Most expensive first"),
}


class SearchFilter(NamedTuple):
    figure: str  # It is offered only if a design in the library has this.
    fields: tuple[str, ...]
    legend: str = ""  # For two fields that give a range.


_FILTERS = (
    SearchFilter("faction", ("faction",)),
    SearchFilter("tech_base", ("weight",)),  # The classes are BattleTech's.
    SearchFilter("tech_base", ("tech_base",)),
    SearchFilter("role", ("role",)),
    SearchFilter("cost", ("availability",)),
    SearchFilter("speed", ("least_speed",)),
    SearchFilter("jump", ("least_jump",)),
    SearchFilter("armor", ("least_armor",)),
    SearchFilter("damage", ("least_damage",)),
    SearchFilter("tons", ("least_tons", "most_tons"), "Tons"),
    SearchFilter("year", ("earliest_year", "latest_year"), "Year"),
    SearchFilter("bv", ("least_bv", "most_bv"), "Battle Value"),
    SearchFilter("cost", ("least_cost", "most_cost"), "Cost"),
)


def _orders(figures: set[str]) -> list[tuple[str, str]]:
    offered = ((figure, labels) for figure, labels in _ORDER_LABELS.items() if figure in figures)
    both_ways = (each for key, (up, down) in offered for each in ((key, up), (f"-{key}", down)))
    return [("", "For sale first"), *both_ways]


def _text(label: str, **attrs: str) -> forms.CharField:
    widget = QuickInput({"type": "search", **attrs})
    return forms.CharField(label=label, max_length=100, required=False, widget=widget)


def _choice(label: str, *choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, choices=choices, widget=QuickSelect)


def _number(label: str) -> forms.IntegerField:
    widget = QuickInput({"type": "number"})
    return forms.IntegerField(label=label, required=False, min_value=0, max_value=999_999, widget=widget)


def _amount(label: str) -> AmountField:
    return AmountField(label=label, required=False, widget=QuickInput)


class SearchForm(forms.Form):
    words = _text("Search", placeholder="Name or model")
    weapon = _text("Carries this weapon", placeholder="Weapon name", list="weapons")
    order = _choice("Sort by", *_orders(set(_ORDER_LABELS)))
    affordable = forms.BooleanField(label="Affordable only", required=False)

    kind, role = _choice("Kind"), _choice("Role")
    faction = forms.ModelChoiceField(
        Faction.objects.none(), required=False, empty_label="Any", widget=QuickSelect
    )
    weight = _choice("Weight class", _ANY, *((key, capfirst(key)) for key in WEIGHT_CLASSES))
    tech_base = _choice("Tech base", _ANY, *((base, base) for base in TechBase))
    availability = _choice("Show", ("", "Everything"), ("on sale", "For sale"), ("unpriced", "Not priced"))
    least_speed, least_jump = _number("Minimum walking MP"), _number("Minimum jumping MP")
    least_armor, least_damage = _number("Minimum armor"), _number("Minimum firepower")
    least_tons, most_tons = _number("Minimum tons"), _number("Maximum tons")
    earliest_year, latest_year = _number("Earliest year"), _number("Latest year")
    least_bv, most_bv = _number("Minimum BV"), _number("Maximum BV")
    least_cost, most_cost = _amount("Minimum cost"), _amount("Maximum cost")

    def __init__(self, data: Any, *, campaign: Campaign, buyer: Army | None = None) -> None:
        super().__init__(data)
        self.buyer, contents = buyer, contents_of(campaign)
        self.figures = _ALWAYS_THERE | contents.figures
        if "faction" in self.figures:
            set_choices(self, "faction", armies.factions(campaign))
        self.fields["kind"].choices = [_ANY, *((key, capfirst(kinds()[key].label)) for key in contents.kinds)]  # type: ignore[attr-defined]
        self.fields["role"].choices = [_ANY, *((role, role) for role in contents.roles)]  # type: ignore[attr-defined]
        self.fields["order"].widget.choices = _orders(self.figures)  # An address may still name any other.
        unused = [name for each in _FILTERS if each.figure not in self.figures for name in each.fields]
        if "kind" not in self.figures:
            unused.append("kind")
        if "weapons" not in self.figures:
            unused.append("weapon")
        if buyer is None or buyer.is_opposition:
            unused.append("affordable")
        for name in unused:
            del self.fields[name]

    @cached_property
    def filters(self) -> list[tuple[str, list[forms.BoundField]]]:
        """Those that are folded away, each with its legend if it is a range."""
        offered = (each for each in _FILTERS if each.figure in self.figures)
        return [(each.legend, [self[name] for name in each.fields]) for each in offered]

    def has_folded_values(self) -> bool:
        return any(field.value() for _, fields in self.filters for field in fields)

    def is_filtered(self) -> bool:
        return any(field.value() for field in self if field.name != "order")

    def search(self) -> Search:
        """A filter that is not valid is left out, and shows its error."""
        self.is_valid()
        wanted = dict(self.cleaned_data)
        is_affordable = wanted.pop("affordable", False)
        return Search(**wanted, affordable_by=self.buyer if is_affordable else None)
