"""The market's front page, and the GM's offers on it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.armies.selectors import armies
from campaign.library.forms.search import SearchForm
from campaign.library.selectors import library
from campaign.market.forms.offers import OfferForm, TakeOfferForm
from campaign.market.selectors import market, offers, trades
from campaign.market.services import offers as services
from campaign.market.views.choosing import choose_part_page
from campaign.market.views.shelves import Shelves
from campaign.models import Army, MarketOffer, Membership
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from campaign.web.access import Gone, find, gm_view, member_view
from campaign.web.pages import Link, live_page, page, paged, url
from campaign.web.submitting import Values, form_page, perform, posted, quote_page

_OFFERS_IGNORE_LIMITS = "Any army can buy an offer, even of something that is not normally for sale."


def back_to_market(member: Membership) -> Link:
    return Link("Market", url(member, "campaign:market"))


def _customers(member: Membership) -> list[Army]:
    return [army for army in armies.own_first(member) if not army.is_opposition]


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, customers = member.campaign, _customers(member)
    return live_page(
        request,
        member,
        "campaign/market/market.html",
        outreach=market.outreach(campaign),
        offers=offers.current(campaign),
        trades=trades.open_trades(campaign),
        customers=customers,
        army=armies.shopper(member, customers, asked_id=request.GET.get("army")),
        recruit=armies.recruit_noun(campaign),
    )


@member_view
def parts(request: HttpRequest, member: Membership) -> HttpResponse:
    """The store's own address names an army and a site, which the navigation does not know."""
    customers = _customers(member)
    if not (army := armies.shopper(member, customers, asked_id=None) or next(iter(customers), None)):
        messages.info(request, "Parts are bought for an army, and you do not have one that can buy them.")
        return redirect("campaign:market", member.campaign_id)
    return redirect("campaign:buy_parts", member.campaign_id, army.pk, market.outreach(member.campaign).pk)


@gm_view
def choose_design(request: HttpRequest, member: Membership) -> HttpResponse:
    form = SearchForm(request.GET, campaign=member.campaign)
    return page(
        request,
        member,
        "campaign/market/choose_offer.html",
        title="Choose a unit to offer",
        back=back_to_market(member),
        form=form,
        rows=paged(request, library.search(member.campaign, form.search())),
    )


@gm_view
def offer_design(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, library.designs(member.campaign), design_id)
    form = OfferForm(posted(request), initial={"price": design.cost})
    return form_page(
        request,
        member,
        form,
        services.post.given(ware=design),
        then=url(member, "campaign:market"),
        title=f"Put {design} on offer",
        intro=_OFFERS_IGNORE_LIMITS,
        button="Put it on offer",
        back=back_to_market(member),
    )


@gm_view
def offer_part(request: HttpRequest, member: Membership) -> HttpResponse:
    parts = offers.offerable_parts(member.campaign)
    if (part := parts.get(request.GET.get("part", ""))) is None:
        title = "Choose a part to offer"
        return choose_part_page(request, member, Shelves(parts), title=title, back=back_to_market(member))
    return form_page(
        request,
        member,
        OfferForm(posted(request), initial={"price": part.price}),
        services.post.given(ware=part.key),
        then=url(member, "campaign:market"),
        title=f"Put {part.name} on offer",
        intro=f"{_OFFERS_IGNORE_LIMITS} Armor and ammunition are sold by the ton.",
        button="Put it on offer",
        back=Link("Choose another part", request.path),
    )


@gm_view
def withdraw_offer(request: HttpRequest, member: Membership, market_offer_id: int) -> HttpResponse:
    offer = find(member, MarketOffer, market_offer_id)
    return perform(request, member, services.withdraw.given(offer=offer), then=url(member, "campaign:market"))


@member_view
def take_offer(request: HttpRequest, member: Membership, market_offer_id: int) -> HttpResponse:
    offer, back = find(member, MarketOffer, market_offer_id), back_to_market(member)
    if not (customers := _customers(member)):
        raise Gone("Create an army before you buy an offer.", instead=back.url)
    shopper = armies.shopper(member, customers, asked_id=request.GET.get("army"))

    def price(values: Values) -> Quote:
        if values["army"] is None:
            raise Refusal("Choose which army is buying.")
        return offers.quote_offer(member.campaign, offer=offer, **values)

    form = TakeOfferForm(posted(request), member=member, army=shopper)
    return quote_page(
        request,
        member,
        form,
        payer=lambda values: values["army"],
        price=price,
        commit=services.buy.given(offer=offer),
        then=lambda _: url(
            member, "campaign:army" if offer.design_id else "campaign:stores", form.cleaned_data["army"].pk
        ),
        title=f"Buy {offer}",
        intro=f"{offer.left or 'None'} left. {offer.note}",
        button="Buy",
        back=back,
    )
