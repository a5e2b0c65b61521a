from django.db.models import QuerySet

from campaign.models import Campaign, Invitation, Membership, User


def has_no_accounts() -> bool:
    return not User.objects.filter(is_guest=False).exists()


def invitation(token: str) -> Invitation | None:
    return Invitation.objects.select_related("campaign", "stand_in").filter(token=token).first()


def open_invitation(token: str) -> Invitation | None:
    return found if (found := invitation(token)) and found.is_open else None


def why_not_invited(user: User | None, invitation: Invitation, *, is_member: bool) -> str | None:
    if why_ended := invitation.why_ended:
        return f"This invitation {why_ended}. Ask the GM for a new link."
    if invitation.is_suspended:
        return "Nobody can join while the campaign is archived. This link works again if a GM brings it back."
    if is_member and invitation.stand_in:
        return (
            f"This link is for {invitation.stand_in}, and you are already in this campaign. "
            "Send it to them, so that they can open it with an account of their own."
        )
    if is_member and invitation.army:
        return (
            f"This link is for a newcomer to take over {invitation.army}, and you are already in this "
            "campaign. Ask the GM to hand the army to you from the army’s page."
        )
    if user and not is_member and invitation.used_by.contains(user):
        return "You have used this invitation before. To join again, ask the GM for a new link."
    return None


def invitations(campaign: Campaign) -> QuerySet[Invitation]:
    """Oldest first, and those that are closed too."""
    own = Invitation.objects.filter(campaign=campaign)
    return own.select_related("campaign", "army").prefetch_related("used_by").order_by("pk")


def is_last_gm(member: Membership) -> bool:
    """A GM who is not back yet, after the campaign moved, cannot run it."""
    gms = Membership.objects.filter(campaign=member.campaign_id, is_gm=True, user__is_guest=False)
    return member.is_gm and not gms.exclude(pk=member.pk).exists()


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
