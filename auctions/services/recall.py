"""Undoing a sale: its units go back to the Fixers, and its money to the armies."""

from auctions.models import Entry, Lot
from auctions.rules.guarantee import armament
from auctions.selectors.auction_state import AuctionState
from campaign.armies.services import parts_paid, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.models import Unit
from campaign.rules.refusal import Refusal


def recall(act: Act, lot: Lot, *, fate: str) -> None:
    """They came unarmed, so any weapons are the owner's and go to its stores. The caller moves the money."""
    for unit in Unit.all_objects.filter(delivery__lot=lot):
        if history := unit.fate or unit.first_use:
            raise Refusal(f"{unit} was {history}, so the Fixers cannot take its lot back.")
        units.require_idle(unit)
        if unit.site:
            parts_paid.take_back_fittings(act, unit, unit.site, armament(unit.machine))
        units.decommission(act, unit, fate=fate)


def repay(act: Act, state: AuctionState, lot: Lot, entry: Entry, *, why: str) -> int:
    """Refund a price or a fine. Returns what went back, which is nothing if the GM has reversed it."""
    if entry.bidder is None:
        return 0
    memo = f"{why}. {state.auction}, lot {lot.number}: {lot}"
    return ledger.refund(act, entry.bidder.army, entry.payment, entry.amount, memo=memo)
