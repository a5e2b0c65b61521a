"""Server-sent events. A stream carries only the campaign's version; pages refetch through their views."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import DatabaseError, InterfaceError, close_old_connections

from campaign.core import registry
from campaign.models import Campaign, Membership

logger = logging.getLogger(__name__)

PREFIX = "/events/"
TOKEN_LIFE = timedelta(days=7)
WATCH_SECONDS = 0.05  # For the acts of other processes.
OUTAGE_SECONDS = 1
KEEP_ALIVE_SECONDS = 25  # Proxies drop a silent connection, and after 30 seconds so does the page.

# Few, because each thread keeps a database connection.
_readers = ThreadPoolExecutor(2, thread_name_prefix="live pages")

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def stream_path(member_id: int) -> str:
    return PREFIX + _signer().sign(str(member_id))


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="a member's stream")


def _member_of(path: str) -> int | None:
    try:
        return int(_signer().unsign(path.removeprefix(PREFIX), max_age=TOKEN_LIFE))
    except signing.BadSignature:
        return None


def _versions_of(campaign_ids: list[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "version"))


def _campaigns_of(member_ids: list[int]) -> dict[int, int]:
    return dict(Membership.objects.filter(pk__in=member_ids).values_list("pk", "campaign_id"))


async def _read(selector: Callable[[list[int]], dict[int, int]], ids: Iterable[int]) -> dict[int, int] | None:
    """None if the database is away."""

    def read(ids: list[int]) -> dict[int, int]:
        close_old_connections()  # As Django does between requests, so that a broken one is replaced.
        return selector(ids)

    try:
        return await asyncio.wrap_future(_readers.submit(read, list(ids)))
    except (DatabaseError, InterfaceError) as problem:
        logger.warning("The live pages could not read the database. %s", problem)
        await asyncio.sleep(OUTAGE_SECONDS)  # Or an outage would fill the log.
        return None


@dataclass(eq=False)
class _Listener:
    member_id: int
    campaign_id: int
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    is_member: bool = True


class VersionStream:
    """The ASGI app. One watcher serves every open stream, and runs only while there is one."""

    def __init__(self) -> None:
        self._listeners: defaultdict[int, set[_Listener]] = defaultdict(set)
        self._versions: dict[int, int | None] = {}  # None while it cannot be read.
        self._stirred: set[_Listener] = set()
        self._watcher: asyncio.Task[None] | None = None
        registry.version_committed.add(self._hear_commit)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        member_id = _member_of(scope["path"])
        campaigns = await _read(_campaigns_of, [member_id]) if member_id else {}
        if not member_id or not campaigns:
            await send(
                {"type": "http.response.start", "status": 503 if campaigns is None else 404, "headers": []}
            )
            await send({"type": "http.response.body"})
            return
        headers = [
            (b"content-type", b"text/event-stream"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        sender = asyncio.create_task(self._send_versions(_Listener(member_id, campaigns[member_id]), send))
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        except asyncio.CancelledError:
            await send({"type": "http.response.body"})  # The server is stopping; browsers will reconnect.
        finally:
            sender.cancel()

    async def _send_versions(self, listener: _Listener, send: Send) -> None:
        campaign_id = listener.campaign_id
        self._listeners[campaign_id].add(listener)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            while listener.is_member:
                listener.wake.clear()
                version = self._versions.get(campaign_id)
                body = b":\n\n" if version is None else b"data: %d\n\n" % version
                await send({"type": "http.response.body", "body": body, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                        await listener.wake.wait()
            await send({"type": "http.response.body"})
        finally:
            self._listeners[campaign_id].discard(listener)
            if not self._listeners[campaign_id]:
                del self._listeners[campaign_id]
                self._versions.pop(campaign_id, None)

    def _hear_commit(self, campaign_id: int, version: int) -> None:
        """Called in the act's own thread, so that its streams need not wait for the watcher."""
        if self._watcher and campaign_id in self._listeners:
            with suppress(RuntimeError):  # The server has just stopped, and closed its loop.
                self._watcher.get_loop().call_soon_threadsafe(self._tell_if_newer, campaign_id, version)

    def _tell_if_newer(self, campaign_id: int, version: int) -> None:
        if version > (self._versions.get(campaign_id) or 0):
            self._tell(campaign_id, version)

    def _tell(self, campaign_id: int, version: int | None) -> None:
        if listeners := self._listeners.get(campaign_id):
            self._versions[campaign_id] = version
            self._stirred |= listeners
            for listener in listeners:
                listener.wake.set()

    async def _watch(self) -> None:
        while self._listeners:
            before = {campaign_id: self._versions.get(campaign_id) for campaign_id in self._listeners}
            found = await _read(_versions_of, before) or {}
            for campaign_id, known in before.items():
                # A commit that was heard during the read may be newer than what the read found.
                if self._versions.get(campaign_id) == known != found.get(campaign_id):
                    self._tell(campaign_id, found.get(campaign_id))
            stirred, self._stirred = self._stirred, set()
            if stirred:
                await _end_streams_of_former_members(stirred)
            await asyncio.sleep(WATCH_SECONDS)


async def _end_streams_of_former_members(listeners: set[_Listener]) -> None:
    """They have just heard of the change that removed them, so their pages refetch and are turned away."""
    members = await _read(_campaigns_of, {listener.member_id for listener in listeners})
    for listener in listeners:
        if members is not None and listener.member_id not in members:
            listener.is_member = False
            listener.wake.set()
