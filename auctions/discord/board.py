"""An auction as one message. Everyone in the channel reads it, so it never looks at standing orders."""

from collections.abc import Collection, Iterator

from django.db.models import Q

from auctions.discord import maximums, moves
from auctions.models import Auction, Bidder, Lot
from auctions.rules.moves import Action
from auctions.rules.sale import Sale, Status
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import AuctionState, state_of
from campaign.discord.messages import (
    BoldLine,
    Button,
    ButtonStyle,
    Countdown,
    Message,
    MessageLine,
    PageButton,
)
from campaign.discord.registry import Caller, LiveMessage, SlashCommand
from campaign.models import Campaign
from campaign.rules.refusal import Refusal
from campaign.rules.words import tonnage

LATEST_MOVES = 4


def live_messages(campaign: Campaign, unfinished: Collection[int]) -> Iterator[LiveMessage]:
    auctions = Auction.objects.filter(Q(stage__in=Auction.OPEN) | Q(pk__in=unfinished), campaign=campaign)
    for auction in auctions.order_by("pk"):
        auction.campaign = campaign
        yield LiveMessage(auction.pk, _board(state_of(auction)), is_final=not auction.is_open)


def _show_privately(caller: Caller) -> Message:
    """Of several, one that waits on the caller, or else one that they have a seat in."""
    auctions = Auction.objects.filter(campaign=caller.member.campaign_id, stage__in=Auction.OPEN)
    if not (states := [state_of(auction) for auction in auctions]):
        raise Refusal("No auction is open.")

    def concern(state: AuctionState) -> tuple[bool, bool]:
        own = moves.own_bidders(caller.member, state)
        return any(bidder.is_awaited for bidder in own), bool(own)

    return _board(max(states, key=concern))


COMMAND = SlashCommand("auction", "Show the open auction, with its buttons", _show_privately)


def _board(state: AuctionState) -> Message:
    room = PageButton("Open the auction page", state.auction.get_absolute_url())
    return Message(list(_lines(state)), [*_buttons(state), room])


def _lines(state: AuctionState) -> Iterator[MessageLine]:
    auction, lot = state.auction, state.on_the_block
    yield BoldLine(auction.name)
    yield state.situation
    if auction.deadline:
        yield Countdown(auction.deadline)
    if lot:
        yield BoldLine(f"Lot {lot.number} of {auction.lot_count}: {lot}")
        yield " · ".join(_facts(state, lot))
        for entry in state.entries[lot][-LATEST_MOVES:]:
            yield f"• {entry.told(auction.campaign.money(entry.amount))}"
        yield from _advice(state.sale(lot))
    if auction.is_open:
        yield BoldLine("Treasuries")
        yield from (_treasury(state, bidder) for bidder in state.bidders)
    if results := state.results:
        yield BoldLine("Results")
        yield from (f"• Lot {each.lot.number}, {each.lot}: {each.outcome}" for each in results)
    if state.coming:
        yield BoldLine("Still to come")
        yield from (f"• Lot {each.number}, {each}: {_normal_cost(state, each)}" for each in state.coming)


def _facts(state: AuctionState, lot: Lot) -> Iterator[str]:
    if lot.faction:
        yield lot.faction
    elif lot.design and lot.design.tons:
        yield tonnage(lot.design.tons)
    yield "unarmed"
    yield _normal_cost(state, lot)
    if lot.design and lot.design.bv:
        yield f"BV {lot.design.bv:,} when armed"


def _advice(sale: Sale) -> Iterator[str]:
    """What the buttons do not say for themselves."""
    if sale.status is not Status.BIDDING:
        return
    if sale.least_bid_that_sells > sale.least_bid:
        yield f"If only one army bids, it must bid at least {sale.least_bid_that_sells:,} to get the lot."
    yield "If you pass, you cannot bid on this lot again."


def _normal_cost(state: AuctionState, lot: Lot) -> str:
    cost = lot.goods.whole_cost
    return "no normal cost yet" if cost is None else f"normal cost {state.auction.campaign.money(cost)}"


def _treasury(state: AuctionState, bidder: Bidder) -> str:
    lot = state.on_the_block
    is_out = lot and bidder.seat in state.sale(lot).passed
    return f"• {bidder}: {state.auction.campaign.money(bidder.army.treasury)}{' (passed)' if is_out else ''}"


def _buttons(state: AuctionState) -> Iterator[Button]:
    auction, lot = state.auction, state.on_the_block
    if not auction.is_open:
        return
    if state.awaited and not auction.is_paused:
        yield from _moves(state, lot, state.sale(lot)) if lot else _opening_moves(auction)
    if state.unsettled:
        yield Button("Secret maximum…", maximums.ask.carrying(auction.pk, (lot or state.coming[0]).number))


def _opening_moves(auction: Auction) -> Iterator[Button]:
    if auction.stage == Auction.Stage.CALL:
        for called in Call:
            yield Button(f"Call {called}", moves.call.carrying(auction.pk, called), ButtonStyle.PRIMARY)
    else:
        yield Button(
            "Roll for the bidding order",
            moves.roll.carrying(auction.pk, auction.turn_number),
            ButtonStyle.PRIMARY,
        )


def _moves(state: AuctionState, lot: Lot, sale: Sale) -> Iterator[Button]:
    seen = state.auction.pk, lot.number, state.auction.turn_number
    if sale.status is Status.PAYING:
        yield Button(f"Pay {sale.high_bid:,}", moves.move.carrying(*seen, Action.PAY), ButtonStyle.PRIMARY)
        yield Button("Refuse to pay", moves.move.carrying(*seen, Action.REFUSE), ButtonStyle.DANGER)
        return
    for amount in sale.bids_to_offer:
        style = ButtonStyle.PRIMARY if amount == sale.least_bid_that_sells else ButtonStyle.PLAIN
        yield Button(f"Bid {amount:,}", moves.move.carrying(*seen, Action.BID, amount), style)
    yield Button("Bid an amount…", moves.ask_amount.carrying(*seen))
    yield Button("Pass", moves.move.carrying(*seen, Action.PASS), ButtonStyle.DANGER)
