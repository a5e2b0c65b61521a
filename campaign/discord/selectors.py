"""Whose a Discord account is, and which campaign a channel belongs to."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.db.models import QuerySet

from campaign.armies.selectors import armies
from campaign.home.selectors import waiting
from campaign.models import Army, Campaign, DiscordChannel, Membership, User


def has_application() -> bool:
    return bool(settings.DISCORD_BOT_TOKEN)


def connected_user(discord_id: str) -> User | None:
    """Only signing in proves whose an account is. Anyone can type any id into `User.discord_id`."""
    owner = SocialAccount.objects.filter(provider="discord", uid=discord_id).values("user")
    return User.objects.filter(pk__in=owner, is_active=True).first()


def unconnected_members(campaign: Campaign) -> list[Membership]:
    connected = SocialAccount.objects.filter(provider="discord").values("user")
    members = Membership.objects.filter(campaign=campaign, user__is_guest=False).exclude(user__in=connected)
    return list(members.select_related("user").order_by("pk"))


def channel_of(campaign: Campaign) -> DiscordChannel | None:
    return DiscordChannel.objects.filter(campaign=campaign).first()


def campaign_id_in(channel_id: str) -> int | None:
    return DiscordChannel.objects.filter(discord_id=channel_id).values_list("campaign", flat=True).first()


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    """The newest first."""
    run = user.memberships.filter(is_gm=True).values("campaign")
    return Campaign.objects.filter(pk__in=run, is_archived=False, is_quick=False).order_by("-pk")


def armies_run_by(member: Membership) -> list[Army]:
    """Their own, and for a GM those that have no player. A hidden army is never named in Discord."""
    return [army for army in armies.own_first(member) if waiting.runs(member, army) and not army.is_hidden]
