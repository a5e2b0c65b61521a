"""The price list, to and from a spreadsheet."""

from django.http import HttpRequest, HttpResponse

from auctions.selectors import price_files
from auctions.services import table
from campaign.models import Membership
from campaign.web.access import gm_view
from campaign.web.pages import Link, url
from campaign.web.spreadsheet_pages import import_page, spreadsheet_download


@gm_view
def export_prices(request: HttpRequest, member: Membership) -> HttpResponse:
    name = f"{member.campaign} price list"
    return spreadsheet_download(request, name, price_files.HEADER, price_files.lines(member.campaign))


@gm_view
def import_prices(request: HttpRequest, member: Membership) -> HttpResponse:
    back = Link("Price list", url(member, "auctions:prices"))
    return import_page(
        request,
        member,
        columns=price_files.COLUMNS,
        compare=price_files.compare,
        commit=table.import_prices,
        then=back.url,
        title="Import prices",
        intro="You can import a price for any design in the library, even if it is not on the Fixer table.",
        back=back,
        export_url=url(member, "auctions:export_prices"),
    )
