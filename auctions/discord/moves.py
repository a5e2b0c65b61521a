"""The buttons that make a move. Each carries the lot and the turn that its message showed.

The channel's buttons are everybody's, so they name no army. One that confirms a warning does.
"""

from collections.abc import Sequence

from auctions.models import Auction, Bidder
from auctions.rules.cautions import heeding, is_heeded
from auctions.rules.moves import Action
from auctions.rules.terms import fine_for
from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import opening, selling
from campaign.core.commands import Outcome
from campaign.discord.messages import Button, ButtonStyle, Message, Prompt, PromptField
from campaign.discord.registry import Caller, RowId, control
from campaign.home.selectors import waiting
from campaign.models import Membership
from campaign.rules.inputs import Amount, Number
from campaign.rules.money import parse_amount
from campaign.rules.refusal import Refusal, RefusalCode

UNCONFIRMED = 0  # In place of an army's id.
NO_SEAT = "You have no army in this auction."


def find_state(caller: Caller, auction_id: int) -> AuctionState:
    return state_of(caller.find(Auction.objects.all(), auction_id))


def own_bidders(member: Membership, state: AuctionState) -> list[Bidder]:
    return [each for each in state.bidders if waiting.runs(member, each.army) and not each.army.is_hidden]


@control("move")
def move(
    caller: Caller,
    auction_id: RowId,
    lot_number: Number,
    turn_number: Number,
    action: Action,
    amount: Amount = 0,
    confirmed_for: RowId = UNCONFIRMED,
    heeded: str = "",
) -> Message:
    state = _as_it_was_shown(caller, auction_id, lot_number, turn_number)
    bidder = _mover(caller.member, state, confirmed_for)
    cautions = state.cautions_on_bid(bidder, amount, turn_number) if action is Action.BID else []
    questions = [] if confirmed_for else _questions(caller.member, state, bidder, action)
    if caller.member.commands(bidder.army) and (questions or not is_heeded(cautions, heeded)):
        again = move.carrying(
            auction_id, lot_number, turn_number, action, amount, bidder.army_id, heeding(cautions)
        )
        what = f"bid {amount:,}" if action is Action.BID else action
        warnings = [f"{caution.text} (Rule {caution.rule})" for caution in cautions]
        return _asking(
            [f"Lot {lot_number}: {state.on_the_block}", *questions, *warnings], f"Yes, {what}", again
        )
    given = {"turn_number": turn_number, "action": action, "amount": amount}
    return _receipt(caller.run(selling.move, auction=state.auction, army=bidder.army, **given))


@control("ask-bid")
def ask_amount(caller: Caller, auction_id: RowId, lot_number: Number, turn_number: Number) -> Prompt:
    state = _as_it_was_shown(caller, auction_id, lot_number, turn_number)
    bidder = _mover(caller.member, state, UNCONFIRMED)
    if not bidder.is_awaited:  # Said now, so that nobody types a bid that is bound to be refused.
        raise Refusal(
            f"{bidder} cannot bid now. "
            f"{state.situation} Set a secret maximum to bid automatically when your turn comes."
        )
    lot = state.lots[lot_number - 1]
    hint = f"At least {state.sale(lot).least_bid:,}. You can write 40k or 1.25m."
    return Prompt(
        f"Lot {lot_number}: {lot}",
        bid_amount.carrying(auction_id, lot_number, turn_number),
        [PromptField("amount", "Your bid", hint)],
    )


@control("bid")
def bid_amount(caller: Caller, auction_id: RowId, lot_number: Number, turn_number: Number) -> Message:
    amount = parse_amount(caller.interaction.typed.get("amount", ""))
    if amount < 1:
        raise Refusal("The amount must be 1 or more.", RefusalCode.INVALID_INPUT)
    return move.answer(caller, auction_id, lot_number, turn_number, Action.BID, amount)


@control("call")
def call(caller: Caller, auction_id: RowId, called: Call, confirmed_for: RowId = UNCONFIRMED) -> Message:
    state = find_state(caller, auction_id)
    bidder = _mover(caller.member, state, confirmed_for)
    if not confirmed_for and (questions := _questions(caller.member, state, bidder)):
        return _asking(questions, f"Yes, call {called}", call.carrying(auction_id, called, bidder.army_id))
    return _receipt(caller.run(opening.call, auction=state.auction, army=bidder.army, called=called))


@control("roll")
def roll(
    caller: Caller, auction_id: RowId, turn_number: Number, confirmed_for: RowId = UNCONFIRMED
) -> Message:
    state = find_state(caller, auction_id)
    selling.require_current(state, turn_number)
    bidder = _mover(caller.member, state, confirmed_for)
    if not confirmed_for and (questions := _questions(caller.member, state, bidder)):
        return _asking(questions, "Yes, roll", roll.carrying(auction_id, turn_number, bidder.army_id))
    return _receipt(caller.run(opening.roll_off, auction=state.auction, army=bidder.army))


def _as_it_was_shown(caller: Caller, auction_id: int, lot_number: int, turn_number: int) -> AuctionState:
    """The command checks the turn again under the lock. This spares a stale button its questions."""
    state = find_state(caller, auction_id)
    if state.on_the_block is None or state.on_the_block.number != lot_number:
        raise Refusal(f"Lot {lot_number} is not being sold now, so nothing was done. {state.situation}")
    selling.require_current(state, turn_number)
    return state


def _mover(member: Membership, state: AuctionState, confirmed_for: int) -> Bidder:
    """Out of turn it is still the player's own army, so that the rules can say why it may not move."""
    if confirmed_for:
        choices = [
            each for each in state.bidders if each.army_id == confirmed_for and not each.army.is_hidden
        ]
    else:
        own = own_bidders(member, state)
        choices = [*(each for each in own if each.is_awaited), *(state.awaited if member.is_gm else ()), *own]
    if not choices:
        raise Refusal(f"{NO_SEAT} {state.situation}", RefusalCode.NOT_ALLOWED)
    return choices[0]


def _questions(
    member: Membership, state: AuctionState, bidder: Bidder, action: Action | None = None
) -> list[str]:
    """What the room, too, asks before it makes the move."""
    questions, lot = [], state.on_the_block
    if not waiting.runs(member, bidder.army):
        questions.append(f"{bidder} is played by {bidder.army.player}. Take its turn as the GM?")
    if action is Action.REFUSE and lot and bidder.is_awaited:
        questions.append(f"Refuse to pay, and be fined {fine_for(state.sale(lot).high_bid):,}?")
    return questions


def _asking(lines: Sequence[str], label: str, custom_id: str) -> Message:
    return Message([*lines, "Nothing has been done yet."], [Button(label, custom_id, ButtonStyle.DANGER)])


def _receipt(outcome: Outcome[None]) -> Message:
    return Message([outcome.events[0].text], is_receipt=True)
