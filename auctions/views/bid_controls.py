"""What one visitor can do in the room now."""

from dataclasses import dataclass

from auctions.models import Bidder, StandingOrders
from auctions.rules import cautions
from auctions.rules.cautions import Caution, heeding
from auctions.rules.sale import Sale, Status
from auctions.rules.standing_orders import PASS
from auctions.rules.terms import fine_for
from auctions.selectors.auction_state import AuctionState, orders_of
from campaign.home.selectors import waiting
from campaign.models import Membership
from campaign.rules.words import counted


@dataclass(frozen=True)
class QuickBid:
    amount: int
    cautions: list[Caution]
    heeded: str


@dataclass(frozen=True)
class BidControls:
    """The controls for one army. An army still in the bidding has them out of turn too, to type ahead."""

    bidder: Bidder
    sale: Sale | None
    as_gm: bool

    @property
    def is_anothers(self) -> bool:
        """A GM has to open these controls first, so as not to take a player's turn by a slip."""
        return self.as_gm and self.bidder.army.player_id is not None

    @property
    def lot_cautions(self) -> list[Caution]:
        return list(cautions.about_the_lot(self.sale, self.bidder.seat)) if self.sale else []

    @property
    def quick_bids(self) -> list[QuickBid]:
        sale, seat = self.sale, self.bidder.seat
        if sale is None:
            return []
        return [
            QuickBid(
                amount,
                list(cautions.about_the_amount(sale, seat, amount)),
                heeding(cautions.cautions(sale, seat, amount)),
            )
            for amount in sale.bids_to_offer
        ]

    @property
    def fine(self) -> int:
        return fine_for(self.sale.high_bid) if self.sale else 0


def bid_controls(member: Membership, state: AuctionState, sale: Sale | None) -> list[BidControls]:
    if state.auction.is_paused or member.campaign.is_archived:
        return []
    due = [bidder for bidder in state.awaited if member.commands(bidder.army)]
    own = [bidder for bidder in state.bidders if member.plays(bidder.army)]
    if sale and sale.is_taking_bids and not any(bidder in own for bidder in due):
        typing_ahead = [each for each in own if each.seat not in sale.passed and each.army.treasury >= 0][:1]
        if all(bidder.army.player_id for bidder in due):
            due = typing_ahead + due
    return [BidControls(bidder, sale, as_gm=not member.plays(bidder.army)) for bidder in due]


def moves_next(member: Membership, state: AuctionState, sale: Sale | None) -> bool:
    """Whether the next move will probably make it this member's turn, so that their page must not wait."""
    if sale and sale.likely_next_turn is not None:
        return waiting.runs(member, state.bidders[sale.likely_next_turn].army)
    return state.auction.is_open and any(waiting.runs(member, bidder.army) for bidder in state.bidders)


@dataclass(frozen=True)
class OrderSheet:
    """An army's standing orders in brief, for their owner's eyes."""

    bidder: Bidder
    phrases: list[str]
    waits_for_cost: bool


def may_leave_orders(member: Membership, bidder: Bidder) -> bool:
    """A GM can move for any army, but has no part in a player's secrets."""
    return waiting.runs(member, bidder.army)


def order_sheets(member: Membership, state: AuctionState) -> list[OrderSheet]:
    takes_orders = state.auction.is_open and not member.campaign.is_archived
    own = [bidder for bidder in state.bidders if takes_orders and may_leave_orders(member, bidder)]
    return [_order_sheet(state, bidder, orders_of(bidder)) for bidder in own]


def _order_sheet(state: AuctionState, bidder: Bidder, orders: StandingOrders) -> OrderSheet:
    lot = state.on_the_block
    maximum = orders.maximum_on(lot) if lot else None
    later = sum(orders.maximum_on(each) is not None for each in state.coming)
    pays_for_a_maximum = orders.pays_for_maximums and any(map(orders.maximum_on, state.unsettled))
    phrases = {
        "bids and pays by itself": orders.bids_by_itself,
        f"bids up to {state.auction.campaign.money(maximum or 0)} on this lot": maximum,
        "passes on this lot": maximum == PASS,
        f"has orders for {counted(later, 'later lot')}": later,
        "pays automatically": orders.pays,
        "pays automatically if a maximum wins": pays_for_a_maximum and not orders.pays,
        "passes when it cannot afford to bid": orders.passes_when_short,
    }
    is_held_up = bidder.is_awaited and not state.auction.is_paused and lot and lot.status == Status.BIDDING
    waits_for_cost = bool(is_held_up and (maximum or orders.bids_by_itself))
    return OrderSheet(bidder, [phrase for phrase, applies in phrases.items() if applies], waits_for_cost)
