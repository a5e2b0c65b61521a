"""Outlets, and what is waiting to go to them."""

from collections.abc import Collection, Iterator, Sequence
from datetime import datetime

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import Count, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.core.registry import Waiting
from campaign.models import Campaign, Deputy, Membership, Notice, Outlet, User
from campaign.rules.notices import NoticeKind, NoticeLine, Recipient


def outlets(campaign: Campaign) -> QuerySet[Outlet]:
    found = Outlet.objects.filter(campaign=campaign).select_related("member__user").order_by("pk")
    return found.prefetch_related("member__user__emailaddress_set", "member__deputy_posts")


def with_backlog(campaign: Campaign) -> QuerySet[Outlet]:
    unsent = Q(notices__is_done=False, notices__ready_at__lte=timezone.now())
    return outlets(campaign).annotate(backlog=Count("notices", filter=unsent))


def webhook(campaign: Campaign) -> Outlet | None:
    return outlets(campaign).filter(member=None).first()


def mailbox(member: Membership) -> Outlet | None:
    return outlets(member.campaign).filter(member=member).first()


def mailboxes_of(user: User) -> QuerySet[Outlet]:
    return Outlet.objects.filter(member__user=user)


def ready(outlet: Outlet, now: datetime) -> list[Notice]:
    """The most pressing first, and those under one heading together."""
    notices = list(outlet.notices.filter(is_done=False, ready_at__lte=now).select_related("player"))
    headings = list(dict.fromkeys(notice.heading for notice in notices))
    return sorted(
        notices,
        key=lambda each: (list(NoticeKind).index(NoticeKind(each.kind)), headings.index(each.heading)),
    )


def lines(outlet: Outlet, notices: Sequence[Notice]) -> list[NoticeLine]:
    """A turn with no player is the GMs'."""
    gms = list(User.objects.filter(memberships__campaign=outlet.campaign_id, memberships__is_gm=True))
    deputies = Deputy.objects.filter(campaign=outlet.campaign_id).select_related("member__user")

    def whose_turn(notice: Notice) -> list[User]:
        if notice.player is None:
            return gms
        return [notice.player, *(each.member.user for each in deputies if each.army_id == notice.army_id)]

    whose = {each: whose_turn(each) for each in notices if each.turn}
    ids = discord_ids({user for users in whose.values() for user in users})
    return [
        NoticeLine(
            NoticeKind(notice.kind),
            notice.heading,
            notice.text,
            notice.path and (settings.SITE_URL or outlet.origin) + notice.path,
            notice.deadline,
            tuple(Recipient(str(user), ids[user]) for user in whose.get(notice, ())),
        )
        for notice in notices
    ]


def discord_sign_ins(users: Collection[User]) -> dict[int, str]:
    accounts = SocialAccount.objects.filter(provider="discord", user__in=users)
    return dict(accounts.values_list("user_id", "uid"))


def discord_ids(users: Collection[User]) -> dict[User, str]:
    """The one each has typed, or else the one they sign in with."""
    signed_in = discord_sign_ins(users)
    return {user: user.discord_id or signed_in.get(user.pk, "") for user in users}


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    if campaign.webhook_is_gone:
        url = reverse("campaign:webhook", args=[campaign.pk])
        text = "The Discord webhook no longer works, so nothing is being posted"
        yield Waiting(text, "Replace it", url, holds_up_others=False)
