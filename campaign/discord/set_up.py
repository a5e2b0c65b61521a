"""The steps of setting up, each checked, and each with its fix."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import cache
from django.urls import reverse

from campaign.discord import client, registration, selectors
from campaign.models import DiscordChannel, Membership
from campaign.rules.words import listed

ASK_AGAIN_AFTER_SECONDS = 5  # So that reloading the page cannot use up the bot's rate limit.
VIEW_CHANNEL, SEND_MESSAGES, SEND_MESSAGES_IN_THREADS = 1 << 10, 1 << 11, 1 << 38


@dataclass(frozen=True)
class SetUpStep:
    title: str
    is_done: bool
    fix: str
    to_copy: str = ""
    action: str = ""
    url: str = ""
    variables: dict[str, str] = field(default_factory=dict)


def site_steps() -> list[SetUpStep]:
    """For whoever runs the site. They stop at the first step without which the rest cannot be checked."""
    has_settings = SetUpStep(
        "This site has a Discord application",
        selectors.has_application(),
        "Make an application in Discord’s Developer Portal. Then set these variables, and restart the site.",
        variables={
            "STORMCROW_DISCORD_CLIENT_ID": "The Application ID",
            "STORMCROW_DISCORD_SECRET": "The Client Secret, from the OAuth2 page",
            "STORMCROW_DISCORD_PUBLIC_KEY": "The Public Key",
            "STORMCROW_DISCORD_BOT_TOKEN": "The token, from the Bot page",
            "STORMCROW_SITE_URL": "This site’s https:// address",
        },
        action="Open the Developer Portal",
        url="https://discord.com/developers/applications",
    )
    if not has_settings.is_done:
        return [has_settings]
    asked = cache.get_or_set("discord-set-up", lambda: list(_ask_discord()), ASK_AGAIN_AFTER_SECONDS)
    return [has_settings, *(asked or ())]


def _ask_discord() -> Iterator[SetUpStep]:
    answer = client.application()
    yield SetUpStep("Discord accepts the bot’s token", answer.is_success, answer.problem)
    if not answer.is_success:
        return
    application = answer.body
    yield SetUpStep(
        "The bot and signing in use the same application",
        application["id"] == settings.DISCORD_APPLICATION_ID,
        "Put this in STORMCROW_DISCORD_CLIENT_ID, and that application’s secret in STORMCROW_DISCORD_SECRET.",
        application["id"],
    )
    yield SetUpStep(
        "The public key is the application’s",
        application["verify_key"].lower() == settings.DISCORD_PUBLIC_KEY.lower(),
        "Put this in STORMCROW_DISCORD_PUBLIC_KEY, and restart the site.",
        application["verify_key"],
    )
    endpoint = settings.SITE_URL + reverse("discord_interactions")
    yield SetUpStep(
        "Discord sends button presses to this site",
        application.get("interactions_endpoint_url") == endpoint,
        "Save this as the Interactions Endpoint URL, on the application’s General Information page. Discord "
        "tests it as you save, so the site must be open to the internet, and its clock must be right.",
        endpoint,
    )
    callback = settings.SITE_URL + reverse("discord_callback")
    yield SetUpStep(
        "People can connect their Discord accounts",
        callback in application.get("redirect_uris", ()),
        "Add this to the Redirects, on the application’s OAuth2 page.",
        callback,
    )
    commands = client.registered_commands()
    yield SetUpStep(
        "The slash commands are registered",
        commands.is_success and registration.are_current(commands.body),
        commands.problem if commands.may_pass else "Run this where the site is installed.",
        "" if commands.may_pass else "stormcrow registerdiscord",
    )


def campaign_steps(gm: Membership, channel: DiscordChannel | None) -> Iterator[SetUpStep]:
    unconnected = selectors.unconnected_members(gm.campaign)
    yield SetUpStep(
        "Your Discord account is connected",
        gm not in unconnected,
        "Press Connect Discord on your account’s page.",
        action="Your account",
        url=reverse("account"),
    )
    yield SetUpStep(
        "A channel is linked to this campaign",
        channel is not None,
        "Add the bot to your Discord server, or send this link to someone who has its Manage Server "
        "permission. Then type /link in the channel, and choose this campaign.",
        to_copy=_invitation(),
        action="Add the bot",
        url=_invitation(),
    )
    if channel:
        yield SetUpStep(
            "The bot can post in the channel",
            not channel.problem and channel.messages.exclude(discord_id="").exists(),
            channel.problem
            or "The bot is about to say hello. If it does not, check that the site’s worker is running.",
            action="Add the bot" if channel.problem else "",
            url=_invitation(),
        )
    players = [member for member in unconnected if member != gm]
    yield SetUpStep(
        "Everyone else has connected Discord",
        not players,
        f"Ask {listed(players)} to press Connect Discord on their account’s page. "
        "They can still play on the site.",
    )


def _invitation() -> str:
    query = {
        "client_id": settings.DISCORD_APPLICATION_ID,
        "scope": "bot applications.commands",
        "permissions": VIEW_CHANNEL | SEND_MESSAGES | SEND_MESSAGES_IN_THREADS,
    }
    return f"https://discord.com/oauth2/authorize?{urlencode(query)}"
