"""What can still be done in an archived campaign. Anything else is refused, so it is not offered."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models import Membership

TURNED_AWAY = "That page makes a change, and an archived campaign takes none."
STILL_ALLOWED = frozenset(
    {
        "join",
        "campaign:bring_back",
        "campaign:delete_sample",
        "campaign:download",
        "campaign:invite_back",
        "campaign:leave",
        "campaign:remove_member",
        "campaign:revoke",
        "campaign:set_role",
    }
)


def allows(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.view_name in STILL_ALLOWED


def turn_away(request: HttpRequest, member: Membership) -> HttpResponse | None:
    """From a page that is only a form. One that was already filled in is refused where it stands."""
    if request.method == "POST" or not member.campaign.is_archived or allows(request):
        return None
    messages.info(request, TURNED_AWAY)
    return redirect(member.campaign)
