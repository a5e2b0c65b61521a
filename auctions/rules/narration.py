"""An auction in plain words, for the log, the room and `stormcrow replay` alike."""

from auctions.rules.moves import Action
from auctions.rules.sale import Status

_MOVES = {
    Action.BID: "{army} bid {amount}",
    Action.RUN: "After {folded:,} automatic bids, {army} led at {amount}",
    Action.PASS: "{army} passed",
    Action.PAY: "{army} paid {amount}",
    Action.REFUSE: "{army} refused to pay and was fined {amount}",
    Action.PASSED_OVER: "{army} was skipped because it was in debt",
    Action.DEFAULT: "{army} could not pay and was fined {amount}",
    Action.TREASURY: "The treasury of {army} changed to {amount}",
    Action.COST: "The normal cost was set to {amount} each",
    Action.CORRECTION: "The normal cost was corrected to {amount} each",
    Action.WITHDRAW: "The GM stopped the sale",
    Action.VOID: "The GM voided an earlier sale",
}


def tell_move(action: Action, *, army: str, amount: str, folded: int = 0) -> str:
    return _MOVES[action].format(army=army, amount=amount, folded=folded)


def tell_outcome(status: Status, *, buyer: str, price: str, under_minimum: bool, under_reserve: bool) -> str:
    if status is Status.SOLD:
        return f"sold to {buyer} for {price}"
    if status is Status.FORFEITED:
        return f"forfeited by {buyer}, which paid {price} but cannot use its enemy’s vehicles"
    if status is Status.UNSOLD and under_reserve:
        return "unsold, as no bid reached the Fixers’ reserve"
    if status is Status.UNSOLD and under_minimum:
        return "unsold, as its only bid was under half the normal cost"
    return status.value
