"""`/link`, with which a GM chooses the campaign that is played in the channel where they type it."""

from collections.abc import Collection, Iterator

from django.urls import reverse

from campaign.discord import registry, selectors
from campaign.discord.messages import BoldLine, Button, Message, PageButton
from campaign.discord.registry import Caller, LiveMessage, RowId, control
from campaign.discord.services import channels
from campaign.models import Campaign, User
from campaign.rules.refusal import Refusal, RefusalCode

COMMAND_NAME = "link"
COMMAND_DESCRIPTION = "Link this channel to one of your campaigns (GMs only)"


def offer_campaigns(user: User) -> Message:
    buttons = [Button(each.name, link.carrying(each.pk)) for each in selectors.campaigns_run_by(user)]
    if not buttons:
        raise Refusal("Only a campaign’s GM can link it to a channel.", RefusalCode.NOT_ALLOWED)
    return Message(
        ["Which campaign is played here? Everyone in this channel will see its auctions and treasuries."],
        buttons,
    )


@control("link")
def link(caller: Caller, campaign_id: RowId) -> Message:
    caller.run(channels.link, discord_id=caller.interaction.channel_id, server_id=caller.interaction.guild_id)
    return Message(
        [
            f"This channel is now linked to {caller.member.campaign}.",
            "The bot is about to post a greeting. If none comes, the set-up page says why.",
        ],
        [PageButton("Open the set-up page", reverse("campaign:discord", args=[campaign_id]))],
    )


def greeting(campaign: Campaign, unfinished: Collection[int]) -> Iterator[LiveMessage]:
    """It tells the players how to begin, and shows the GM that the bot can post."""
    lines = [
        "Its auctions appear here, with buttons. Before you play, press “Your account” below, sign in, "
        "and press “Connect Discord”. Only you see the answers to these commands:",
        *(f"/{command.name} · {command.description}" for command in registry.slash_commands),
    ]
    buttons = [
        PageButton("Your account", reverse("account")),
        PageButton("Open the campaign", campaign.get_absolute_url()),
    ]
    yield LiveMessage(0, Message([BoldLine(f"{campaign} is played in this channel"), *lines], buttons))
