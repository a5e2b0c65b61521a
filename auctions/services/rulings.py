"""The GM's hand on an auction: its clock, and putting right what went wrong."""

from dataclasses import asdict

from auctions.models import Auction, Entry, Lot
from auctions.rules.clock import Clock
from auctions.rules.moves import FINED, Action, Move
from auctions.rules.sale import Status
from auctions.selectors.floor import Floor, floor_of
from auctions.services import clock, opening, selling
from auctions.services.recall import recall
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.services import ledger
from campaign.services.boundary import Act


def pause(act: Act, *, auction: Auction, reason: str = "") -> None:
    floor = _open_floor(act, auction)
    if floor.auction.is_paused:
        raise Refusal(f"{floor.auction} is already paused.")
    _set_paused(act, floor, True)
    act.log(_with_reason(f"{floor.auction} was paused", reason))


def pause_all_clocks(act: Act) -> None:
    """Those too that stand still for now, in the archive or for want of a normal cost."""
    running = Auction.objects.filter(campaign=act.campaign, stage__in=Auction.OPEN, is_paused=False)
    for auction in running.exclude(turn_limit=None):
        pause(act, auction=auction, reason="The campaign has moved, and its players need time to follow.")


def resume(act: Act, *, auction: Auction, reason: str = "") -> None:
    """The turn starts again with its full time."""
    floor = _open_floor(act, auction)
    if not floor.auction.is_paused:
        raise Refusal(f"{floor.auction} is not paused.")
    _set_paused(act, floor, False)
    act.log(_with_reason(f"{floor.auction} was resumed", reason))
    opening.carry_on(act, floor)


def set_clock(act: Act, *, auction: Auction, to: Clock) -> None:
    floor = _open_floor(act, auction)
    terms = asdict(to) | {"time_zone": act.campaign.time_zone, "deadline": None}
    for name, value in terms.items():
        setattr(floor.auction, name, value)
    floor.auction.save(update_fields=list(terms))
    clock.wind(act, floor)
    act.log(f"{floor.auction} now has {to}.")


def take_back(act: Act, *, auction: Auction, turn_number: int, reason: str) -> None:
    """Strike the last move and what followed from it. It pauses, or orders would make the move again."""
    floor = _open_floor(act, auction)
    selling.require_current(floor, turn_number)
    lot, last = floor.on_the_block, floor.last_move
    if lot is None or last is None:
        raise Refusal("No move has been made on a lot that is still unsettled. A settled lot can be voided.")
    record = floor.entries[lot]
    struck = [entry for entry in record[record.index(last) :] if entry.action != Action.VOID]
    floor.entries[lot] = [entry for entry in record if entry not in struck]
    Entry.objects.filter(pk__in=[entry.pk for entry in struck]).delete()
    for entry in struck:
        if entry.bidder and entry.action in (*FINED, Action.TREASURY):
            _repay(act, floor, lot, entry, "Move taken back")
            selling.note_treasury(act, floor, lot, entry.bidder)
    sale = floor.sale(lot).before(last.move)
    lot.status = sale.status
    lot.save(update_fields=["status"])
    selling.wait_for(floor, [] if sale.turn is None else [sale.turn])
    clock.start_turn(floor.auction)
    _set_paused(act, floor, True)
    undone = last.told(act.campaign.money(last.amount))
    act.log(
        _with_reason(f"Lot {lot.number}, {lot}: “{undone}” was taken back, and the auction paused", reason)
    )


def void(act: Act, *, lot: Lot, reason: str) -> None:
    """Its price and fines are paid back and its units leave."""
    act.require_gm()
    floor = floor_of(act.load(lot.auction))
    lot = floor.lots[lot.number - 1]
    if not lot.is_settled:
        raise Refusal(f"Lot {lot.number} is not settled yet. Its last move can be taken back instead.")
    if lot.is_returned:
        raise Refusal(f"Lot {lot.number} has been returned under the guarantee, and its price paid back.")
    if not (payments := floor.payments(lot)):
        raise Refusal(f"Lot {lot.number} is {lot.status}, and there is nothing to pay back.")
    recall(act, lot, fate="taken back when its lot was voided")
    for entry in payments:
        _repay(act, floor, lot, entry, "Lot voided")
        if entry.bidder:
            entry.bidder.funds += entry.amount
            entry.bidder.save(update_fields=["funds"])
    lot.status, lot.buyer, lot.price = Status.VOID, None, None
    lot.save(update_fields=["status", "buyer", "price"])
    # It goes on the record where the auction has got to: the lots in between were bid for without the money.
    selling.enter(act, floor, floor.on_the_block or floor.reached[-1], Move(Action.VOID, amount=lot.number))
    _announce(
        act, floor, f"{floor.auction}: lot {lot.number}, {lot}, was voided and its money paid back", reason
    )


def cancel(act: Act, *, auction: Auction, reason: str) -> None:
    """Sales and fines stand. Every other lot is withdrawn."""
    floor = _open_floor(act, auction)
    if lot := floor.on_the_block:
        selling.play(act, floor, lot, Move(Action.WITHDRAW))
    floor.auction.lots.filter(status=Status.COMING).update(status=Status.WITHDRAWN)
    selling.close(act, floor, Auction.Stage.CANCELLED)
    clock.wind(act, floor)
    _announce(act, floor, f"{floor.auction} was cancelled, and its sales and fines stand", reason)


def _open_floor(act: Act, auction: Auction) -> Floor:
    act.require_gm()
    floor = floor_of(act.load(auction))
    if not floor.auction.is_open:
        raise Refusal(f"{floor.auction} is already over.")
    return floor


def _set_paused(act: Act, floor: Floor, is_paused: bool) -> None:
    floor.auction.is_paused = is_paused
    floor.auction.save(update_fields=["is_paused"])
    clock.wind(act, floor)


def _repay(act: Act, floor: Floor, lot: Lot, entry: Entry, why: str) -> None:
    if entry.bidder:
        memo = f"{why}. {floor.auction}, lot {lot.number}: {lot}"
        ledger.refund(act, entry.bidder.army, entry.payment, entry.amount, memo=memo)


def _announce(act: Act, floor: Floor, text: str, reason: str) -> None:
    act.log(_with_reason(text, reason), topic=Topic.AUCTION, subject=floor.auction)


def _with_reason(text: str, reason: str) -> str:
    return f"{text}. Reason: {reason}" if reason else f"{text}."
