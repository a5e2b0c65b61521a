from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field, ValidationInfo, field_validator

from auctions.models import Auction, Bidder, Lot
from auctions.rules.moves import Action
from auctions.rules.sale import Status
from auctions.selectors.auction_state import AuctionState
from campaign.api.schemas.common import Input, ListOf, Output, Reference, no_two_with_the_same, one_of
from campaign.models import Membership
from campaign.rules.inputs import Amount, Key, Number, PositiveAmount


def _army_of(bidder: Bidder | None, member: Membership) -> Reference | None:
    """A GM can hide the opposition again once its auction is over."""
    return Reference.to(bidder.army) if bidder and member.sees(bidder.army) else None


class AuctionOut(Output):
    id: int
    name: str
    week: int
    battle: Reference | None
    stage: str = one_of(Auction.Stage, "The call or the roll-off settles who bids first.")
    is_paused: bool
    lot_count: int


class BidderOut(Output):
    army: Reference
    treasury: int = Field(description="Once the auction is over, what the army had at its close.")
    is_awaited: bool = Field(description="Whether it is this army’s turn.")


class LotOut(Output):
    number: int
    vehicle: str
    design: Reference | None = Field(description="Null if the vehicle is not in the library.")
    count: int
    faction: str | None
    normal_cost: int | None = Field(description="The usual price of one vehicle. Null until the GM sets it.")
    status: str = one_of(Status)
    buyer: Reference | None
    price: int | None

    @classmethod
    def of(cls, lot: Lot, member: Membership) -> Self:
        return cls(
            number=lot.number,
            vehicle=lot.vehicle,
            design=Reference.to(lot.design) if lot.design else None,
            count=lot.count,
            faction=lot.faction or None,
            normal_cost=lot.normal_cost,
            status=lot.status,
            buyer=_army_of(lot.buyer, member),
            price=lot.price,
        )


class SaleOut(Output):
    """The bidding for the lot that is on the block."""

    lot_number: int
    leader: Reference | None
    high_bid: int | None
    least_bid: int = Field(description="The lowest bid that the rules allow.")
    least_bid_that_sells: int = Field(description="The lowest that would win if nobody else were to bid.")

    @classmethod
    def of(cls, lot: Lot, state: AuctionState, member: Membership) -> Self:
        sale = state.sale(lot)
        return cls(
            lot_number=lot.number,
            leader=None if sale.leader is None else _army_of(state.bidders[sale.leader], member),
            high_bid=sale.high_bid or None,
            least_bid=sale.least_bid,
            least_bid_that_sells=sale.least_bid_that_sells,
        )


class AuctionDetailOut(AuctionOut):
    situation: str = Field(description="What it is waiting for, in a sentence.")
    turn_number: int = Field(description="It rises with every move. Send it back with yours.")
    deadline: datetime | None = Field(description="When this turn runs out, if there is a clock.")
    sale: SaleOut | None = Field(description="Null while no lot is being sold.")
    bidders: list[BidderOut] = Field(description="In the order in which they bid.")
    lots: list[LotOut] = Field(description="Those that the Fixers have shown so far.")

    @classmethod
    def of(cls, state: AuctionState, member: Membership) -> Self:
        auction, lot = state.auction, state.on_the_block
        return cls(
            **AuctionOut.model_validate(auction).model_dump(),
            situation=state.situation,
            turn_number=auction.turn_number,
            deadline=auction.deadline,
            sale=SaleOut.of(lot, state, member) if lot else None,
            bidders=[
                BidderOut(
                    army=army,
                    treasury=bidder.army.treasury if auction.is_open else bidder.funds,
                    is_awaited=bidder.is_awaited,
                )
                for bidder in state.bidders
                if (army := _army_of(bidder, member))
            ],
            lots=[LotOut.of(each, member) for each in state.lots],
        )


class MoveIn(Input):
    lot_number: Number = Field(description="The number of the lot that is being sold, as you last read it.")
    turn_number: Number = Field(description="The auction’s turn_number, as you last read it.")
    action: Literal["bid", "pass", "pay", "refuse"]
    amount: PositiveAmount | None = Field(None, validate_default=True, description="For a bid only.")
    accepted_warnings: ListOf[Key] = Field([], description="The rules whose warnings you accept, such as F6.")

    @field_validator("amount")
    @classmethod
    def goes_with_a_bid(cls, amount: int | None, info: ValidationInfo) -> int | None:
        if (info.data.get("action") == Action.BID) != (amount is not None):
            raise ValueError("A bid needs an amount, and no other action takes one")
        return amount


class MaximumIn(Input):
    lot_number: Number
    maximum: Amount = Field(description="The most to bid on that lot, or 0 to pass on it.")


class OrdersIn(Input):
    maximums: Annotated[ListOf[MaximumIn], no_two_with_the_same("lot_number")]
    pays_for_maximums: bool = Field(True, description="Pay automatically if one of the maximums wins.")
    pays_for_any_lot: bool = Field(False, description="Pay automatically for whatever the army wins.")
    passes_when_short: bool = Field(False, description="Pass when the army could not afford the next bid.")
    bids_by_itself: bool = Field(False, description="Only for an army that has no player.")


class MaximumOut(Output):
    lot_number: int
    maximum: int


class OrdersOut(Output):
    """The fields mean the same as in OrdersIn, so you can change this and send it back."""

    maximums: list[MaximumOut]
    pays_for_maximums: bool
    pays_for_any_lot: bool
    passes_when_short: bool
    bids_by_itself: bool

    @classmethod
    def of(cls, bidder: Bidder, state: AuctionState) -> Self:
        orders = bidder.orders
        return cls(
            maximums=[
                MaximumOut(lot_number=lot.number, maximum=maximum)
                for lot in state.unsettled
                if (maximum := orders.maximum_on(lot)) is not None
            ],
            pays_for_maximums=orders.pays_for_maximums,
            pays_for_any_lot=orders.pays,
            passes_when_short=orders.passes_when_short,
            bids_by_itself=orders.bids_by_itself,
        )
