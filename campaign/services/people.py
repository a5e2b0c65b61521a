"""Invitations and memberships."""

from campaign.models import Invitation, Membership
from campaign.rules.refusal import Refusal
from campaign.services import guests
from campaign.services.boundary import Act


def invite(act: Act, *, as_gm: bool) -> Invitation:
    act.require_gm()
    invitation = Invitation.objects.create(campaign=act.campaign, as_gm=as_gm)
    act.log(f"A {invitation} link was made.")
    return invitation


def invite_back(act: Act, *, member: Membership) -> None:
    """A link for someone who played before the campaign moved here. It ends any earlier one."""
    act.require_gm()
    member = act.load(member)
    if not member.user.is_guest:
        raise Refusal(f"{member} is already here.")
    Invitation.objects.filter(campaign=act.campaign, stand_in=member.user).update(is_revoked=True)
    Invitation.objects.create(campaign=act.campaign, as_gm=member.is_gm, stand_in=member.user)
    act.log(f"A link was made to invite {member} back.")


def revoke(act: Act, *, invitation: Invitation) -> None:
    act.require_gm()
    invitation = act.load(invitation)
    invitation.is_revoked = True
    invitation.save(update_fields=["is_revoked"])
    act.log(f"A {invitation} link was revoked.")


def join(act: Act, *, invitation: Invitation) -> Membership:
    """A member who follows a co-GM link is promoted; a GM who follows a player link stays a GM."""
    if act.actor is None or act.load(invitation).is_revoked:
        raise Refusal("This invitation has been revoked. Ask the GM for a new link.")
    member, is_new = Membership.objects.get_or_create(campaign=act.campaign, user=act.actor)
    if invitation.as_gm and not member.is_gm:
        member.is_gm = act.is_gm = True
        member.save(update_fields=["is_gm"])
        act.log(f"{act.actor} joined as a GM.")
    elif is_new:
        act.log(f"{act.actor} joined as a player.")
    if stand_in := invitation.stand_in:
        Invitation.objects.filter(pk=invitation.pk).update(is_revoked=True)
        is_namesake = str(act.actor) == str(stand_in)
        act.log(f"{act.actor} is back." if is_namesake else f"{act.actor} took the place of {stand_in}.")
        guests.replace(act, stand_in, by=act.actor)
    return member
