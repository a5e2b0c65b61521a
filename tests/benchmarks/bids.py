"""From sending a move until the other pages of its auction show it, while 1,000 streams are open."""

import asyncio
import itertools
import random
import re
import resource
import statistics
import time
from contextlib import AsyncExitStack, closing
from dataclasses import dataclass
from unittest import mock

import httpx
from django.conf import settings

from auctions.services import opening, rulings
from campaign.core.boundary import acting
from campaign.models import Membership
from campaign.rules.presets import Preset
from campaign.web.access import VERSION_HEADER
from tests.benchmarks.figures import Figure, cpu_ms, peak_megabytes
from tests.benchmarks.walk import add_sample_designs
from tests.support.campaigns.game import Game, account
from tests.support.campaigns.veteran import veteran
from tests.support.pages.visitor import Visitor
from tests.support.servers.installation import Installation
from tests.support.servers.remote import Page
from tests.support.servers.scenes import gms_stream

BIDDERS, WATCHERS = 8, 2
STREAMS, STREAMS_EACH = 1000, BIDDERS + WATCHERS
BUSY_AUCTIONS = 3
SECONDS_APART = 0.5
BIDS_A_LOT = 24  # Then all but the leader pass, and it pays.
LOTS = 8  # Enough for every move.
CHANCE = random.Random(1)


def measure(folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    stormcrow = Installation(folder)
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            auctions = [call(_open_auction, number == 0) for number in range(BUSY_AUCTIONS)]
            quiet = call(_streams_of_quiet_campaigns, STREAMS // STREAMS_EACH - BUSY_AUCTIONS)
        yield from asyncio.run(_measure(stormcrow.server, site, auctions, quiet))
        yield Figure("The web process meanwhile, at its peak", peak_megabytes(stormcrow.server), "MB", 200)


async def _measure(server, site, auctions, quiet_streams):
    async with AsyncExitStack() as cleanup:
        tasks = await cleanup.enter_async_context(asyncio.TaskGroup())  # So that a failure ends the run.
        limits = httpx.Limits(keepalive_expiry=2)  # Before the server closes an idle connection.
        client = httpx.AsyncClient(base_url=site, trust_env=False, timeout=60, limits=limits)
        browser = Browser(await cleanup.enter_async_context(client), tasks)
        cleanup.callback(browser.close)
        for path in quiet_streams * STREAMS_EACH:
            browser.start(browser.listen(path, lambda version: None))
            await asyncio.sleep(0.005)
        tables = [Table([Tab(browser, url, session) for session in sessions]) for url, sessions in auctions]
        for tab in (tab for each in tables for tab in each.tabs):
            await tab.load()
        await asyncio.sleep(2)

        before = cpu_ms(server)
        usual = await tables[0].play(100)
        cpu = (cpu_ms(server) - before) / len(usual)
        busy = [move for moves in await asyncio.gather(*(each.play(60) for each in tables)) for move in moves]
        afterwards = await tables[1].play(40)
    return [
        *_figures("A bid", usual, 100, 400),
        Figure("The server's CPU for a bid and all that follows", cpu, "ms"),
        *_figures("Three times the bids", busy, 300, 1200),
        *_figures("Straight afterwards", afterwards, 100, 400),
    ]


def _figures(when, moves, next_target, others_target):
    to_next = [move.to_next for move in moves if move.to_next]
    to_others = [delay for move in moves for delay in move.to_others]
    yield Figure(f"{when}, to the next bidder: median", statistics.median(to_next), "ms")
    for whom, delays, target in (
        ("the next bidder", to_next, next_target),
        ("the rest", to_others, others_target),
    ):
        yield Figure(f"{when}, to {whom}: 95%", statistics.quantiles(delays, n=20)[-1], "ms", target)


def _open_auction(has_the_library):
    """Its room, and the sessions of its bidders and its watchers, one of whom is the GM."""
    played = veteran(army_count=BIDDERS, units_each=10, week_count=20)
    if has_the_library:
        add_sample_designs(played.campaign, "mtf-new.zip", "blk-new.zip")
    onlooker = Membership.objects.create(campaign=played.campaign, user=account("onlooker")).user
    auction, seeds = played.auction, (f"bids {number}" for number in itertools.count())
    with (
        acting(played.campaign.pk, played.gm) as act,
        mock.patch("campaign.core.dice.new_secret", side_effect=seeds),
    ):
        while auction == played.auction or auction.lot_count < LOTS:
            rulings.cancel(act, auction=auction, reason="Too short")
            act.dice.replace_seed()
            auction = opening.open_among(act, armies=played.armies)
    users = [*(army.player for army in played.armies), onlooker, played.gm]
    sessions = [Visitor(user).client.cookies[settings.SESSION_COOKIE_NAME].value for user in users]
    return auction.get_absolute_url(), sessions


def _streams_of_quiet_campaigns(count):
    return [gms_stream(Game(Preset.BATTLETECH).pk) for _ in range(count)]


class Browser:
    """The connections of every tab, and what goes on in their background."""

    def __init__(self, client, tasks):
        self.client, self._tasks, self._running = client, tasks, set()

    def start(self, work):
        task = self._tasks.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def close(self):
        for task in self._running:
            task.cancel()

    async def listen(self, path, on_version):
        reader, writer = await asyncio.open_connection(self.client.base_url.host, self.client.base_url.port)
        with closing(writer):
            writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
            assert b"200" in await reader.readline()
            async for line in reader:
                if line.startswith(b"data:"):
                    on_version(int(line[5:]))
        raise AssertionError("A stream ended.")


@dataclass(frozen=True)
class View:
    version: int
    at: float
    has_the_turn: bool

    def is_asked_at(self, version):
        return self.has_the_turn and self.version == version


class Tab:
    """An open room, which does what static/stormcrow.js and static/waiting.js do."""

    def __init__(self, browser, url, session):
        self.browser, self.url, self.cookies = browser, url, {"sessionid": session}
        self.views, self.is_sending = [], False
        self.has_changed = asyncio.Event()
        self.scripts = []

    async def load(self):
        """A whole page replaces the last, with its stream and its timers."""
        response = await self._request("GET", self.url)
        for task in self.scripts:
            task.cancel()
        self.scripts, self.newest, self.counted = [], 0, None
        self.is_refetching = self.will_count = False
        self._show(response)
        self._run(self.browser.listen(self._attribute("data-stream"), self._hear))
        self._run(self._count_what_waits(after=0))

    async def send(self, form):
        self.is_sending = True
        await self._request("HEAD", re.search(r'rel="icon" href="([^"]+)"', self.response.text)[1])
        assert (await self._request("POST", form.action, data=dict(form.fields))).status_code == 302
        await self.load()
        self.is_sending = False

    async def first_view_of(self, version):
        while self.version < version:
            self.has_changed.clear()
            await asyncio.wait_for(self.has_changed.wait(), 60)
        return next(view for view in self.views if view.version >= version)

    @property
    def has_the_turn(self):
        return "Your turn</span>" in self.response.text

    def _run(self, work):
        self.scripts.append(self.browser.start(work))

    def _hear(self, version):
        self.newest = version
        self._run(self._catch_up(after=int(self._attribute("data-wait")) / 1000))

    async def _catch_up(self, after):
        await asyncio.sleep(after)
        if self.is_refetching:  # hx-sync drops it.
            return
        self.is_refetching = True
        while self.newest > self.version:
            headers = {"HX-Request": "true", VERSION_HEADER: str(self.version)}
            self._show(await self._request("GET", self.url, headers))
            if not self.will_count:
                self.will_count = True
                self._run(self._count_what_waits(after=CHANCE.uniform(1, 3)))
        self.is_refetching = False

    async def _count_what_waits(self, after):
        await asyncio.sleep(after)
        self.will_count = False
        headers = {VERSION_HEADER: str(self.counted)} if self.counted else {}
        response = await self._request("GET", self._attribute("data-url"), headers)
        if response.status_code == 200:
            self.counted = response.json()["version"]

    def _show(self, response):
        self.response = response
        self.version = int(self._attribute("data-version"))
        self.views.append(View(self.version, time.monotonic(), self.has_the_turn))
        self.has_changed.set()

    def _attribute(self, name):
        return re.search(f'{name}="([^"]+)"', self.response.text)[1]

    async def _request(self, method, url, headers=None, **options):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        response = await self.browser.client.request(
            method, url, headers=(headers or {}) | {"Cookie": cookie}, **options
        )
        assert not response.is_error, response.text
        self.cookies |= response.cookies
        return response


@dataclass(frozen=True)
class Delays:
    """Of one move, in milliseconds."""

    to_next: float | None  # None if the same player moves again.
    to_others: list[float]


class Table:
    def __init__(self, tabs):
        self.tabs, self.bids_on_the_lot, self.answered = tabs, 0, 0

    async def play(self, count):
        """Each move is made when its time comes, or else as soon as its player sees that it is their turn."""
        async with asyncio.TaskGroup() as group:
            moves = []
            for _ in range(count):
                mover = await self._next_mover()
                moves.append(group.create_task(self._move(mover)))
                await asyncio.sleep(SECONDS_APART + CHANCE.uniform(-0.1, 0.1))
        return [move.result() for move in moves]

    async def _next_mover(self):
        async with asyncio.timeout(60):
            while True:
                for tab in self.tabs:
                    if tab.has_the_turn and tab.version > self.answered and not tab.is_sending:
                        self.answered = tab.version
                        return tab
                await asyncio.sleep(0.01)

    async def _move(self, mover):
        form, version = self._choose(Page(mover.response)), mover.version + 1
        began = time.monotonic()
        await mover.send(form)
        seen = [await tab.first_view_of(version) for tab in self.tabs if tab is not mover]
        return Delays(
            to_next=next(((view.at - began) * 1000 for view in seen if view.is_asked_at(version)), None),
            to_others=[(view.at - began) * 1000 for view in seen if not view.is_asked_at(version)],
        )

    def _choose(self, page):
        if payment := page.form_with("move", "pay"):
            self.bids_on_the_lot = 0
            return payment
        if self.bids_on_the_lot == BIDS_A_LOT:
            return page.form_with("move", "pass")
        self.bids_on_the_lot += 1
        return page.form_with("move", "bid")
