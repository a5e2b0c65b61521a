"""Calls to Discord's API. No address or error is logged or raised, since either may hold a token."""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import httpx
from django.conf import settings

from campaign.discord.messages import EPHEMERAL, Json
from campaign.notices.discord_markup import API
from campaign.notices.services import webhooks

TIMEOUT_SECONDS = 5
UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008


@dataclass(frozen=True)
class DiscordAnswer:
    status: int | None = None  # None if there was no answer that could be read.
    body: Any = field(default=None, repr=False)
    wait: timedelta = timedelta()  # Before the next such call.

    @property
    def is_success(self) -> bool:
        return self.status == HTTPStatus.OK

    @property
    def may_pass(self) -> bool:
        """Whether the same call could work later, with nothing put right."""
        return self.status in (None, HTTPStatus.TOO_MANY_REQUESTS, *range(500, 600))

    @property
    def error_code(self) -> int | None:
        return self.body.get("code") if isinstance(self.body, dict) else None

    @property
    def problem(self) -> str:
        """What went wrong and what to do about it, or nothing."""
        if self.is_success:
            return ""
        if self.error_code == UNKNOWN_CHANNEL:
            return "The channel has been deleted. Type /link in another."
        return _PROBLEMS.get(self.status, f"Discord answered with status {self.status}.")


_PROBLEMS: dict[int | None, str] = {
    None: "Discord could not be reached.",
    HTTPStatus.TOO_MANY_REQUESTS: "Discord asked us to slow down.",
    HTTPStatus.UNAUTHORIZED: "Discord refused the bot’s token. Reset it on the application’s Bot page, "
    "and put the new one in STORMCROW_DISCORD_BOT_TOKEN.",
    HTTPStatus.FORBIDDEN: "The bot may not post there. Add it to the server, "
    "and give it View Channel and Send Messages in that channel.",
}


def application() -> DiscordAnswer:
    return _as_bot("GET", "/applications/@me")


def registered_commands() -> DiscordAnswer:
    return _as_bot("GET", f"/applications/{settings.DISCORD_APPLICATION_ID}/commands")


def replace_commands(commands: list[Json]) -> DiscordAnswer:
    return _as_bot("PUT", f"/applications/{settings.DISCORD_APPLICATION_ID}/commands", commands)


def post_message(channel_id: str, message: Json, *, nonce: str) -> DiscordAnswer:
    """For a few minutes, Discord answers a second post with the same nonce with the first one's message."""
    return _as_bot(
        "POST", f"/channels/{channel_id}/messages", message | {"nonce": nonce, "enforce_nonce": True}
    )


def edit_message(channel_id: str, message_id: str, message: Json) -> DiscordAnswer:
    return _as_bot("PATCH", f"/channels/{channel_id}/messages/{message_id}", message)


def edit_response(token: str, message: Json) -> DiscordAnswer:
    return _call("PATCH", f"{_interaction(token)}/messages/@original", message, {})


def follow_up_privately(token: str, message: Json) -> DiscordAnswer:
    return _call("POST", _interaction(token), message | {"flags": EPHEMERAL}, {})


def _interaction(token: str) -> str:
    return f"/webhooks/{settings.DISCORD_APPLICATION_ID}/{quote(token, safe='')}"


def _as_bot(method: str, path: str, body: object = None) -> DiscordAnswer:
    return _call(method, path, body, {"Authorization": f"Bot {settings.DISCORD_BOT_TOKEN}"})


def _call(method: str, path: str, body: object, headers: dict[str, str]) -> DiscordAnswer:
    headers = headers | webhooks.user_agent(settings.SITE_URL)
    try:
        with httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False) as client:
            response = client.request(method, API + path, json=body, headers=headers)
    except httpx.HTTPError:
        return DiscordAnswer()
    wait = webhooks.wait_asked_for(response)
    with suppress(ValueError):
        return DiscordAnswer(response.status_code, response.json(), wait)
    # A page from a proxy on the way.
    return DiscordAnswer(None if response.is_success else response.status_code, wait=wait)
