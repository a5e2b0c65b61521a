"""Making, revoking and following invitation links."""

from datetime import timedelta
from typing import Annotated

from annotated_types import Interval
from django.db.models import Q

from campaign.armies.services import armies
from campaign.core.boundary import Act
from campaign.core.commands import ANYONE, GM, command
from campaign.models import Army, Faction, Invitation, Membership, User
from campaign.people.selectors import people
from campaign.people.services import guests
from campaign.rules.inputs import OptionalName, within
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, duration

USUAL_USES = 6
USUAL_LIFE = timedelta(days=7)
MOST_USES = 100
LONGEST_LIFE = timedelta(days=30)
Uses = Annotated[int, within(1, MOST_USES)]
Life = Annotated[timedelta, Interval(gt=timedelta(), le=LONGEST_LIFE)]


@command(GM, needs_account=True)
def invite(act: Act, *, as_gm: bool, uses: Uses = USUAL_USES, life: Life = USUAL_LIFE) -> Invitation:
    uses = 1 if as_gm else uses
    invitation = Invitation.objects.create(
        campaign=act.campaign, as_gm=as_gm, most_uses=uses, expires_at=act.now + life
    )
    act.log(
        f"A {invitation} link was made for {counted(uses, 'person', 'people')}. It lasts {duration(life)}."
    )
    return invitation


@command(GM, needs_account=True)
def invite_to_army(act: Act, *, army: Army) -> Invitation:
    """A link for one person, who takes the army over from the GM. It ends any earlier one."""
    if not army.awaits_a_player:
        raise Refusal(f"{army} is run by {army.player or 'the GM, as the opposition'}.")
    revoke_all(act, Q(army=army))
    act.log(f"A link was made for the player of {army}. It lasts {duration(USUAL_LIFE)}.", army=army)
    return Invitation.objects.create(
        campaign=act.campaign, army=army, most_uses=1, expires_at=act.now + USUAL_LIFE
    )


@command(GM, even_if_archived=True, needs_account=True)
def invite_back(act: Act, *, member: Membership) -> None:
    """A link for someone who played before the campaign moved here. It ends any earlier one."""
    if not member.user.is_guest:
        raise Refusal(f"{member} has already rejoined.")
    revoke_all(act, Q(stand_in=member.user))
    Invitation.objects.create(campaign=act.campaign, as_gm=member.is_gm, stand_in=member.user, most_uses=1)
    act.log(f"A link was made to invite {member} back.")


@command(GM, even_if_archived=True)
def revoke(act: Act, *, invitation: Invitation) -> None:
    revoke_all(act, Q(pk=invitation.pk))
    act.log(f"A {invitation} link was revoked.")


def revoke_all(act: Act, which: Q) -> None:
    Invitation.objects.filter(which, campaign=act.campaign).update(is_revoked=True)


@command(ANYONE, even_if_archived=True)
def join(
    act: Act, *, invitation: Invitation, name: OptionalName = "", faction: Faction | None = None
) -> None:
    """The newcomer gets the invitation's army. If it has none, a name founds one."""
    act.member = _admit(act, invitation)
    if invitation.army:
        armies.pass_on(act, invitation.army, act.actor, "they followed its invitation")
    elif name and not invitation.stand_in:
        armies.found(act, name=name, player=act.actor, faction=faction)


def _admit(act: Act, invitation: Invitation) -> Membership:
    """A member who follows a co-GM link is promoted; a GM who follows a player link stays a GM."""
    user = _require_welcome(act, invitation)
    member, is_new = Membership.objects.get_or_create(campaign=act.campaign, user=user)
    if not is_new and (member.is_gm or not invitation.as_gm):
        return member
    invitation.used_by.add(user)
    member.is_gm = act.is_gm = invitation.as_gm
    member.save(update_fields=["is_gm"])
    act.log(f"{user} joined as a {'GM' if member.is_gm else 'player'}.")
    if stand_in := invitation.stand_in:
        is_namesake = str(user) == str(stand_in)
        act.log(f"{user} rejoined the campaign." if is_namesake else f"{user} took the place of {stand_in}.")
        guests.replace(act, stand_in, by=user)
    return member


def _require_welcome(act: Act, invitation: Invitation) -> User:
    if act.actor is None:
        raise Refusal("Sign in before you follow an invitation.")
    if why_not := people.why_not_invited(act.actor, invitation, is_member=act.member is not None):
        raise Refusal(why_not)
    return act.actor
