"""The form for an army's colour, insignia and story, and the insignia itself."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control

from campaign.armies.forms.livery import LiveryForm
from campaign.armies.services import livery
from campaign.armies.views.armies import visible_army
from campaign.models import Army, Insignia, Membership
from campaign.web.access import commanded_army, member_view
from campaign.web.pages import back_to
from campaign.web.submitting import form_page, posted

_A_YEAR = 365 * 24 * 60 * 60


@member_view
def edit(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    army = commanded_army(member, army_id)
    return form_page(
        request,
        member,
        LiveryForm(posted(request), request.FILES, army=army),
        livery.change.given(army=army),
        then=army.get_absolute_url(),
        template="campaign/armies/livery.html",
        title="Colour, insignia and story",
        intro="These appear on your roster, your units, your printed sheets and in the auction room. "
        "If the GM publishes the campaign, they are on its public page too.",
        button="Save",
        back=back_to(army),
        army=army,
    )


@member_view
def insignia(request: HttpRequest, member: Membership, army_id: int) -> HttpResponse:
    return insignia_of(visible_army(member, army_id, retired_too=True))


def insignia_of(army: Army) -> HttpResponse:
    """Pages put the picture's seal in its address, so a browser can keep it for good."""
    response = HttpResponse(get_object_or_404(Insignia, army=army).png, content_type="image/png")
    patch_cache_control(response, private=True, max_age=_A_YEAR, immutable=True)
    return response
