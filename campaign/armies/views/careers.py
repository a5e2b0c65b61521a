from django.http import HttpRequest, HttpResponse

from campaign.armies.forms.careers import AbilitiesForm, CareerForm
from campaign.armies.selectors import careers
from campaign.armies.services import careers as services
from campaign.armies.views.pilots import page_listing
from campaign.history.selectors import records
from campaign.models import Membership, Pilot
from campaign.web.access import find, gm_view, member_view, require_command, require_sight
from campaign.web.pages import back_to, live_page, paged
from campaign.web.submitting import form_page, posted


@member_view
def detail(request: HttpRequest, member: Membership, pilot_id: int) -> HttpResponse:
    """A retired pilot keeps their page, since old battles lead to it."""
    pilots = Pilot.all_objects.select_related("army", "unit", "site", "trip__destination")
    pilot = find(member, careers.with_tallies(pilots), pilot_id)
    army = require_sight(member, pilot.army)
    is_retired = pilot.is_retired or army.is_retired
    return live_page(
        request,
        member,
        "campaign/armies/pilot.html",
        pilot=pilot,
        back_url=army.get_absolute_url() if army.is_retired else page_listing(member, pilot),
        is_retired=is_retired,
        commands=member.commands(army) and not is_retired,
        games=careers.games_of(pilot),
        rows=paged(request, records.history_of(member, pilot)),
    )


@member_view
def edit(request: HttpRequest, member: Membership, pilot_id: int) -> HttpResponse:
    pilot = find(member, Pilot, pilot_id)
    require_command(member, pilot.army)
    return form_page(
        request,
        member,
        CareerForm(posted(request), row=pilot, is_gm=member.is_gm),
        services.edit.given(pilot=pilot),
        then=pilot.get_absolute_url(),
        title=f"About {pilot}",
        button="Save",
        back=back_to(pilot),
    )


@gm_view
def abilities(request: HttpRequest, member: Membership, pilot_id: int) -> HttpResponse:
    pilot = find(member, Pilot, pilot_id)
    return form_page(
        request,
        member,
        AbilitiesForm(posted(request), pilot=pilot),
        services.set_abilities.given(pilot=pilot),
        then=pilot.get_absolute_url(),
        title=f"The abilities of {pilot}",
        intro=(
            "Abilities are sent to MegaMek in the unit list (MUL). "
            "They work only if MegaMek’s game option for pilot abilities is on."
        ),
        button="Save the abilities",
        back=back_to(pilot),
    )
