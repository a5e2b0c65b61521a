"""Who got what, and what each army has left."""

from dataclasses import dataclass

from auctions.models import Bidder
from auctions.rules.moves import Action
from auctions.rules.sale import Status
from auctions.selectors.floor import Floor


@dataclass(frozen=True)
class Charge:
    lot_number: int
    what: str
    amount: int


@dataclass(frozen=True)
class Account:
    bidder: Bidder
    charges: list[Charge]

    @property
    def elsewhere(self) -> int:
        """In a campaign, grants and purchases go on during an auction."""
        return self.bidder.funds - self.bidder.opening_funds - sum(each.amount for each in self.charges)


def accounts(floor: Floor) -> list[Account]:
    charges: dict[Bidder | None, list[Charge]] = {bidder: [] for bidder in floor.bidders}
    for lot in floor.reached:
        for entry in floor.payments(lot):
            if entry.action != Action.PAY:
                what = f"Fine for not paying for {lot}"
            elif lot.status == Status.FORFEITED:
                what = f"Nothing: {lot} is the enemy’s, and was forfeited"
            else:
                what = f"{lot}, unarmed"
            charges[entry.bidder].append(Charge(lot.number, what, -entry.amount))
    return [Account(bidder, charges[bidder]) for bidder in floor.bidders]
