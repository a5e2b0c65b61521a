"""A page that only makes a change is not offered in an archived campaign."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Membership

TURNED_AWAY = "This campaign is archived, so you cannot make changes."


def turn_away(request: HttpRequest, member: Membership) -> HttpResponse | None:
    """From a page that is only a form. One that was already filled in is refused where it stands."""
    if request.method == "POST" or not member.campaign.is_archived:
        return None
    messages.info(request, TURNED_AWAY)
    return redirect(member.campaign)
