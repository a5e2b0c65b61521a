"""Everything that can go on a lot's record."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    # An army's own choices.
    BID = "bid"
    PASS = "pass"
    PAY = "pay"
    REFUSE = "refuse"
    # Raises of one step by each army in turn, folded into one move. It names the last of them.
    RUN = "run"
    # What the rules do to an army without asking it.
    PASSED_OVER = "passed over"
    DEFAULT = "default"
    # What reaches the lot from outside the auction.
    TREASURY = "treasury"
    COST = "cost"
    CORRECTION = "correction"  # Of a normal cost that the lot already had.
    WITHDRAW = "withdraw"
    VOID = "void"  # Its amount is the number of a lot, this or an earlier one.


CHOICES = (Action.BID, Action.PASS, Action.PAY, Action.REFUSE)
AUTOMATIC = (Action.PASSED_OVER, Action.DEFAULT)
COSTS = (Action.COST, Action.CORRECTION)
BY_THE_GM = (*COSTS, Action.WITHDRAW, Action.VOID)
BIDS = (Action.BID, Action.RUN)
STATING_AN_AMOUNT = (*BIDS, *COSTS, Action.TREASURY, Action.VOID)
DROPPING_OUT = (Action.PASS, Action.PASSED_OVER)
FINED = (Action.REFUSE, Action.DEFAULT)


@dataclass(frozen=True)
class Move:
    """`seat` is the army's place in the bidding order. Once played, `amount` also holds a price or a fine."""

    action: Action
    seat: int | None = None
    amount: int = 0
    folded: int = 0  # Once a run is played: how many bids it stands for.
