from django import forms
from django.http import Http404, HttpRequest, HttpResponse

from auctions.models import Lot
from auctions.selectors import purchases
from auctions.services import returns
from campaign.models import Membership
from campaign.web.access import find, member_view, require_command
from campaign.web.pages import back_to
from campaign.web.submitting import form_page, posted


@member_view
def purchase(request: HttpRequest, member: Membership, lot_id: int) -> HttpResponse:
    """The buyer's page for a lot: its units to arm, and its return."""
    bought = purchases.of_lot(member.campaign, find(member, Lot, lot_id))
    if bought is None:
        raise Http404
    lot, army = bought.lot, require_command(member, bought.buyer)
    return form_page(
        request,
        member,
        forms.Form(posted(request)),
        returns.return_lot.given(lot=lot),
        then=army.get_absolute_url(),
        template="auctions/purchase.html",
        title=f"Lot {lot.number}: {lot}",
        intro=f"{army} paid {member.campaign.money(bought.price)}.",
        back=back_to(lot.auction),
        purchase=bought,
    )
