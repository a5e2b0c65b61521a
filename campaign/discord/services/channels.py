"""Linking a campaign to a Discord channel."""

from django.db import IntegrityError, transaction

from campaign.core import due_work
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.core.parameters import columns_of
from campaign.discord import selectors
from campaign.models import DiscordChannel
from campaign.rules.refusal import Refusal


@command(GM, fields=columns_of(DiscordChannel, "discord_id", "server_id"))
def link(act: Act, *, discord_id: str, server_id: str) -> None:
    """Give it only ids that Discord has signed, which prove that the GM is in that channel."""
    if selectors.campaign_id_in(discord_id) == act.campaign.pk:
        try_again(act)
        return
    DiscordChannel.objects.filter(campaign=act.campaign).delete()
    DiscordChannel.objects.filter(discord_id=discord_id, campaign__is_archived=True).delete()
    try:
        with transaction.atomic():  # The other campaign is not locked, so only the constraint can tell.
            DiscordChannel.objects.create(campaign=act.campaign, discord_id=discord_id, server_id=server_id)
    except IntegrityError:
        raise Refusal(
            "This channel is linked to another campaign. Use another channel, "
            "or have that campaign’s GM unlink it on its Discord page."
        ) from None
    act.log("The campaign can now be played from a Discord channel.")


@command(GM)
def unlink(act: Act) -> None:
    _linked_channel(act).delete()
    due_work.unschedule(act, DiscordChannel.DUE_KIND)
    act.log("The campaign can no longer be played from Discord.")


@command(GM)
def try_again(act: Act) -> None:
    """Send each live message again, which also brings back any that has been deleted."""
    channel = _linked_channel(act)
    channel.messages.filter(is_final=False).update(seal="")
    if channel.failures:
        channel.busy_until, channel.failures = None, 0
        channel.save()


def _linked_channel(act: Act) -> DiscordChannel:
    if not (channel := selectors.channel_of(act.campaign)):
        raise Refusal("This campaign is not linked to a Discord channel.")
    return channel
