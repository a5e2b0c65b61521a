"""Selling to Outreach (W5)."""

from django.http import HttpRequest, HttpResponse

from campaign.market.forms.goods import SellForm
from campaign.market.selectors import market
from campaign.market.selectors.selling import quote_sale, why_it_cannot_sell
from campaign.market.services import selling
from campaign.models import Membership
from campaign.web.access import Gone, commanded_army, member_view
from campaign.web.pages import back_to
from campaign.web.submitting import posted, quote_page


@member_view
def sell(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army, campaign = commanded_army(member, army_id), member.campaign
    if reason := why_it_cannot_sell(campaign, army):
        raise Gone(reason, instead=army.get_absolute_url())
    outreach = market.outreach(campaign)
    form = SellForm(posted(request), army=army, site=outreach, unit_id=request.GET.get("unit", ""))
    return quote_page(
        request,
        member,
        form,
        payer=lambda values: None,
        price=lambda arguments: quote_sale(campaign, army=army, **arguments),
        commit=selling.sell.given(army=army),
        then=army.get_absolute_url(),
        template="campaign/market/sell.html",
        title=f"Sell at {outreach}",
        intro=f"You can sell the units and parts that you have at {outreach}. A sale cannot be undone.",
        button="Sell",
        back=back_to(army),
        site=outreach,
    )
