"""The sale of one lot, F5 to F8 and F12. A move gives the next state, or a refusal."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from auctions.rules.moves import BIDS, DROPPING_OUT, FINED, Action, Move
from auctions.rules.terms import LotGoods, Party, fine_for
from auctions.rules.turn_order import turn_to_bid
from campaign.rules.money import MAX_AMOUNT
from campaign.rules.refusal import Refusal


class Status(StrEnum):
    COMING = "coming"
    BIDDING = "bidding"
    AWAITING_COST = "awaiting cost"
    PAYING = "paying"
    SOLD = "sold"
    FORFEITED = "forfeited"
    UNSOLD = "unsold"
    WITHDRAWN = "withdrawn"
    VOID = "void"


ON_THE_BLOCK = (Status.BIDDING, Status.AWAITING_COST, Status.PAYING)
UNSETTLED = (Status.COMING, *ON_THE_BLOCK)


@dataclass(frozen=True)
class Sale:
    """Armies are known by seat: their place in `parties`, which is the bidding order."""

    goods: LotGoods
    step: int
    parties: tuple[Party, ...]
    reserve_percent: int = 0
    status: Status = Status.BIDDING
    turn: int | None = None
    bid_count: int = 0
    best_bids: Mapping[int, int] = field(default_factory=dict)
    passed: frozenset[int] = frozenset()
    fines: Mapping[int, int] = field(default_factory=dict)
    # The move that led to this state, and whatever the rules did in consequence.
    news: tuple[Move, ...] = ()

    @classmethod
    def open(
        cls, goods: LotGoods, *, step: int, parties: Sequence[Party], reserve_percent: int = 0
    ) -> "Sale":
        return cls(goods, step, tuple(parties), reserve_percent)._ask_from(0)

    @property
    def is_settled(self) -> bool:
        return self.status not in UNSETTLED

    @property
    def is_taking_bids(self) -> bool:
        return self.status is Status.BIDDING

    @property
    def leader(self) -> int | None:
        """The highest bidder that has not defaulted."""
        standing = (seat for seat in self.best_bids if seat not in self.fines)
        return max(standing, key=self.best_bids.__getitem__, default=None)

    @property
    def high_bid(self) -> int:
        return 0 if self.leader is None else self.best_bids[self.leader]

    @property
    def reserve(self) -> int:
        return self.goods.reserve(self.reserve_percent)

    @property
    def has_unknown_reserve(self) -> bool:
        return bool(self.reserve_percent) and self.goods.normal_cost is None

    @property
    def is_under_reserve(self) -> bool:
        """F12: a normal cost that came after the bids can leave them short. A fine lifts every minimum."""
        return self.leader is not None and not self.fines and self.high_bid < self.reserve

    @property
    def least_bid(self) -> int:
        return max(self.high_bid + self.step, self.reserve)

    @property
    def least_bid_that_sells(self) -> int:
        """F6: an opening bid may stay the only one, and then has to reach the minimum."""
        return max(self.least_bid, 0 if self.bid_count else self.goods.minimum_lone_bid or 0)

    @property
    def bids_to_offer(self) -> list[int]:
        """The least legal bid; and first, when opening, the least that would sell as a lone bid."""
        amounts = dict.fromkeys([self.least_bid_that_sells, self.least_bid])
        return [amount for amount in amounts if amount <= MAX_AMOUNT]

    @property
    def final_bid_name(self) -> str:
        return "lone bid" if self.bid_count == 1 else "high bid"

    @property
    def buyer(self) -> int | None:
        return self.leader if self.status in (Status.SOLD, Status.FORFEITED) else None

    @property
    def price(self) -> int | None:
        return None if self.buyer is None else self.high_bid

    @property
    def rotation(self) -> list[int]:
        """The armies still in, from the one after the high bidder round to the high bidder."""
        return self._still_in_after(-1 if self.leader is None else self.leader)

    @property
    def likely_next_turn(self) -> int | None:
        """The seat after the one that is asked now. After a payment, the first seat opens the next lot."""
        if self.turn is None:
            return self.leader  # Its bid waits for the normal cost.
        return self._still_in_after(self.turn)[0] if self.is_taking_bids else 0

    def recalling(self, move: Move) -> "Sale":
        """With a move that has been played on its books. No rule is applied, and no turn or money moves."""
        if move.seat is None:
            return self
        if move.action in BIDS:
            count = move.folded or 1
            latest_first = self._still_in_after(move.seat)[::-1][:count]
            bids = {seat: move.amount - back * self.step for back, seat in enumerate(latest_first)}
            return replace(self, best_bids={**self.best_bids, **bids}, bid_count=self.bid_count + count)
        if move.action in DROPPING_OUT:
            return replace(self, passed=self.passed | {move.seat})
        if move.action in FINED:
            return replace(self, fines={**self.fines, move.seat: move.amount})
        return self

    def before(self, struck: Move) -> "Sale":
        """Asking again for a move that has been struck from its books."""
        status = Status.PAYING if struck.action is Action.REFUSE else Status.BIDDING
        turn = self.rotation[0] if struck.action is Action.RUN else struck.seat
        return replace(self, status=status, turn=turn)

    def play(self, move: Move) -> "Sale":
        if self.is_settled and move.action is not Action.TREASURY:
            raise Refusal(f"This lot is already {self.status}.")
        sale = replace(self, news=())
        match move.action, move.seat:
            case Action.BID, int(seat):
                return sale._bid(seat, move.amount)
            case Action.RUN, int(seat):
                return sale._run(seat, move.amount)
            case Action.PASS, int(seat):
                sale._require_turn(seat, Status.BIDDING)
                return sale._noting(move)._ask_from(seat + 1)
            case Action.PAY, int(seat):
                return sale._pay(seat)
            case Action.REFUSE, int(seat):
                sale._require_turn(seat, Status.PAYING)
                return sale._fine(Action.REFUSE, seat)
            case Action.TREASURY, int(seat):
                return sale._noting(move)._with_funds(seat, move.amount)
            case _, None:
                return sale._noting(move)._ruled_on(move)
        raise ValueError(f"{move} cannot be played.")

    def _ruled_on(self, move: Move) -> "Sale":
        match move.action:
            case Action.COST:
                return self._with_cost(move.amount)
            case Action.CORRECTION:
                return self._with_corrected_cost(move.amount)
            case Action.WITHDRAW:
                return self._resting(Status.WITHDRAWN)
        raise ValueError(f"{move} cannot be played.")

    def _still_in_after(self, seat: int) -> list[int]:
        seats = [*range(seat + 1, len(self.parties)), *range(seat + 1)]
        return [each for each in seats if each not in self.passed]

    def _require_turn(self, seat: int, status: Status) -> None:
        if self.turn is None:
            raise Refusal("Bidding is over. The lot cannot be sold until it has a normal cost.")
        due = self.parties[self.turn].name
        if self.status is Status.PAYING and (seat != self.turn or status is not Status.PAYING):
            raise Refusal(f"Bidding is over. {due} must pay {self.high_bid:,} or refuse.")
        if seat in self.passed and status is Status.BIDDING:
            raise Refusal(
                f"{self.parties[seat].name} has passed, so it cannot bid on this lot again. "
                f"{turn_to_bid(due)}"
            )
        if seat != self.turn:
            raise Refusal(f"{self.parties[seat].name} must wait for its turn. {turn_to_bid(due)}")
        if status is not self.status:
            raise Refusal(f"Nobody has won this lot yet. {due} can bid {self.least_bid:,} or more, or pass.")

    def _bid(self, seat: int, amount: int) -> "Sale":
        self._require_turn(seat, Status.BIDDING)
        self._require_legal([seat], amount)
        return self._noting(Move(Action.BID, seat, amount))._ask_from(seat + 1)

    def _run(self, last: int, amount: int) -> "Sale":
        if not self.is_taking_bids or not self.bid_count:
            raise Refusal("A run can only follow a bid, while the bidding is open.")
        if self.is_under_reserve:
            raise Refusal(f"A run cannot begin under the reserve of {self.reserve:,}.")
        seats = self.rotation
        count, left_over = divmod(amount - self.high_bid, self.step)
        self._require_legal(seats[: max(count, 0)], amount)
        if left_over or seats[(count - 1) % len(seats)] != last:
            raise Refusal(
                f"Raises of {self.step:,} in turn, from {self.high_bid:,}, "
                f"do not leave {self.parties[last].name} leading at {amount:,}."
            )
        return self._noting(Move(Action.RUN, last, amount, count))._ask_from(last + 1)

    def _require_legal(self, seats: Sequence[int], amount: int) -> None:
        for seat in seats:
            if self.parties[seat].is_in_debt:
                raise Refusal(f"{self.parties[seat].name} is in debt, and can only pass.")
        if amount < self.least_bid:
            why = ", which is the Fixers’ reserve" if self.least_bid == self.reserve else ""
            raise Refusal(f"A bid of {amount:,} is too low. Bid at least {self.least_bid:,}{why}.")
        if amount > MAX_AMOUNT:
            raise Refusal(f"A bid can be at most {MAX_AMOUNT:,}.")

    def _ask_from(self, first: int) -> "Sale":
        """F5: the next army that is still in, other than the high bidder and any in debt."""
        sale, leader, count = self, self.leader, len(self.parties)
        for seat in ((first + offset) % count for offset in range(count)):
            if seat == leader or seat in self.passed:
                continue
            if not self.parties[seat].is_in_debt:
                return replace(sale, turn=seat)
            sale = sale._noting(Move(Action.PASSED_OVER, seat))
        return sale._close_bidding()

    def _close_bidding(self) -> "Sale":
        has_minimum = self.bid_count == 1 or (self.bid_count and self.reserve_percent)
        if has_minimum and self.goods.normal_cost is None:
            return self._resting(Status.AWAITING_COST)
        if self._is_under_a_minimum:
            return self._resting(Status.UNSOLD)
        return self._ask_for_payment()

    @property
    def _is_under_a_minimum(self) -> bool:
        """F6: apart from the reserve, only a lone bid has one."""
        is_lone_and_low = self.bid_count == 1 and self.high_bid < (self.goods.minimum_lone_bid or 0)
        return is_lone_and_low or self.is_under_reserve

    def _ask_for_payment(self) -> "Sale":
        winner = self.leader
        if winner is None:
            return self._resting(Status.UNSOLD)
        if self.parties[winner].funds < self.high_bid:
            return self._fine(Action.DEFAULT, winner)
        return replace(self, status=Status.PAYING, turn=winner)

    def _pay(self, seat: int) -> "Sale":
        self._require_turn(seat, Status.PAYING)
        party, price = self.parties[seat], self.high_bid
        if party.funds < price:
            raise Refusal(
                f"{party.name} now has only {party.funds:,}. "
                f"It needs {price:,} to pay. Otherwise it must refuse and be fined {fine_for(price):,}."
            )
        paid = self._noting(Move(Action.PAY, seat, price))._with_funds(seat, party.funds - price)
        return paid._resting(Status.SOLD if party.can_use(self.goods) else Status.FORFEITED)

    def _fine(self, action: Action, seat: int) -> "Sale":
        """F8: the lot falls to the next highest bidder, with no minimum."""
        fine = fine_for(self.best_bids[seat])
        fined = self._noting(Move(action, seat, fine))
        return fined._with_funds(seat, self.parties[seat].funds - fine)._ask_for_payment()

    def _with_cost(self, normal_cost: int) -> "Sale":
        if self.goods.normal_cost is not None:
            raise Refusal(f"This lot already has a normal cost of {self.goods.normal_cost:,}.")
        priced = replace(self, goods=replace(self.goods, normal_cost=normal_cost))
        return priced._close_bidding() if self.status is Status.AWAITING_COST else priced

    def _with_corrected_cost(self, normal_cost: int) -> "Sale":
        """F6, F12: a bid that has won, but is not yet paid, still has to reach the new minimum."""
        if self.goods.normal_cost is None:
            raise Refusal("This lot has no normal cost to correct.")
        sale = replace(self, goods=replace(self.goods, normal_cost=normal_cost))
        if sale.status is Status.PAYING and sale._is_under_a_minimum:
            return sale._resting(Status.UNSOLD)
        return sale

    def _with_funds(self, seat: int, funds: int) -> "Sale":
        parties = list(self.parties)
        parties[seat] = replace(parties[seat], funds=funds)
        return replace(self, parties=tuple(parties))

    def _resting(self, status: Status) -> "Sale":
        return replace(self, status=status, turn=None)

    def _noting(self, move: Move) -> "Sale":
        return replace(self.recalling(move), news=(*self.news, move))
