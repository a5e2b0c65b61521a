"""A guest never signs in. The browser's session remembers which guests it stands for."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.http import HttpRequest

from campaign.models import Membership

GUESTS_IN_SESSION = "guests"
MOST_REMEMBERED = 50


def remember(request: HttpRequest, guest: Membership) -> None:
    forget(request, guest.campaign_id)
    newest = [*_remembered(request).items(), (str(guest.campaign_id), guest.user.username)][-MOST_REMEMBERED:]
    request.session[GUESTS_IN_SESSION] = dict(newest)


def forget(request: HttpRequest, campaign_id: int) -> None:
    others = {key: name for key, name in _remembered(request).items() if key != str(campaign_id)}
    request.session[GUESTS_IN_SESSION] = others


def guest_in(request: HttpRequest, campaign_id: int) -> Membership | None:
    username = _remembered(request).get(str(campaign_id))
    return guests([username]).filter(campaign_id=campaign_id).first() if username else None


def was_guest_in(request: HttpRequest, campaign_id: int) -> bool:
    """True even once the seat has moved to another browser, or its campaign has been deleted."""
    return str(campaign_id) in _remembered(request)


def all_guests(request: HttpRequest) -> list[Membership]:
    return list(guests(_remembered(request).values()))


def _remembered(request: HttpRequest) -> dict[str, str]:
    return dict(request.session.get(GUESTS_IN_SESSION, {}))


def guests(usernames: Iterable[str]) -> QuerySet[Membership]:
    seated = Membership.objects.filter(user__is_guest=True, user__username__in=usernames)
    return seated.select_related("campaign", "user").order_by("-pk")
