"""Whether a lot that was left unsold can go back on the block."""

from auctions.models import Auction, Bidder, Lot
from auctions.selectors.auction_state import AuctionState


def can_reopen_a_lot(state: AuctionState) -> bool:
    return any(lot.is_settled and not why_lot_cannot_reopen(state, lot) for lot in state.moves_to_take_back)


def why_lot_cannot_reopen(state: AuctionState, lot: Lot) -> str | None:
    """Completes “It cannot be reopened: …”. The lots after it would be offered again too."""
    if not lot.is_settled:
        return None
    lots = state.lots[lot.number - 1 :]
    if gone := [each for each in lots if each.design is None or each.design.is_supertank]:
        return f"{gone[0].vehicle} has been removed from the library, or marked as a supertank"
    return None if state.auction.is_open else _why_auction_stays_closed(state, lots)


def _why_auction_stays_closed(state: AuctionState, lots: list[Lot]) -> str | None:
    auction, battle = state.auction, state.auction.battle
    if battle and not battle.is_planned:
        return f"{battle} is already {battle.status}"
    if not battle and auction.week != auction.campaign.week:
        return f"the auction was held in week {auction.week}, which is over"
    if battle and Auction.objects.filter(battle=battle, stage__in=Auction.OPEN).exists():
        return f"{battle} has another auction open"
    if any(each.wreck and each.wreck.lots.filter(pk__gt=each.pk).exists() for each in lots):
        return "a wreck from this auction has been offered again"
    if auction.site.is_retired:
        return f"{auction.site} has been retired"
    if not all(map(_can_sit_again, state.bidders)):
        return "one of its armies has been retired or hidden, or has changed its faction"
    return None


def _can_sit_again(bidder: Bidder) -> bool:
    army = bidder.army
    return not army.is_retired and not army.is_hidden and bidder.faction == (army.faction_name or "")
