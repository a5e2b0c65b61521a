"""The moves that are made for an army: by its standing orders, for want of a choice, or out of time."""

from collections.abc import Sequence
from dataclasses import dataclass

from auctions.rules.moves import Action, Move
from auctions.rules.sale import Sale
from auctions.rules.terms import LotGoods, Party
from campaign.rules.money import MAX_AMOUNT

PASS = 0  # The maximum of an army that does not want the lot.
SHORTEST_RUN = 4
WORTH_PERCENT = 75
STAKE_PERCENT = 50


@dataclass(frozen=True)
class Orders:
    """One army's, for one lot. With no maximum it is asked to bid."""

    maximum: int | None = None
    pays: bool = False
    passes_when_short: bool = False


def valuation(goods: LotGoods, party: Party) -> int | None:
    """The maximum of an army that bids by itself. It has none until the normal cost is known."""
    if not party.can_use(goods):
        return PASS
    if goods.whole_cost is None:
        return None
    return max(min(goods.whole_cost * WORTH_PERCENT, party.funds * STAKE_PERCENT) // 100, PASS)


def next_move(sale: Sale, orders: Sequence[Orders]) -> Move | None:
    """The move that needs nobody, if there is one. `orders` are by seat."""
    move = _ordered(sale, orders)
    if move is None or move.action is not Action.BID:
        return move
    if sale.has_unknown_reserve:
        return None  # F12: any bid could turn out to be under it.
    if sale.bid_count:
        return move if sale.is_under_reserve else _run(sale, orders) or move
    # Opening without knowing the minimum could lose the lot to F6, unless a second bid is sure to follow.
    is_blind = sale.goods.minimum_lone_bid is None
    return None if is_blind and not _draws_a_bid(sale.play(move), orders) else move


def move_out_of_time(sale: Sale, orders: Sequence[Orders]) -> Move:
    """A bidder passes and a winner pays, if it still can. A maximum waits no longer for the normal cost."""
    if sale.is_taking_bids:
        return _ordered(sale, orders) or Move(Action.PASS, sale.turn)
    return Move(Action.PAY if _can_pay(sale) else Action.REFUSE, sale.turn)


def _ordered(sale: Sale, orders: Sequence[Orders]) -> Move | None:
    seat = sale.turn
    if seat is None:
        return None
    own, party = orders[seat], sale.parties[seat]
    if not sale.is_taking_bids:
        return Move(Action.PAY, seat) if own.pays and _can_pay(sale) else None
    ceiling = _ceiling(party, own)
    if ceiling >= sale.least_bid:
        safe = sale.least_bid_that_sells
        return Move(Action.BID, seat, safe if safe <= ceiling else sale.least_bid)
    has_no_choice = party.is_in_debt or sale.least_bid > MAX_AMOUNT
    is_short = own.passes_when_short and party.funds < sale.least_bid
    return Move(Action.PASS, seat) if has_no_choice or is_short or own.maximum is not None else None


def _ceiling(party: Party, orders: Orders) -> int:
    return min(orders.maximum or PASS, party.funds, MAX_AMOUNT)


def _can_pay(sale: Sale) -> bool:
    return sale.turn is not None and sale.parties[sale.turn].funds >= sale.high_bid


def _draws_a_bid(sale: Sale, orders: Sequence[Orders]) -> bool:
    while sale.is_taking_bids and (move := _ordered(sale, orders)):
        if move.action is Action.BID:
            return True
        sale = sale.play(move)
    return False


def _run(sale: Sale, orders: Sequence[Orders]) -> Move | None:
    """Every raise up to the first that some army's orders will not make, if they are enough to fold."""
    seats = sale.rotation

    def bids_before_stopping(place: int, seat: int) -> int:
        """Counting from 0, this army is to make raises number `place`, `place + len(seats)` and so on."""
        within_reach = (_ceiling(sale.parties[seat], orders[seat]) - sale.high_bid) // sale.step
        return max(place, within_reach + (place - within_reach) % len(seats))

    count = min(bids_before_stopping(place, seat) for place, seat in enumerate(seats))
    if count < SHORTEST_RUN:
        return None
    return Move(Action.RUN, seats[(count - 1) % len(seats)], sale.high_bid + count * sale.step)
