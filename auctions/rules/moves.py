"""Everything that can go on a lot's record."""

from dataclasses import dataclass
from enum import StrEnum


class Action(StrEnum):
    # An army's own choices.
    BID = "bid"
    PASS = "pass"
    PAY = "pay"
    REFUSE = "refuse"
    # What the rules do to an army without asking it.
    PASSED_OVER = "passed over"
    DEFAULT = "default"
    # What reaches the lot from outside the auction.
    TREASURY = "treasury"
    COST = "cost"
    WITHDRAW = "withdraw"


CHOICES = (Action.BID, Action.PASS, Action.PAY, Action.REFUSE)
AUTOMATIC = (Action.PASSED_OVER, Action.DEFAULT)
BY_THE_GM = (Action.COST, Action.WITHDRAW)
STATING_AN_AMOUNT = (Action.BID, Action.TREASURY, Action.COST)
DROPPING_OUT = (Action.PASS, Action.PASSED_OVER)
FINED = (Action.REFUSE, Action.DEFAULT)


@dataclass(frozen=True)
class Move:
    """`seat` is the army's place in the bidding order. Once played, `amount` also holds a price or a fine."""

    action: Action
    seat: int | None = None
    amount: int = 0
