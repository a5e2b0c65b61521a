"""The signed links that seat a quick auction's players, who have no accounts."""

from dataclasses import dataclass
from enum import StrEnum

from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from auctions.models import QuickAuction
from auctions.selectors import quick
from campaign.models import Membership, User
from campaign.web.guest_sessions import guests
from campaign.web.pages import absolute_url


class LinkPurpose(StrEnum):
    """A link's route, and the salt that keeps one kind from passing for the other."""

    JOIN = "join_quick_auction"
    RESUME = "resume_quick_auction"


def link(request: HttpRequest, purpose: LinkPurpose, guest: User) -> str:
    token = signing.Signer(salt=purpose, sep=".").sign(guest.username)
    return absolute_url(request, reverse(purpose.value, args=[token]))


def guest_named(token: str, purpose: LinkPurpose) -> Membership | None:
    try:
        return guests([signing.Signer(salt=purpose, sep=".").unsign(token)]).first()
    except signing.BadSignature:
        return None


@dataclass(frozen=True)
class Seat:
    game: QuickAuction
    own_link: str
    rivals_link: str | None


def seat_of(request: HttpRequest, member: Membership) -> Seat | None:
    if (game := quick.of(member.campaign)) is None:
        return None
    invited = game.rival.player if game.awaits_rival else None
    invitation = link(request, LinkPurpose.JOIN, invited) if invited else None
    return Seat(game, link(request, LinkPurpose.RESUME, member.user), invitation)
