"""Leaving standing orders. They are secret, so nothing here is logged or announced."""

from collections.abc import Mapping

from auctions.models import Auction, StandingOrders
from auctions.rules.standing_orders import PASS
from auctions.selectors.auction_state import AuctionState
from auctions.services import opening, selling, timeouts
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.models import Army
from campaign.rules.inputs import Amount, Number
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal


@command(player_of("army"), for_guests_too=True)
def leave(
    act: Act,
    *,
    auction: Auction,
    army: Army,
    maximums: Mapping[Number, Amount],
    pays_for_maximums: bool = True,
    pays: bool = False,
    passes_when_short: bool = False,
    bids_by_itself: bool = False,
) -> None:
    """Replace all of an army's orders. `maximums` are by lot number, and `PASS` is one."""
    state, bidder = selling.seat_at(auction, army)
    player = bidder.army.player
    if player and not act.plays(bidder.army):
        raise Refusal(f"Only the player of {bidder} can set its standing orders.")
    if not state.auction.is_open:
        raise Refusal(f"{state.auction} is over.")
    if player and bids_by_itself:
        raise Refusal("Only an army with no player can bid by itself. Set a maximum on each lot instead.")
    for number, maximum in maximums.items():
        _check(act, state, number, maximum)
    act.keep_unannounced()
    timeouts.enforce_deadline(act, state)  # Orders cannot save a turn that has already run out.
    if state.auction.is_open:
        bidder.standing_orders, _ = StandingOrders.objects.update_or_create(
            campaign=act.campaign,
            bidder=bidder,
            defaults={
                "player": player,
                "maximums": {str(number): maximum for number, maximum in maximums.items()},
                "pays_for_maximums": pays_for_maximums,
                "pays": pays,
                "passes_when_short": passes_when_short,
                "bids_by_itself": bids_by_itself,
            },
        )
        opening.run_automatic_moves(act, state)


@command(player_of("army"))
def change_maximum(
    act: Act, *, auction: Auction, army: Army, lot_number: Number, maximum: Amount | None
) -> bool:
    """Change one lot's order and keep the rest. Returns whether the army will pay if its maximum wins."""
    state, bidder = selling.seat_at(auction, army)
    if lot_number not in (lot.number for lot in state.unsettled):
        raise Refusal(
            f"Lot {lot_number} is finished or has not been shown. "
            "Choose the current lot or one that is still to come."
        )
    left = bidder.orders
    maximums = {lot.number: left.maximum_on(lot) for lot in state.unsettled} | {lot_number: maximum}
    leave(
        act,
        auction=auction,
        army=army,
        maximums={number: most for number, most in maximums.items() if most is not None},
        pays_for_maximums=left.pays_for_maximums,
        pays=left.pays,
        passes_when_short=left.passes_when_short,
        bids_by_itself=left.bids_by_itself,
    )
    return left.pays_for_maximums or left.pays or left.bids_by_itself


def _check(act: Act, state: AuctionState, number: int, maximum: int) -> None:
    if not 1 <= number <= len(state.lots):
        raise Refusal(f"Lot {number} has not been shown, so it cannot have an order yet.")
    opening_bid = state.auction.opening_bid(state.lots[number - 1].goods)
    if maximum != PASS and maximum < opening_bid:
        least = act.campaign.money(opening_bid)
        raise Refusal(
            f"The maximum for lot {number} must be from {least} to {MAX_AMOUNT:,}. You can also pass on it."
        )
