from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache

from campaign.armies.selectors import armies
from campaign.library.selectors import library
from campaign.market.forms.baskets import BasketForm
from campaign.market.forms.buying import BuyUnitsForm
from campaign.market.selectors import market
from campaign.market.services import buying as services
from campaign.market.views.baskets import Basket
from campaign.market.views.shelves import Shelves
from campaign.models import Design, Membership, Site
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from campaign.web.access import commanded_army, find, member_view
from campaign.web.pages import back_to, url
from campaign.web.submitting import Values, posted, quote_page

_NO_SPARES_YET = (
    "Nothing is for sale yet. Spare parts appear here once you own a unit whose parts the GM has priced."
)


def _remarks_on(design: Design) -> Iterator[str]:
    if design.bv is not None:
        yield f"Its Battle Value is {design.bv:,}."
    if design.price_is_made_up:
        yield "The price is made up for this sample."


@member_view
def buy_units(request: HttpRequest, member: Membership, design_id: int) -> HttpResponse:
    design = find(member, library.visible_designs(member), design_id)
    buyers = armies.own_first(member)
    if not buyers:
        messages.info(request, "Create an army before you buy units.")
        return redirect(url(member, "campaign:found_army"))
    is_sold = not market.why_not_sold(member.campaign, design)
    likely = [army for army in buyers if is_sold or army.is_opposition] or buyers
    shopper = armies.shopper(member, likely, asked_id=request.GET.get("army"))

    def price(values: Values) -> Quote:
        if values["army"] is None:
            raise Refusal("Choose which army is buying.")
        return market.quote_units(member.campaign, army=values["army"], design=design, count=values["count"])

    return quote_page(
        request,
        member,
        BuyUnitsForm(posted(request), member=member, buyers=buyers, army=shopper),
        payer=lambda values: values["army"],
        price=price,
        commit=services.buy_units.given(design=design),
        then=lambda units: units[0].army.get_absolute_url(),
        title=f"Buy {design}",
        intro=" ".join(_remarks_on(design)),
        button="Buy",
        back=back_to(design),
    )


@never_cache  # Back must show the basket as it is now.
@member_view
def buy_parts(request: HttpRequest, member: Membership, army_id: int, site_id: int) -> HttpResponse:
    army, site = commanded_army(member, army_id), find(member, Site, site_id)
    shop, basket = market.shop_at(member.campaign, army=army, site=site), Basket(request)
    if updated := basket.update(shop.goods):
        return updated
    form = BasketForm(basket.counts, parts=shop.goods, most=services.MOST_PARTS_AT_ONCE)
    shelves = Shelves(
        shop.goods,
        shop.spares,
        "For your units",
        stock=armies.kept_at(army, site),
        price=shop.store.price,
        why_withheld=shop.store.why_not_sold,
    )
    return basket.emptied_by(
        quote_page(
            request,
            member,
            form,
            payer=army,
            price=lambda arguments: shop.quote(**arguments),
            commit=services.buy_parts.given(army=army, site=site),
            then=url(member, "campaign:stores", army.pk),
            template="campaign/market/buy_parts.html",
            title=f"Buy parts at {site}",
            intro=(
                f"Buy weapons, armor, ammunition and other parts for {army}. "
                f"They go into its stores at {site}, ready for repairs and refits."
            )
            + (f" Prices here are {site.markup}% over list price." if site.markup else ""),
            button="Buy",
            back=back_to(army),
            basket=basket,
            found=shelves.search(request),
            if_empty=f"Parts are not sold at {site}." if site.markup is None else _NO_SPARES_YET,
        )
    )
