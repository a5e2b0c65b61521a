"""Who belongs to a campaign, and which of them are its GMs."""

from django.db.models import Q

from campaign.armies.services import armies
from campaign.core.boundary import Act
from campaign.core.commands import GM, MEMBER, command
from campaign.models import Army, Membership
from campaign.people.selectors import people
from campaign.people.services import invitations
from campaign.rules.refusal import Refusal

# A GM has seen every link, and these would give them more than a player's place.
_POWERFUL_LINKS = Q(as_gm=True) | Q(stand_in__isnull=False) | Q(army__isnull=False)


@command(GM, even_if_archived=True)
def set_role(act: Act, *, member: Membership, is_gm: bool) -> None:
    if member.is_gm == is_gm:
        raise Refusal(f"{member} is already a {'GM' if is_gm else 'player'}.")
    _end_their_links(act, member)
    member.is_gm = is_gm
    member.save(update_fields=["is_gm"])
    act.log(f"{member} is now a GM." if is_gm else f"{member} is no longer a GM, and stays as a player.")


@command(GM, even_if_archived=True)
def remove(act: Act, *, member: Membership, revoke_links: bool = False) -> None:
    _end_membership(act, member, reason=f"{member} was removed from the campaign.")
    if revoke_links:
        invitations.revoke_all(act, Q(stand_in=None))


@command(MEMBER, even_if_archived=True)
def leave(act: Act) -> None:
    member = act.own_membership()
    _end_membership(act, member, reason=f"{member} left {act.campaign}.")


def _end_membership(act: Act, member: Membership, *, reason: str) -> None:
    _end_their_links(act, member)
    with act.unattended():
        for army in Army.objects.filter(campaign=act.campaign, player=member.user):
            armies.pass_on(act, army, None, reason)
    member.delete()
    act.log(reason)


def _end_their_links(act: Act, member: Membership) -> None:
    """For someone who is about to lose the role that they have."""
    if people.is_last_gm(member):
        raise Refusal(f"{member} is the only GM, and a campaign needs one. Make somebody else a GM first.")
    if member.user.is_guest:
        invitations.revoke_all(act, Q(stand_in=member.user))
    elif member.is_gm:
        invitations.revoke_all(act, _POWERFUL_LINKS)
