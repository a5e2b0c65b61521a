"""A stand-in for Discord as an application meets it: it signs interactions, and serves the API."""

import itertools
import json
import re
import time
from collections import deque
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, HTTPServer

from allauth.socialaccount.models import SocialAccount
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client, override_settings

from campaign.discord import registration
from tests.support.servers.discord import standing_in
from tests.support.servers.discord_limits import (
    EPHEMERAL,
    Breach,
    check_commands,
    check_message,
    check_modal,
    pings_in,
    require,
)

APPLICATION_ID, SERVER_ID = "100000000000000001", "100000000000000002"
CHANNEL, OTHER_CHANNEL = "100000000000000003", "100000000000000004"
BOT_TOKEN = "a-made-up.bot.token"
SITE = "https://stormcrow.example"
ENDPOINT = "/discord/interactions/"
KEY = Ed25519PrivateKey.from_private_bytes(bytes(range(32)))
PUBLIC_KEY = KEY.public_key().public_bytes_raw().hex()
TOKEN_SECONDS = 15 * 60
CALLS_ALLOWED, EVERY_SECONDS = 5, 5  # In each channel.
PING, SLASH_COMMAND, BUTTON, MODAL_SUBMIT = 1, 2, 3, 5


@dataclass
class Shown:
    """A message or a modal. `reader` is the only one who sees it, or None if the whole channel does."""

    id: str
    channel: str
    reader: str | None
    body: dict = field(default_factory=dict)

    @property
    def text(self):
        """As a person reads it."""
        return re.sub(r"\\(.)", r"\1", self.body.get("content", "")).replace("\N{ZERO WIDTH SPACE}", "")

    @property
    def buttons(self):
        rows = self.body.get("components", [])
        return {button["label"]: button for row in rows for button in row["components"]}

    def as_it_is_now(self):
        """What a screen that stops updating goes on showing."""
        return Shown(self.id, self.channel, self.reader, self.body)


@dataclass
class Sent:
    """An interaction, and the last thing that its sender has been shown for it."""

    payload: dict
    at: float
    original: Shown | None = None
    reply: Shown | None = None
    is_acknowledged: bool = False


def signed(body, *, at=None, key=KEY):
    timestamp = str(int(time.time() if at is None else at))
    signature = key.sign(timestamp.encode() + body).hex()
    return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}


def post_in_process(body, headers):
    response = Client(enforce_csrf_checks=True).post(ENDPOINT, body, "application/json", headers=headers)
    return response.status_code, response.content


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, answer, headers = self.server.answer(self.command, self.path, self.headers, body)
        if status is None:
            return
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_PUT = do_PATCH = do_GET  # noqa: N815 - http.server chooses these names.

    def log_message(self, *args):
        pass


def _error(status, code):
    return status, {"code": code, "message": "An error"}, {}


class Discord(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.application = {
            "id": APPLICATION_ID,
            "verify_key": PUBLIC_KEY,
            "interactions_endpoint_url": SITE + ENDPOINT,
            "redirect_uris": [f"{SITE}/accounts/discord/login/callback/"],
        }
        self.commands, self.channels, self.closed_channels = [], {CHANNEL: {}, OTHER_CHANNEL: {}}, set()
        self.sent, self.nonces, self.windows = {}, {}, {}
        self.calls, self.history, self.breaches = [], [], []
        self.outages, self.answers_to_lose = deque(), 0
        self.post, self.settle, self.meanwhile = post_in_process, lambda sent: None, lambda: None
        self._ids = map(str, itertools.count(200000000000000000))

    # What people do and see.

    def person(self, user=None, channel=CHANNEL):
        """Someone who has connected this account by signing in. With no user, a stranger."""
        if user is None:
            return Person(self, next(self._ids), channel)
        account, _ = SocialAccount.objects.get_or_create(
            provider="discord", user=user, defaults={"uid": next(self._ids)}
        )
        return Person(self, account.uid, channel)

    def messages(self, channel=CHANNEL):
        return list(self.channels[channel].values())

    @property
    def newest(self):
        return self.messages()[-1]

    def delete(self, message):
        del self.channels[message.channel][message.id]

    def interact(self, person, kind, data, message=None):
        number = next(self._ids)
        payload = {
            "id": number,
            "application_id": APPLICATION_ID,
            "version": 1,
            "type": kind,
            "token": f"interaction-token-{number}",
            "guild_id": SERVER_ID,
            "channel_id": person.channel,
            "member": {"user": {"id": person.id, "username": "someone"}},
            "data": data,
        }
        if message:
            payload["message"] = {"id": message.id, "flags": EPHEMERAL if message.reader else 0}
            message = self.channels.get(message.channel, {}).get(message.id, message)
        sent = self.sent[payload["token"]] = Sent(payload, time.time(), original=message)
        self.deliver(sent)
        return sent.reply

    @property
    def last_sent(self):
        return list(self.sent.values())[-1]

    def deliver(self, sent):
        body = json.dumps(sent.payload).encode()
        status, content = self.post(body, signed(body))
        require(status == 200, f"an interaction is answered with 200, not {status}")
        if not sent.is_acknowledged:
            self._take_response(sent, json.loads(content))
        self.settle(sent)

    def _take_response(self, sent, response):
        kind, data = response["type"], response.get("data", {})
        allowed = {SLASH_COMMAND: (4, 5, 9), BUTTON: (4, 5, 6, 7, 9), MODAL_SUBMIT: (4, 5)}
        require(kind in allowed[sent.payload["type"]], f"response {kind} suits its interaction")
        if kind == 9:
            check_modal(data)
            sent.reply = Shown(next(self._ids), sent.payload["channel_id"], _sender(sent), data)
            self.history.append(sent.reply)
        elif kind == 5:
            require(data.get("flags", 0) in (0, EPHEMERAL), "a deferred response has no flag but EPHEMERAL")
            sent.original = self._new_message(sent, data)
        elif kind == 4:
            sent.reply = sent.original = self._write(self._new_message(sent, data), data)
        sent.is_acknowledged = True

    def _new_message(self, sent, data):
        reader = _sender(sent) if data.get("flags", 0) & EPHEMERAL else None
        return Shown(next(self._ids), sent.payload["channel_id"], reader)

    def _write(self, message, body):
        check_message(body)
        require(not pings_in(body), "nobody is pinged")
        message.body = body
        self.history.append(message.as_it_is_now())
        if message.reader is None:
            self.channels[message.channel][message.id] = message
        return message

    # The API.

    def answer(self, method, path, headers, body):
        path = path.removeprefix("/api/v10")
        try:
            require(headers["Host"] == "discord.com", "it is Discord that is called")
            require(re.match(r"DiscordBot \(\S+, \S+\)", headers["User-Agent"]), "the caller names itself")
            result = self.outages.popleft() if self.outages else self._route(method, path, headers, body)
        except Breach as breach:
            self.breaches.append(f"{method} {path}: {breach}")
            result = _error(400, 50035)
        self.calls.append((method, path, result[0]))
        self.meanwhile()
        if self.answers_to_lose:
            self.answers_to_lose -= 1
            return None, None, {}
        return result

    def _route(self, method, path, headers, body):
        body = json.loads(body) if body else None
        parts = path.strip("/").split("/")
        if parts[0] == "webhooks":
            return self._reply(method, *parts[1:], body=body)
        if headers["Authorization"] != f"Bot {BOT_TOKEN}":
            return _error(401, 0)
        match method, parts:
            case "GET", ["applications", "@me"]:
                return 200, self.application, {}
            case _, ["applications", application, "commands"] if application != APPLICATION_ID:
                return _error(403, 50001)
            case "GET" | "PUT", ["applications", _, "commands"]:
                check_commands(body or [])
                self.commands = body if method == "PUT" else self.commands
                return 200, self.commands, {}
            case "POST", ["channels", channel, "messages"]:
                return self._in_channel(channel, None, body)
            case "PATCH", ["channels", channel, "messages", message_id]:
                return self._in_channel(channel, message_id, body)
        raise Breach("the route exists")

    def _reply(self, method, application, token, *rest, body):
        sent = self.sent.get(token)
        if application != APPLICATION_ID or sent is None or not sent.is_acknowledged:
            return _error(404, 10015)
        if time.time() - sent.at > TOKEN_SECONDS:
            return _error(401, 50027)
        require((method, rest) in (("POST", ()), ("PATCH", ("messages", "@original"))), "the route exists")
        # After a button, the original response is the very message that the button is on.
        sent.reply = self._write(sent.original if rest else self._new_message(sent, body), body)
        return 200, {"id": sent.reply.id}, {}

    def _in_channel(self, channel, message_id, body):
        if channel not in self.channels:
            return _error(404, 10003)
        if channel in self.closed_channels:
            return _error(403, 50001)
        left, wait = self._spend_a_call(channel)
        limits = {"X-RateLimit-Remaining": max(left, 0), "X-RateLimit-Reset-After": wait}
        if left < 0:
            return 429, {"message": "Too fast", "retry_after": wait, "global": False}, limits
        if message_id and message_id not in self.channels[channel]:
            return 404, {"code": 10008, "message": "Unknown message"}, limits
        if body.get("enforce_nonce") and body["nonce"] in self.nonces:
            return 200, {"id": self.nonces[body["nonce"]]}, limits
        message = self.channels[channel].get(message_id) or Shown(next(self._ids), channel, None)
        self.nonces[body.get("nonce")] = self._write(message, body).id
        return 200, {"id": message.id}, limits

    def _spend_a_call(self, channel):
        ends, left = self.windows.get(channel, (0, 0))
        if time.time() >= ends:
            ends, left = time.time() + EVERY_SECONDS, CALLS_ALLOWED
        self.windows[channel] = ends, left - 1
        return left - 1, ends - time.time()


def _sender(sent):
    return sent.payload["member"]["user"]["id"]


@dataclass
class Person:
    """Each action returns what the person is then shown privately, if anything."""

    discord: Discord
    id: str
    channel: str

    def types(self, command):
        name = command.removeprefix("/")
        assert name in [each["name"] for each in self.discord.commands], f"{command} is not registered."
        return self.discord.interact(self, SLASH_COMMAND, {"id": "1", "name": name, "type": 1})

    def presses(self, label, on=None):
        """By default, on the channel's newest message."""
        message = on or self.discord.newest
        assert message.reader in (None, self.id)
        data = {"component_type": 2, "custom_id": message.buttons[label]["custom_id"]}
        return self.discord.interact(self, BUTTON, data, message)

    def fills(self, modal, **typed):
        boxes = [label["component"] for label in modal.body["components"]]
        values = {box["custom_id"]: box.get("value", "") for box in boxes} | typed
        components = [
            {"type": 18, "component": {"type": 4, "custom_id": name, "value": value}}
            for name, value in values.items()
        ]
        data = {"custom_id": modal.body["custom_id"], "components": components}
        return self.discord.interact(self, MODAL_SUBMIT, data)

    def links(self, campaign_name="Test season"):
        return self.presses(campaign_name, on=self.types("/link"))

    def bids(self, amount):
        return self.fills(self.presses("Bid an amount…"), amount=amount)

    def leaves_maximum(self, maximum, **lot):
        return self.fills(self.presses("Secret maximum…"), maximum=maximum, **lot)


@contextmanager
def with_an_application():
    """The site has a bot's token only while every call is led to the stand-in."""
    application = override_settings(
        DISCORD_APPLICATION_ID=APPLICATION_ID,
        DISCORD_BOT_TOKEN=BOT_TOKEN,
        DISCORD_PUBLIC_KEY=PUBLIC_KEY,
        SITE_URL=SITE,
    )
    with standing_in(Discord) as discord, application:
        assert registration.register().is_success
        yield discord
    assert discord.breaches == []
