"""Taking a lot's units back to the Fixers."""

from collections import Counter

from auctions.models import Lot
from campaign.designs.sheet import Part
from campaign.models import Unit
from campaign.rules.refusal import Refusal
from campaign.services import outlay, units
from campaign.services.boundary import Act


def recall(act: Act, lot: Lot, *, fate: str) -> None:
    """They came unarmed, so any weapons are the owner's and go to its stores. The caller moves the money."""
    for unit in Unit.ever.filter(delivery__lot=lot):
        if history := unit.fate or unit.first_use:
            raise Refusal(f"{unit} was {history}, so the Fixers cannot take its lot back.")
        units.require_at_leisure(unit)
        if unit.site:
            outlay.move_to_stores(act, unit, unit.site, _armament(unit))
        units.decommission(act, unit, fate=fate)


def _armament(unit: Unit) -> Counter[Part]:
    """The stores keep whole tons, so half-ton bins count in pairs."""
    machine = unit.machine
    halves = Counter[Part]()
    for component in machine.sheet.components:
        if component.is_armament and not machine.is_absent(component):
            halves[component.part] += 1 if component.half_ton else 2
    return +Counter({part: count // 2 for part, count in halves.items()})
