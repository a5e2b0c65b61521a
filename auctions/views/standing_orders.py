"""An army's standing orders, on a page that only their owner can open."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from auctions.forms.standing_orders import OrdersForm
from auctions.models import Auction, Bidder
from auctions.selectors.auction_state import AuctionState, state_of
from auctions.services import standing_orders as orders
from auctions.views.bid_controls import may_leave_orders
from campaign.models import Membership
from campaign.web.access import commanded_army, find, guest_view
from campaign.web.pages import back_to, page
from campaign.web.submitting import posted, submit


def own_bidder(member: Membership, state: AuctionState, army_id: int) -> Bidder:
    """One whose standing orders the member may see."""
    bidder = state.bidder(commanded_army(member, army_id))
    if bidder is None:
        raise Http404
    if not may_leave_orders(member, bidder):
        raise PermissionDenied(f"Only the player of {bidder} can see or set its standing orders.")
    return bidder


@guest_view
def standing_orders(request: HttpRequest, member: Membership, auction_id: int, army_id: int) -> HttpResponse:
    state = state_of(find(member, Auction, auction_id))
    auction, bidder = state.auction, own_bidder(member, state, army_id)
    if not auction.is_open:
        messages.info(request, "The auction is over, so you cannot set standing orders.")
        return redirect(auction)
    form = OrdersForm(posted(request), state=state, bidder=bidder)
    leave = orders.leave.given(auction=auction, army=bidder.army)

    def confirm(_: None) -> str:
        messages.success(request, "Your standing orders are saved. Nobody else can see them.")
        return auction.get_absolute_url()

    return submit(request, member, form, leave, then=confirm, quiet=True) or page(
        request,
        member,
        "auctions/standing_orders.html",
        title=f"Standing orders of {bidder}",
        back=back_to(auction),
        form=form,
        state=state,
        bidder=bidder,
    )
