"""The library's list of designs, which is also where the second design of a comparison is chosen."""

from django.http import HttpRequest, HttpResponse

from campaign.armies.selectors import armies
from campaign.library.forms.search import SearchForm
from campaign.library.selectors import contents, library
from campaign.library.views import design_table
from campaign.market.selectors import market
from campaign.models import Design, Membership
from campaign.web.access import member_view
from campaign.web.pages import page, paged

_TEMPLATE = "campaign/library/library.html"


@member_view
def index(request: HttpRequest, member: Membership) -> HttpResponse:
    campaign, target = member.campaign, request.headers.get("HX-Target")
    if target == "weapons":
        return page(request, member, f"{_TEMPLATE}#weapons", weapons=contents.weapons_in(campaign))
    buyers = armies.own_first(member)
    buyer = armies.shopper(member, buyers, asked_id=request.GET.get("army"))
    form = SearchForm(request.GET, campaign=campaign, buyer=buyer)
    wanted, compared = form.search(), _compared(request, member)
    # Sorting only the ids lets a late page skip the rows before it without reading them.
    rows = paged(request, library.search(campaign, wanted).values_list("pk", flat=True))
    rows.object_list = designs = library.for_listing(list(rows))
    not_sold = [market.why_not_sold(campaign, design) for design in designs]
    is_empty = not designs and not form.is_filtered()
    return page(
        request,
        member,
        f"{_TEMPLATE}#results" if target == "results" else _TEMPLATE,
        form=form,
        headings=design_table.headings(form.figures, wanted.order),
        rows=rows,
        listings=list(zip(designs, design_table.cells(designs, form.figures), not_sold, strict=True)),
        buyer=buyer,
        may_buy=bool(buyers),
        is_free=bool(buyer and buyer.is_opposition),
        for_army=f"?army={buyer.pk}" if buyer else "",
        libraries=library.libraries_to_copy(member) if member.may_rule and is_empty else (),
        compared=compared,
        to_compare=f"?{request.GET.urlencode()}&compare=",  # Of two values, the last one counts.
        variants=library.variants_of(compared) if compared else (),
    )


def _compared(request: HttpRequest, member: Membership) -> Design | None:
    """The design for which a second is being chosen. If it has gone, this is the ordinary list."""
    asked = request.GET.get("compare", "")
    if not asked.isdecimal() or len(asked) > 18:
        return None
    return library.visible_designs(member).filter(pk=asked).first()
