from collections.abc import Iterable

from django.db.models import QuerySet

from campaign.models import Campaign, Invitation, Membership, User


def has_no_accounts() -> bool:
    return not User.objects.filter(is_guest=False).exists()


def invitation(token: str) -> Invitation | None:
    return Invitation.objects.select_related("campaign", "stand_in").filter(token=token).first()


def open_invitation(token: str) -> Invitation | None:
    return found if (found := invitation(token)) and not found.is_revoked else None


def open_invitations(campaign: Campaign) -> QuerySet[Invitation]:
    return Invitation.objects.filter(campaign=campaign, is_revoked=False).order_by("pk")


def members(campaign: Campaign) -> QuerySet[Membership]:
    return Membership.objects.filter(campaign=campaign).select_related("user").order_by("-is_gm", "pk")


def users(campaign: Campaign) -> QuerySet[User]:
    return User.objects.filter(memberships__campaign=campaign).order_by("username")


def memberships_of(user: User) -> QuerySet[Membership]:
    return user.memberships.select_related("campaign").order_by(
        "campaign__is_archived", "campaign__is_sample", "-pk"
    )


def membership(user: User, campaign: Campaign) -> Membership | None:
    return memberships_of(user).filter(campaign=campaign).first()


def guests(usernames: Iterable[str]) -> QuerySet[Membership]:
    seated = Membership.objects.filter(user__is_guest=True, user__username__in=usernames)
    return seated.select_related("campaign", "user").order_by("-pk")
