"""The GM's hand on an auction: its clock, and putting right what went wrong."""

from dataclasses import asdict

from auctions.models import Auction, Lot
from auctions.rules.moves import Action, Move
from auctions.rules.sale import Status
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import clock, opening, selling
from auctions.services.clock import AllowedClock
from auctions.services.recall import recall, repay
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.rules.inputs import Note, Reason
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic


@command(GM)
def pause(act: Act, *, auction: Auction, reason: Note = "") -> None:
    state = _state_if_open(auction)
    if state.auction.is_paused:
        raise Refusal(f"{state.auction} is already paused.")
    _set_paused(act, state, True)
    act.log(_with_reason(f"{state.auction} was paused", reason))


def pause_all_clocks(act: Act) -> None:
    """Those too that stand still for now, in the archive or for want of a normal cost."""
    running = Auction.objects.filter(campaign=act.campaign, stage__in=Auction.OPEN, is_paused=False)
    for auction in running.exclude(turn_limit=None):
        pause(act, auction=auction, reason="The campaign has moved, and its players need time to follow.")


@command(GM)
def resume(act: Act, *, auction: Auction, reason: Note = "") -> None:
    """The turn starts again with its full time."""
    state = _state_if_open(auction)
    if not state.auction.is_paused:
        raise Refusal(f"{state.auction} is not paused.")
    _set_paused(act, state, False)
    act.log(_with_reason(f"{state.auction} was resumed", reason))
    opening.run_automatic_moves(act, state)


@command(GM)
def set_clock(act: Act, *, auction: Auction, to: AllowedClock) -> None:
    state = _state_if_open(auction)
    terms = asdict(to) | {"time_zone": act.campaign.time_zone, "deadline": None}
    for name, value in terms.items():
        setattr(state.auction, name, value)
    state.auction.save(update_fields=list(terms))
    clock.reset_deadline(act, state)
    act.log(f"{state.auction} now has {to}.")


@command(GM)
def void(act: Act, *, lot: Lot, reason: Reason) -> None:
    """Its units leave, and its price and fines are paid back unless the GM has already reversed them."""
    state = state_of(act.load(lot.auction))
    lot = state.lots[lot.number - 1]
    if not lot.is_settled:
        raise Refusal(f"Lot {lot.number} is not finished yet. You can take back its last move instead.")
    if lot.is_returned:
        raise Refusal(f"Lot {lot.number} has been returned under the guarantee.")
    if not (payments := state.payments(lot)):
        raise Refusal(f"Lot {lot.number} is {lot.status}, and there is nothing to pay back.")
    recall(act, lot, fate="taken back when its lot was voided")
    repaid = {entry: repay(act, state, lot, entry, why="Lot voided") for entry in payments}
    lot.status, lot.buyer, lot.price = Status.VOID, None, None
    lot.save(update_fields=["status", "buyer", "price"])
    # It goes on the record where the auction has got to: the lots in between were bid for without the money.
    latest = state.on_the_block or state.reached[-1]
    selling.enter(act, state, latest, Move(Action.VOID, amount=lot.number))
    for entry, amount in repaid.items():
        if entry.bidder and amount == entry.amount:
            entry.bidder.funds += amount
            entry.bidder.save(update_fields=["funds"])
        elif entry.bidder:  # A transcript takes a void to repay everything, so it needs the true figure.
            selling.note_treasury(act, state, latest, entry.bidder)
    total = sum(repaid.values())
    money = f"the Fixers paid back {act.campaign.money(total)}" if total else "nothing was left to pay back"
    _announce(act, state, f"{state.auction}: lot {lot.number}, {lot}, was voided, and {money}", reason)


@command(GM)
def cancel(act: Act, *, auction: Auction, reason: Reason) -> None:
    """Sales and fines stand. Every other lot is withdrawn."""
    state = _state_if_open(auction)
    if lot := state.on_the_block:
        selling.play(act, state, lot, Move(Action.WITHDRAW))
    state.auction.lots.filter(status=Status.COMING).update(status=Status.WITHDRAWN)
    selling.close(act, state, Auction.Stage.CANCELLED)
    clock.reset_deadline(act, state)
    _announce(act, state, f"{state.auction} was cancelled, but its sales and fines were not undone", reason)


def _state_if_open(auction: Auction) -> AuctionState:
    state = state_of(auction)
    if not state.auction.is_open:
        raise Refusal(f"{state.auction} is already over.")
    return state


def _set_paused(act: Act, state: AuctionState, is_paused: bool) -> None:
    state.auction.is_paused = is_paused
    state.auction.save(update_fields=["is_paused"])
    clock.reset_deadline(act, state)


def _announce(act: Act, state: AuctionState, text: str, reason: str) -> None:
    act.log(_with_reason(text, reason), topic=Topic.AUCTION, subject=state.auction)


def _with_reason(text: str, reason: str) -> str:
    return f"{text}. Reason: {reason}" if reason else f"{text}."
