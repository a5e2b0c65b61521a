"""Taking a lot's units back to the Fixers."""

from auctions.models import Lot
from auctions.rules.guarantee import armament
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
            outlay.take_back_fittings(act, unit, unit.site, armament(unit.machine))
        units.decommission(act, unit, fate=fate)
