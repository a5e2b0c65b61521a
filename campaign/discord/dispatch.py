"""Finding who sent an interaction, which campaign it is for, and what answers it."""

from collections.abc import Sequence
from typing import cast

from django.urls import reverse

from campaign.core import receipts
from campaign.core.commands import Repeat
from campaign.discord import linking, registry, selectors
from campaign.discord.interactions import Interaction
from campaign.discord.messages import Message, PageButton, Prompt
from campaign.discord.registry import NO_LONGER_OFFERED, SEPARATOR, Caller, Control, Shown
from campaign.models import Membership, User
from campaign.rules.refusal import Refusal, RefusalCode

COUNTED_ONCE = Message(["Done. You sent that twice, but it counted once."], is_receipt=True)


def answer_at_once(interaction: Interaction) -> Message | Prompt | None:
    """What has no campaign to be deferred in, or opens a prompt. None if it is to be deferred."""
    user = selectors.connected_user(interaction.member.user.id)
    if user is None:
        return Message(
            [
                "Stormcrow does not know this Discord account yet. Sign in to the site, "
                "open Your account and press Connect Discord. Then try again."
            ],
            [PageButton("Your account", reverse("account"))],
        )
    if interaction.data.name == linking.COMMAND_NAME:
        return linking.offer_campaigns(user)
    caller = _caller(interaction, user, campaign_id_of(interaction))
    opener = _control_for(interaction, registry.prompt_openers)
    return _use(opener, caller) if opener else None


def answer(interaction: Interaction, campaign_id: int) -> Message:
    try:
        caller = _caller(interaction, selectors.connected_user(interaction.member.user.id), campaign_id)
        if receipts.find(caller.member, caller.key):
            return COUNTED_ONCE
        if control := _control_for(interaction, registry.controls):
            return _use(control, caller)
        for command in registry.slash_commands:
            if command.name == interaction.data.name:
                return command.answer(caller)
        return Message([NO_LONGER_OFFERED])
    except Repeat:
        return COUNTED_ONCE
    except Refusal as refusal:
        return Message([str(refusal)])


def campaign_id_of(interaction: Interaction) -> int:
    """The channel's, except for the button that links the channel to one."""
    if _control_for(interaction, [linking.link]):
        return cast(int, linking.link.values_in(interaction.data.custom_id)[0])
    if campaign_id := selectors.campaign_id_in(interaction.channel_id):
        return campaign_id
    raise Refusal(
        "This channel is not linked to a campaign. "
        "Use your campaign’s channel, or have its GM type /link here.",
        RefusalCode.NOT_FOUND,
    )


def _caller(interaction: Interaction, user: User | None, campaign_id: int) -> Caller:
    members = Membership.objects.select_related("campaign", "user")
    if member := members.filter(campaign=campaign_id, user=user).first():
        return Caller(member, interaction)
    raise Refusal("You are not in that campaign. Ask its GM for an invitation.", RefusalCode.NOT_A_MEMBER)


def _control_for(
    interaction: Interaction, among: Sequence[Control[..., Shown]]
) -> Control[..., Shown] | None:
    name = interaction.data.custom_id.partition(SEPARATOR)[0]
    return next((control for control in among if control.name == name), None)


def _use(control: Control[..., Shown], caller: Caller) -> Shown:
    return control.answer(caller, *control.values_in(caller.interaction.data.custom_id))
