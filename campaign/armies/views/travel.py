from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.travel import ShipForm
from campaign.armies.selectors.travel import plan_legs, quote_legs
from campaign.armies.services import travel
from campaign.models import Membership, Site, Trip
from campaign.rules.quote import Quote
from campaign.web.access import commanded_army, find, member_view, require_command
from campaign.web.pages import back_to, page
from campaign.web.submitting import Values, perform, posted, quote_page


@member_view
def ship(request: HttpRequest, member: Membership, army_id: int, site_id: int) -> HttpResponse:
    army, origin = commanded_army(member, army_id), find(member, Site, site_id)
    form = ShipForm(posted(request), army=army, origin=origin, asked=request.GET)
    title = f"Ship from {origin}"
    if not form.has_destinations:
        return page(request, member, "campaign/armies/nowhere_to_ship.html", title=title, back=back_to(army))

    def price(arguments: Values) -> Quote:
        legs = plan_legs(member.campaign, army=army, origin=origin, **arguments)
        return quote_legs(member.campaign, legs, destination=arguments["destination"])

    return quote_page(
        request,
        member,
        form,
        payer=army,
        price=price,
        commit=travel.ship.given(army=army, origin=origin),
        then=army.get_absolute_url(),
        template="campaign/armies/ship.html",
        intro="Send units, pilots and spare parts to another site.",
        button="Ship",
        title=title,
        back=back_to(army),
    )


@member_view
def cancel(request: HttpRequest, member: Membership, trip_id: int) -> HttpResponse:
    trip = find(member, Trip, trip_id)
    army = require_command(member, trip.army)
    return perform(request, member, travel.cancel.given(trip=trip), then=army.get_absolute_url())
