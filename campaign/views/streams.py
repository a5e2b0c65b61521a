"""Server-sent events. A stream carries only the campaign's version; pages refetch through their views."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core import signing
from django.db import DatabaseError, InterfaceError, close_old_connections

from campaign.selectors import live

logger = logging.getLogger(__name__)

PREFIX = "/events/"
TOKEN_LIFE = timedelta(days=7)
WATCH_SECONDS = 0.05
OUTAGE_SECONDS = 1
KEEP_ALIVE_SECONDS = 25  # Proxies drop a connection that stays silent.

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


def stream_path(campaign_id: int) -> str:
    return PREFIX + signing.TimestampSigner(salt=PREFIX).sign(str(campaign_id))


def _campaign_of(path: str) -> int | None:
    try:
        return int(signing.TimestampSigner(salt=PREFIX).unsign(path.removeprefix(PREFIX), max_age=TOKEN_LIFE))
    except signing.BadSignature:
        return None


def _read_versions(campaign_ids: list[int]) -> dict[int, int]:
    try:
        return live.versions(campaign_ids)
    except (DatabaseError, InterfaceError) as problem:
        logger.warning("Could not read the campaigns' versions. %s", problem)
        time.sleep(OUTAGE_SECONDS)  # Or an outage would fill the log.
        return {}
    finally:
        close_old_connections()  # An idle watcher must not hold one of PostgreSQL's pool.


class VersionStream:
    """The ASGI app. One watcher serves every open stream, and runs only while there is one."""

    def __init__(self) -> None:
        self._listeners: defaultdict[int, set[asyncio.Event]] = defaultdict(set)
        self._versions: dict[int, int] = {}
        self._watcher: asyncio.Task[None] | None = None

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        campaign_id = _campaign_of(scope["path"])
        if campaign_id is None:
            await send({"type": "http.response.start", "status": 404, "headers": []})
            await send({"type": "http.response.body"})
            return
        headers = [
            (b"content-type", b"text/event-stream"),
            (b"cache-control", b"no-store"),
            (b"x-accel-buffering", b"no"),
        ]
        await send({"type": "http.response.start", "status": 200, "headers": headers})
        sender = asyncio.create_task(self._send_versions(campaign_id, send))
        try:
            while (await receive())["type"] != "http.disconnect":
                pass
        except asyncio.CancelledError:
            await send({"type": "http.response.body"})  # The server is stopping; browsers will reconnect.
        finally:
            sender.cancel()

    async def _send_versions(self, campaign_id: int, send: Send) -> None:
        changed = asyncio.Event()
        self._listeners[campaign_id].add(changed)
        if self._watcher is None or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        try:
            while True:
                changed.clear()
                version = self._versions.get(campaign_id)
                body = b":\n\n" if version is None else b"data: %d\n\n" % version
                await send({"type": "http.response.body", "body": body, "more_body": True})
                with suppress(TimeoutError):
                    async with asyncio.timeout(KEEP_ALIVE_SECONDS):
                        await changed.wait()
        finally:
            self._listeners[campaign_id].discard(changed)
            if not self._listeners[campaign_id]:
                del self._listeners[campaign_id]

    async def _watch(self) -> None:
        while self._listeners:
            before, self._versions = (
                self._versions,
                await asyncio.to_thread(_read_versions, list(self._listeners)),
            )
            for campaign_id, listeners in self._listeners.items():
                if self._versions.get(campaign_id) != before.get(campaign_id):
                    for changed in listeners:
                        changed.set()
            await asyncio.sleep(WATCH_SECONDS)
        self._versions = {}
