"""W9: an army's player lets other members act for it too."""

from campaign.core.boundary import Act
from campaign.core.commands import MEMBER, command, player_of
from campaign.models import Army, Deputy, Membership
from campaign.rules.refusal import Refusal, RefusalCode


@command(player_of("army"))
def appoint(act: Act, *, army: Army, member: Membership) -> None:
    """Not even a GM can do this for the player, since a deputy sees the army's standing orders."""
    if army.player is None or army.player != act.actor:
        raise Refusal(f"Only the player of {army} can choose its deputies.", RefusalCode.NOT_ALLOWED)
    if member.plays(army):
        raise Refusal(f"{member} can already act for {army}.", field="member")
    army.deputies.create(campaign=act.campaign, member=member)
    act.log(f"{member} can now act for {army}, as a deputy.", army=army)


@command(MEMBER)
def dismiss(act: Act, *, deputy: Deputy) -> None:
    if not deputy.may_be_ended_by(act.own_membership()):
        raise Refusal("Only the army’s player, the deputy or a GM can do that.", RefusalCode.NOT_ALLOWED)
    deputy.delete()
    act.log(f"{deputy} is no longer a deputy for {deputy.army}.", army=deputy.army)
