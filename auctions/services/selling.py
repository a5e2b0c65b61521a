"""Taking each lot through the rules (F5 to F8), and making what they say happen."""

from collections.abc import Collection
from contextlib import nullcontext

from django.db.models import F

from auctions.models import Auction, Bidder, Entry, Lot, StandingOrders
from auctions.rules.moves import AUTOMATIC, CHOICES, COSTS, FINED, Action, Move
from auctions.rules.sale import Sale, Status
from auctions.rules.standing_orders import next_move
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import clock, lots
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.models import Army
from campaign.rules.inputs import Amount, Number
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.topics import Topic


@command(player_of("army"), for_guests_too=True)
def move(
    act: Act,
    *,
    auction: Auction,
    army: Army,
    turn_number: Number,
    action: Action,
    amount: Amount = 0,
    lot_number: Number | None = None,
) -> None:
    """Bid, pass, pay or refuse. The turn and the lot are those that the sender last saw."""
    if action not in CHOICES:
        raise Refusal("An army can only bid, pass, pay or refuse.")
    state, bidder = seat_at(auction, army)
    lot = state.on_the_block
    require_current(state, turn_number)
    require_running(act, state)
    if lot is None:
        raise Refusal(f"No lot is being sold now. {state.situation}")
    if lot_number not in (None, lot.number):
        raise Refusal(f"Lot {lot_number} is not being sold now. {state.situation}", RefusalCode.OUT_OF_DATE)
    play(act, state, lot, Move(action, bidder.seat, amount))
    run_automatic_moves(act, state)


def run_automatic_moves(act: Act, state: AuctionState) -> None:
    """Open lots and make every move that needs nobody, then start the clock for whoever is needed."""
    auction = state.auction
    with act.unattended():
        while auction.stage == Auction.Stage.SELLING:
            if (lot := state.on_the_block) is None:
                _open_next_lot(act, state)
            elif not auction.is_paused and (due := next_move(state.sale(lot), state.orders(lot))):
                play(act, state, lot, due)
            else:
                break
    clock.reset_deadline(act, state)


def seat_at(auction: Auction, army: Army) -> tuple[AuctionState, Bidder]:
    state = state_of(auction)
    bidder = state.bidder(army)
    if bidder is None:
        raise Refusal(f"{army} is not in this auction.")
    return state, bidder


def require_current(state: AuctionState, turn_number: int) -> None:
    if turn_number != state.auction.turn_number:
        raise Refusal(
            f"The auction has changed since you last saw it, so nothing was done. {state.situation}",
            RefusalCode.OUT_OF_DATE,
        )


def require_running(act: Act, state: AuctionState) -> None:
    """The deadline decides, and not whether the scheduler has come round yet."""
    if state.auction.is_paused:
        raise Refusal("The auction is paused, so nothing was done. Wait for a GM to resume it.")
    if state.auction.is_overdue(act.now):
        raise Refusal("Time ran out before your move arrived, so it does not count.")


def set_stage(auction: Auction, stage: Auction.Stage) -> None:
    auction.stage = stage
    auction.save(update_fields=["stage", "is_paused"])
    clock.start_turn(auction)


def close(act: Act, state: AuctionState, stage: Auction.Stage) -> None:
    if act.campaign.is_quick:
        act.dice.replace_seed()  # It has no week advance to reveal the seed.
    state.auction.is_paused = False
    set_stage(state.auction, stage)
    wait_for(state, [])
    StandingOrders.objects.filter(bidder__auction=state.auction).delete()


def wait_for(state: AuctionState, seats: Collection[int]) -> None:
    changed = [bidder for bidder in state.bidders if bidder.is_awaited != (bidder.seat in seats)]
    for bidder in changed:
        bidder.is_awaited = not bidder.is_awaited
    Bidder.objects.filter(pk__in=[bidder.pk for bidder in changed]).update(is_awaited=~F("is_awaited"))


def _open_next_lot(act: Act, state: AuctionState) -> None:
    if not state.coming and not state.hidden_lot_count:
        close(act, state, Auction.Stage.FINISHED)
        act.log(f"{state.auction} is over.", topic=Topic.AUCTION, subject=state.auction)
        return
    lot = state.coming[0] if state.coming else lots.show_next(act, state)
    step, reserve_percent = state.auction.step, state.auction.reserve_percent
    sale = Sale.open(lot.goods, step=step, parties=state.parties, reserve_percent=reserve_percent)
    _record(act, state, lot, sale)


def play(act: Act, state: AuctionState, lot: Lot, played: Move, *, timed_out: bool = False) -> None:
    """One move and its consequences for this lot. `run_automatic_moves` does the rest."""
    before = state.sale(lot)
    after = before.play(played)
    for bidder in state.bidders:
        if bidder.funds != bidder.army.treasury:
            note_treasury(act, state, lot, bidder)
    # A cost that arrives in mid-bidding changes nobody's turn, so it outdates nobody's page.
    if played.action not in COSTS or after.status is not before.status:
        clock.start_turn(state.auction)
    _record(act, state, lot, after, timed_out=timed_out)


def note_treasury(act: Act, state: AuctionState, lot: Lot, bidder: Bidder) -> None:
    """Grants and purchases go on during an auction, and its transcript could not replay without them."""
    enter(act, state, lot, Move(Action.TREASURY, bidder.seat, bidder.army.treasury))


def _record(act: Act, state: AuctionState, lot: Lot, sale: Sale, *, timed_out: bool = False) -> None:
    for news in sale.news:
        with act.unattended() if news.action in AUTOMATIC else nullcontext():
            entry = enter(act, state, lot, news, timed_out=timed_out and news.action in CHOICES)
            if entry.bidder and news.action is not Action.PAY:  # A payment is told as the lot's outcome.
                told = entry.told(act.campaign.money(entry.amount))
                act.log(f"Lot {lot.number}, {lot}: {told}.", army=entry.bidder.army)
    buyer = None if sale.buyer is None else state.bidders[sale.buyer]
    standing = sale.status, sale.goods.normal_cost, sale.price, buyer
    if standing != (lot.status, lot.normal_cost, lot.price, lot.buyer):
        lot.status, lot.normal_cost, lot.price, lot.buyer = standing
        lot.save()
    wait_for(state, [] if sale.turn is None else [sale.turn])
    if sale.is_settled:
        act.log(
            f"Lot {lot.number}, {lot}: {state.outcome(lot)}.",
            army=lot.buyer.army if lot.buyer else None,
            topic=Topic.AUCTION if lot.buyer else Topic.UNSOLD_LOT,
            subject=state.auction,
        )
        if sale.status is Status.SOLD:
            lots.deliver(act, state, lot)


def enter(act: Act, state: AuctionState, lot: Lot, news: Move, *, timed_out: bool = False) -> Entry:
    """Put a line on the lot's record, and move the money that goes with it."""
    bidder = None if news.seat is None else state.bidders[news.seat]
    entry = Entry(
        campaign=act.campaign,
        lot=lot,
        bidder=bidder,
        action=news.action,
        amount=news.amount,
        folded=news.folded,
        replaced_cost=lot.normal_cost if news.action is Action.CORRECTION else None,
        is_automatic=act.actor is None,
        timed_out=timed_out,
    )
    if bidder:
        army, what = bidder.army, f"{state.auction}, lot {lot.number}: {lot}"
        entry.by_gm = news.action in CHOICES and act.actor is not None and not act.plays(army)
        if news.action is Action.PAY:
            entry.payment = ledger.post(act, army, -news.amount, kind=ledger.Kind.AUCTION, memo=what)
        elif news.action in FINED:
            memo = f"Fine for not paying. {what}"
            entry.payment = ledger.post(act, army, -news.amount, kind=ledger.Kind.FINE, memo=memo)
        if bidder.funds != army.treasury:
            bidder.funds = army.treasury
            bidder.save(update_fields=["funds"])
    entry.save()
    state.entries[lot].append(entry)
    return entry
