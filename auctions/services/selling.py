"""Taking each lot through the rules (F5 to F8), and making what they say happen."""

from collections.abc import Collection
from contextlib import nullcontext

from auctions.models import Auction, Bidder, Entry, Lot, StandingOrders
from auctions.rules.moves import AUTOMATIC, CHOICES, COSTS, FINED, Action, Move
from auctions.rules.sale import Sale, Status
from auctions.rules.standing_orders import next_move
from auctions.selectors.auction_state import Floor, floor_of
from auctions.services import clock, lots
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.models import Army, Battle
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic


def move(
    act: Act, *, auction: Auction, army: Army, turn_number: int, action: Action, amount: int = 0
) -> None:
    """Bid, pass, pay or refuse. `turn_number` is the auction's, as the sender last saw it."""
    if action not in CHOICES:
        raise Refusal("An army can only bid, pass, pay or refuse.")
    floor, bidder = seat_at(act, auction, army)
    lot = floor.on_the_block
    require_current(floor, turn_number)
    require_running(act, floor)
    if lot is None:
        raise Refusal(f"No lot is on the block. {floor.situation}")
    play(act, floor, lot, Move(action, bidder.seat, amount))
    carry_on(act, floor)


def carry_on(act: Act, floor: Floor) -> None:
    """Open lots and make every move that needs nobody, then start the clock for whoever is needed."""
    auction = floor.auction
    with act.unattended():
        while auction.stage == Auction.Stage.SELLING:
            if (lot := floor.on_the_block) is None:
                _open_next_lot(act, floor)
            elif not auction.is_paused and (due := next_move(floor.sale(lot), floor.orders(lot))):
                play(act, floor, lot, due)
            else:
                break
    clock.wind(act, floor)


def require_no_open_auction(act: Act, battle: Battle) -> None:
    if Auction.objects.filter(battle=battle, stage__in=Auction.OPEN).exists():
        raise Refusal(f"The auction for {battle} is still open. Finish it, or cancel it from its room.")


def seat_at(act: Act, auction: Auction, army: Army) -> tuple[Floor, Bidder]:
    army = act.command(army)
    floor = floor_of(act.load(auction))
    bidder = floor.bidder(army)
    if bidder is None:
        raise Refusal(f"{army} has no seat in this auction.")
    return floor, bidder


def require_current(floor: Floor, turn_number: int) -> None:
    if turn_number != floor.auction.turn_number:
        raise Refusal(f"That page was out of date, so nothing was done. {floor.situation}")


def require_running(act: Act, floor: Floor) -> None:
    """The deadline decides, and not whether the scheduler has come round yet."""
    if floor.auction.is_paused:
        raise Refusal("The auction is paused, so nothing was done. It goes on when a GM resumes it.")
    if floor.auction.is_overdue(act.now):
        raise Refusal("Time ran out before that arrived, so it does not count.")


def set_stage(auction: Auction, stage: Auction.Stage) -> None:
    auction.stage = stage
    auction.save(update_fields=["stage", "is_paused"])
    clock.start_turn(auction)


def close(act: Act, floor: Floor, stage: Auction.Stage) -> None:
    if act.campaign.is_quick:
        act.dice.replace_seed()  # It has no week advance to reveal the seed.
    floor.auction.is_paused = False
    set_stage(floor.auction, stage)
    wait_for(floor, [])
    StandingOrders.objects.filter(bidder__auction=floor.auction).delete()


def wait_for(floor: Floor, seats: Collection[int]) -> None:
    for bidder in floor.bidders:
        if bidder.is_awaited != (bidder.seat in seats):
            bidder.is_awaited = not bidder.is_awaited
            bidder.save(update_fields=["is_awaited"])


def _open_next_lot(act: Act, floor: Floor) -> None:
    if not floor.coming and not floor.hidden_lot_count:
        close(act, floor, Auction.Stage.FINISHED)
        act.log(f"{floor.auction} is over.", topic=Topic.AUCTION, subject=floor.auction)
        return
    lot = floor.coming[0] if floor.coming else lots.show_next(act, floor)
    _record(act, floor, lot, Sale.open(lot.goods, step=floor.auction.step, parties=floor.parties))


def play(act: Act, floor: Floor, lot: Lot, played: Move, *, timed_out: bool = False) -> None:
    """One move and its consequences for this lot. `carry_on` does the rest."""
    before = floor.sale(lot)
    after = before.play(played)
    for bidder in floor.bidders:
        if bidder.funds != bidder.army.treasury:
            note_treasury(act, floor, lot, bidder)
    # A cost that arrives in mid-bidding changes nobody's turn, so it outdates nobody's page.
    if played.action not in COSTS or after.status is not before.status:
        clock.start_turn(floor.auction)
    _record(act, floor, lot, after, timed_out=timed_out)


def note_treasury(act: Act, floor: Floor, lot: Lot, bidder: Bidder) -> None:
    """Grants and purchases go on during an auction, and its transcript could not replay without them."""
    enter(act, floor, lot, Move(Action.TREASURY, bidder.seat, bidder.army.treasury))


def _record(act: Act, floor: Floor, lot: Lot, sale: Sale, *, timed_out: bool = False) -> None:
    for news in sale.news:
        with act.unattended() if news.action in AUTOMATIC else nullcontext():
            entry = enter(act, floor, lot, news, timed_out=timed_out and news.action in CHOICES)
            if entry.bidder and news.action is not Action.PAY:  # A payment is told as the lot's outcome.
                told = entry.told(act.campaign.money(entry.amount))
                act.log(f"Lot {lot.number}, {lot}: {told}.", army=entry.bidder.army)
    lot.status, lot.normal_cost, lot.price = sale.status, sale.goods.normal_cost, sale.price
    lot.buyer = None if sale.buyer is None else floor.bidders[sale.buyer]
    lot.save()
    wait_for(floor, [] if sale.turn is None else [sale.turn])
    if sale.is_settled:
        act.log(
            f"Lot {lot.number}, {lot}: {floor.outcome(lot)}.",
            army=lot.buyer.army if lot.buyer else None,
            topic=Topic.AUCTION if lot.buyer else Topic.UNSOLD_LOT,
            subject=floor.auction,
        )
        if sale.status is Status.SOLD:
            lots.deliver(act, floor, lot)


def enter(act: Act, floor: Floor, lot: Lot, news: Move, *, timed_out: bool = False) -> Entry:
    """Put a line on the lot's record, and move the money that goes with it."""
    bidder = None if news.seat is None else floor.bidders[news.seat]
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
        army, what = bidder.army, f"{floor.auction}, lot {lot.number}: {lot}"
        entry.by_gm = news.action in CHOICES and act.actor is not None and act.actor.pk != army.player_id
        if news.action is Action.PAY:
            entry.payment = ledger.post(act, army, -news.amount, kind=ledger.Kind.AUCTION, memo=what)
        elif news.action in FINED:
            memo = f"Fine for not paying. {what}"
            entry.payment = ledger.post(act, army, -news.amount, kind=ledger.Kind.FINE, memo=memo)
        if bidder.funds != army.treasury:
            bidder.funds = army.treasury
            bidder.save(update_fields=["funds"])
    entry.save()
    floor.entries[lot].append(entry)
    return entry
