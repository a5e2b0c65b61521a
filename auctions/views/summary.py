"""An auction's record: who got what and what each army has left, and its transcript."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse

from auctions.models import Bidder
from auctions.rules import transcript_format
from auctions.rules.moves import Action
from auctions.rules.sale import Status
from auctions.selectors import purchases
from auctions.selectors.auction_state import AuctionState
from auctions.views.quick import may_start
from auctions.views.room import find_state
from campaign.models import Membership
from campaign.web.access import guest_view
from campaign.web.downloads import download
from campaign.web.pages import page


@dataclass(frozen=True)
class SummaryLine:
    lot_number: int
    what: str
    amount: int


@dataclass(frozen=True)
class ArmySummary:
    bidder: Bidder
    charges: list[SummaryLine]
    paid_back: int  # For lots returned under the guarantee.

    @property
    def elsewhere(self) -> int:
        """In a campaign, grants and purchases go on during an auction."""
        return self.bidder.funds - self.bidder.opening_funds - sum(each.amount for each in self.charges)


def accounts(state: AuctionState) -> list[ArmySummary]:
    charges: dict[Bidder | None, list[SummaryLine]] = {bidder: [] for bidder in state.bidders}
    for lot in state.reached:
        for entry in state.payments(lot):
            if entry.action != Action.PAY:
                what = f"Fine for not paying for {lot}"
            elif lot.status == Status.FORFEITED:
                what = f"{lot}, not delivered because it is the enemy’s"
            elif lot.is_returned:
                what = f"{lot}, later returned under the guarantee"
            else:
                what = f"{lot}, unarmed"
            charges[entry.bidder].append(SummaryLine(lot.number, what, -entry.amount))
    paid_back = purchases.paid_back_for_returns(state.auction)
    return [ArmySummary(bidder, charges[bidder], paid_back.get(bidder.pk, 0)) for bidder in state.bidders]


@guest_view
def summary(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_state(member, auction_id)
    unsold = [lot for lot in state.lots if lot.is_settled and not lot.buyer]
    return page(
        request,
        member,
        "auctions/summary.html",
        state=state,
        auction=state.auction,
        accounts=accounts(state),
        unsold=unsold,
        may_start_another=member.campaign.is_quick and may_start(request),
    )


@guest_view
def transcript(request: HttpRequest, member: Membership, auction_id: int) -> HttpResponse:
    state = find_state(member, auction_id)
    written = transcript_format.write(state.transcript())
    return download(written, state.auction.name, "json", content_type="application/json")
