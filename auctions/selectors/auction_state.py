"""One auction, read whole, and what the rules make of its rows."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import reduce

from django.db.models import QuerySet

from auctions.models import Auction, Bidder, Entry, Lot, StandingOrders
from auctions.rules import narration
from auctions.rules.cautions import Caution, cautions
from auctions.rules.moves import AUTOMATIC, BIDS, COSTS, FINED, Action, Move
from auctions.rules.sale import ON_THE_BLOCK, Sale, Status
from auctions.rules.standing_orders import Orders
from auctions.rules.terms import Party
from auctions.rules.transcript_format import LotRecord, Transcript
from auctions.rules.turn_order import turn_to_bid
from campaign.core.one_moment import one_moment
from campaign.core.per_version import per_version
from campaign.core.prepared import prepared
from campaign.models import Army, Campaign, Design
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


@dataclass(frozen=True)
class LotResult:
    lot: Lot
    outcome: str
    entries: list[Entry]
    payments: list[Entry]

    @property
    def fines(self) -> list[Entry]:
        return [entry for entry in self.payments if entry.action in FINED]

    @property
    def top_bid(self) -> int:
        return max((entry.amount for entry in self.entries if entry.action in BIDS), default=0)


@dataclass
class AuctionState:
    auction: Auction
    bidders: list[Bidder]  # By seat.
    lots: list[Lot]
    entries: defaultdict[Lot, list[Entry]]

    @property
    def on_the_block(self) -> Lot | None:
        return next((lot for lot in self.lots if lot.status in ON_THE_BLOCK), None)

    @property
    def coming(self) -> list[Lot]:
        return [lot for lot in self.lots if lot.status == Status.COMING]

    @property
    def unsettled(self) -> list[Lot]:
        return [lot for lot in self.lots if not lot.is_settled]

    @property
    def results(self) -> list[LotResult]:
        settled = (lot for lot in self.lots if lot.is_settled)
        return [LotResult(lot, self.outcome(lot), self.entries[lot], self.payments(lot)) for lot in settled]

    @property
    def reached(self) -> list[Lot]:
        """The lots that have come to the block and been settled."""
        return [lot for lot in self.lots if lot.is_settled and self.entries[lot]]

    @property
    def moves_to_take_back(self) -> dict[Lot, Entry]:
        """Latest first: the last move on the block, and a pass that left a lot unsold.

        Such a pass is within reach until a person makes a move on a later lot.
        """
        moves: dict[Lot, Entry] = {}
        if self.auction.stage == Auction.Stage.CANCELLED:
            return moves
        for lot in reversed(self.lots):
            if lot.status == Status.VOID or lot.is_returned:
                break
            choices = [entry for entry in self.entries[lot] if entry.is_a_choice]
            was_passed_up = choices and lot.status == Status.UNSOLD and choices[-1].action == Action.PASS
            if was_passed_up or (choices and not lot.is_settled):
                moves[lot] = choices[-1]
            if not all(entry.is_automatic for entry in choices):
                break
        return moves

    @property
    def hidden_lot_count(self) -> int:
        return self.auction.lot_count - len(self.lots) if self.auction.is_open else 0

    @property
    def awaited(self) -> list[Bidder]:
        return [bidder for bidder in self.bidders if bidder.is_awaited]

    @property
    def on_offer(self) -> list[Design]:
        return list(dict.fromkeys(lot.design for lot in self.unsettled if lot.design))

    @property
    def unpriced(self) -> list[Design]:
        lots = (lot for lot in self.unsettled if lot.normal_cost is None)
        return list(dict.fromkeys(lot.design for lot in lots if lot.design))

    @property
    def parties(self) -> tuple[Party, ...]:
        return tuple(bidder.party(bidder.army.treasury) for bidder in self.bidders)

    def bidder(self, army: Army) -> Bidder | None:
        return next((bidder for bidder in self.bidders if bidder.army_id == army.pk), None)

    def sale(self, lot: Lot) -> Sale:
        """The lot on the block as it stands. No rule is applied again to what has already happened."""
        turn = next((bidder.seat for bidder in self.awaited), None)
        blank = Sale(
            lot.goods, self.auction.step, self.parties, self.auction.reserve_percent, Status(lot.status), turn
        )
        return reduce(Sale.recalling, (entry.move for entry in self.entries[lot]), blank)

    def cautions_on_bid(self, bidder: Bidder, amount: int, turn_number: int) -> list[Caution]:
        """A bid that will be refused has none."""
        lot = self.on_the_block
        if lot is None or turn_number != self.auction.turn_number or self.auction.is_paused:
            return []
        sale = self.sale(lot)
        try:
            sale.play(Move(Action.BID, bidder.seat, amount))
        except Refusal:
            return []
        return cautions(sale, bidder.seat, amount)

    def orders(self, lot: Lot) -> list[Orders]:
        """Every army's secrets, by seat: for the rules, never for a page."""
        return [bidder.orders.on(lot, bidder.party(bidder.army.treasury)) for bidder in self.bidders]

    def payments(self, lot: Lot) -> list[Entry]:
        """The price and the fines that the Fixers hold for a lot."""
        held = () if lot.status == Status.VOID else (Action.PAY, *FINED)
        return [entry for entry in self.entries[lot] if entry.action in held]

    def outcome(self, lot: Lot) -> str:
        actions = {entry.action for entry in self.entries[lot]}
        return narration.tell_outcome(
            Status(lot.status),
            buyer=str(lot.buyer),
            price=self.auction.campaign.money(lot.price or 0),
            under_minimum=Action.BID in actions and actions.isdisjoint(FINED),
            under_reserve=lot.status == Status.UNSOLD and self.sale(lot).is_under_reserve,
        )

    @property
    def situation(self) -> str:
        """What the auction is waiting for, in a sentence."""
        due, lot = listed(self.awaited), self.on_the_block
        if not self.auction.is_open:
            return "The auction is over."
        if self.auction.is_paused:
            return "The GM has paused the auction."
        if lot is None:
            task = (
                "call odd or even"
                if self.auction.stage == Auction.Stage.CALL
                else "roll for the bidding order"
            )
            return f"Waiting for {due} to {task}."
        sale = self.sale(lot)
        high_bid = self.auction.campaign.money(sale.high_bid)
        if sale.leader is None:
            return f"No bid yet for {lot}. {turn_to_bid(due)}"
        if sale.status is Status.AWAITING_COST:
            giver = "you both to agree" if self.auction.campaign.is_quick else "the GM to enter"
            return f"Bidding on {lot} ended at {high_bid}. Waiting for {giver} its normal cost."
        if sale.status is Status.PAYING:
            return f"{due} has won {lot} at {high_bid}, and must pay or refuse."
        return f"{self.bidders[sale.leader]} leads at {high_bid} for {lot}. {turn_to_bid(due)}"

    def transcript(self) -> Transcript:
        parties = tuple(bidder.party(bidder.opening_funds) for bidder in self.bidders)
        records = [self._record(lot) for lot in self.reached]
        # The lot on the block is left out, but not what has happened to the treasuries in the meantime.
        if records and (lot := self.on_the_block):
            news = (each.move for each in self.entries[lot] if each.action in (Action.VOID, Action.TREASURY))
            records[-1] = replace(records[-1], moves=(*records[-1].moves, *news))
        return Transcript(self.auction.step, parties, tuple(records), self.auction.reserve_percent)

    def _record(self, lot: Lot) -> LotRecord:
        moves = tuple(entry.move for entry in self.entries[lot] if entry.action not in AUTOMATIC)
        earlier_costs = (entry.replaced_cost for entry in self.entries[lot] if entry.action in COSTS)
        return LotRecord(replace(lot.goods, normal_cost=next(earlier_costs, lot.normal_cost)), moves)


@one_moment()  # A move that landed between the queries would leave rows that contradict each other.
def state_of(auction: Auction, *, with_orders: bool = True) -> AuctionState:
    """Three queries, after which each row points at the one copy of its bidder."""
    bidders = {each.pk: each for each in (_bidders_with_orders if with_orders else _bidders)(auction)}
    lots = {lot.pk: lot for lot in _lots(auction)}
    entries = defaultdict(list)
    for bidder in bidders.values():
        bidder.auction = auction
    for lot in lots.values():
        lot.auction, lot.buyer = auction, bidders[lot.buyer_id] if lot.buyer_id else None
    for entry in _entries(auction):
        entry.bidder = bidders[entry.bidder_id] if entry.bidder_id else None
        entries[lots[entry.lot_id]].append(entry)
    return AuctionState(auction, list(bidders.values()), list(lots.values()), entries)


@per_version
def public_state(campaign: Campaign, auction_id: int) -> AuctionState | None:
    """What every member may know. Standing orders are secret and change unannounced, so it has none."""
    for auction in _auction(campaign, auction_id):
        auction.campaign = campaign
        return state_of(auction, with_orders=False)
    return None


def orders_of(bidder: Bidder) -> StandingOrders:
    """As they are now, for a bidder of a `public_state`."""
    return bidder.in_force(next(iter(_orders_left_by(bidder)), None))


@prepared
def _orders_left_by(bidder: Bidder) -> QuerySet[StandingOrders]:
    return StandingOrders.objects.filter(bidder=bidder)


@prepared
def _auction(campaign: Campaign, auction_id: int) -> QuerySet[Auction]:
    return Auction.objects.filter(campaign=campaign, pk=auction_id).select_related("battle", "site")


@prepared
def _bidders(auction: Auction) -> QuerySet[Bidder]:
    return Bidder.objects.filter(auction=auction).select_related("army__player")


@prepared
def _bidders_with_orders(auction: Auction) -> QuerySet[Bidder]:
    return Bidder.objects.filter(auction=auction).select_related("army__player", "standing_orders")


@prepared
def _lots(auction: Auction) -> QuerySet[Lot]:
    return Lot.objects.filter(auction=auction).select_related("design", "wreck")


@prepared
def _entries(auction: Auction) -> QuerySet[Entry]:
    return Entry.objects.filter(lot__auction=auction)
