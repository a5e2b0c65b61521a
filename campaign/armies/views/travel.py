from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.travel import ShipForm
from campaign.armies.selectors.travel import plan_legs, quote_legs
from campaign.armies.services import travel
from campaign.armies.views.armies import back_to
from campaign.models import Membership, Site, Trip
from campaign.rules.quote import Quote
from campaign.web.access import commanded_army, find, member_view, require_command
from campaign.web.pages import page
from campaign.web.submitting import Values, perform, posted, quote_page


@member_view
def ship(request: HttpRequest, member: Membership, army_id: int, site_id: int) -> HttpResponse:
    army, origin = commanded_army(member, army_id), find(member, Site, site_id)
    form = ShipForm(
        posted(request),
        army=army,
        origin=origin,
        unit_id=request.GET.get("unit", ""),
        pilot_id=request.GET.get("pilot", ""),
        destination_id=request.GET.get("to", ""),
    )
    title = f"Ship from {origin}"
    if not form.has_destinations:
        return page(request, member, "campaign/armies/nowhere_to_ship.html", title=title, back=back_to(army))

    def price(values: Values) -> Quote:
        destination = values["destination"]
        legs = plan_legs(
            member.campaign, army=army, origin=origin, destination=destination, load=form.load(values)
        )
        return quote_legs(member.campaign, legs, destination=destination)

    return quote_page(
        request,
        member,
        form,
        payer=army,
        price=price,
        commit=lambda act, values, agreed: travel.ship(
            act,
            army=army,
            origin=origin,
            destination=values["destination"],
            load=form.load(values),
            agreed=agreed,
        ),
        then=army.get_absolute_url(),
        template="campaign/armies/ship.html",
        button="Ship it",
        title=title,
        back=back_to(army),
    )


@member_view
def cancel(request: HttpRequest, member: Membership, trip_id: int) -> HttpResponse:
    trip = find(member, Trip, trip_id)
    army = require_command(member, trip.army)
    return perform(request, member, lambda act: travel.cancel(act, trip=trip), then=army.get_absolute_url())
