from typing import Any

from django import template
from django.http import HttpRequest

from auctions.selectors import quick
from campaign.web import guest_sessions

register = template.Library()


@register.inclusion_tag("auctions/quick/held_here.html")
def quick_auctions_held_here(request: HttpRequest) -> dict[str, Any]:
    """A guest has no account, so this list is their way back to an auction."""
    return {"games": quick.in_campaigns([guest.campaign_id for guest in guest_sessions.all_guests(request)])}
