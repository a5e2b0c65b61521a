"""Two designs side by side."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from campaign.core import registry
from campaign.designs.readout import Carried
from campaign.library.selectors import library
from campaign.models import Design, Membership
from campaign.rules.words import tonnage
from campaign.web.access import find, member_view
from campaign.web.pages import page

Value = int | str | None


@dataclass(frozen=True)
class ComparedRow:
    label: str
    first: Value
    second: Value

    @property
    def differs(self) -> bool:
        return self.first != self.second

    @property
    def change(self) -> int | None:
        """From the first to the second, if both are numbers."""
        if isinstance(self.first, int) and isinstance(self.second, int):
            return self.second - self.first
        return None

    @property
    def texts(self) -> list[str]:
        return [f"{each:,}" if isinstance(each, int) else each or "" for each in (self.first, self.second)]


@member_view
def compare(request: HttpRequest, member: Membership, design_id: int, other_id: int) -> HttpResponse:
    first, second = (find(member, library.visible_designs(member), each) for each in (design_id, other_id))
    before, after = _values(first), _values(second)
    return page(
        request,
        member,
        "campaign/library/comparison.html",
        first=first,
        second=second,
        groups=[(title, rows) for title in before if (rows := _rows(before[title], after[title]))],
        panels=list(filter(None, registry.comparison_panels(member, first, second))),
        variants=library.variants_of(first).exclude(pk=second.pk),
    )


def _rows(first: Mapping[str, Value], second: Mapping[str, Value]) -> list[ComparedRow]:
    """One for whatever either has."""
    rows = (ComparedRow(label, first.get(label), second.get(label)) for label in {**first, **second})
    return [row for row in rows if row.first is not None or row.second is not None]


def _values(design: Design) -> dict[str, Mapping[str, Value]]:
    """By the title of each group of rows, and then by each row's label."""
    readout = design.readout
    return {
        "Overview": {
            "Cost": design.cost,
            "Battle Value": design.bv,
            "Weight": None if design.tons is None else tonnage(design.tons),
            "Speed": design.speed or None,
            "Armor": design.armor,
            "Firepower": design.damage,
            "Heat generated": readout.heat.made if readout.heat else None,
            "Heat dissipated": readout.heat.sunk if readout.heat else None,
            "Role": design.role or None,
            "Year": str(design.year) if design.year else None,
            "Faction": design.faction_name,
        },
        "Weapons": _counts(readout.weapons),
        "Ammunition, in shots": {each.name: each.shots or "Not known" for each in readout.ammunition},
        "Equipment": _counts(readout.equipment),
        "Construction": readout.facts,
        "Armor points": {
            label: points
            for section in design.sheet.sections
            for label, points in ((section.name, section.armor), (f"{section.name}, rear", section.rear))
            if design.armor and section.structure
        },
        "Quirks": dict.fromkeys(readout.quirks, "Yes"),
    }


def _counts(carried: Iterable[Carried]) -> Counter[str]:
    return Counter(each.name for each in carried for _ in range(each.count))
