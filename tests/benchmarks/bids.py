"""From pressing Bid to the rival's refetched room, while 1,000 pages are open on 100 auctions."""

import asyncio
import random
import re
import resource
import statistics
import time

import httpx

from auctions.rules.turn_order import Call
from auctions.selectors.auction_state import state_of
from auctions.services import opening, table
from campaign.designs.mech.samples import sample_mechs
from campaign.rules.presets import Preset
from tests.benchmarks.figures import Figure, peak_megabytes
from tests.support.campaigns.game import Game
from tests.support.servers.installation import Installation
from tests.support.servers.remote import Page
from tests.support.servers.scenes import session_of

AUCTIONS, PAGES_EACH, SECONDS_APART = 100, 10, 0.5
CHANCE = random.Random(1)


def measure(folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    stormcrow = Installation(folder)
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            auctions = call(_open_auctions)
        for who, delays in asyncio.run(_bid_all_round(site, auctions)).items():
            yield Figure(f"A bid to the rival, {who}: median", statistics.median(delays), "ms")
            yield Figure(f"A bid to the rival, {who}: 95%", statistics.quantiles(delays, n=20)[-1], "ms", 250)
        yield Figure("The web process meanwhile, at its peak", peak_megabytes(stormcrow.server), "MB", 200)


def _open_auctions():
    """Of each: its room, and the sessions of the first bidder, the second and the GM."""
    auctions = []
    for _ in range(AUCTIONS):
        game = Game(Preset.BATTLETECH)
        for mech in sample_mechs():
            game.design(mech=mech)
        game.by_gm(table.fill)
        auction = game.by_gm(opening.open_among, armies=[game.ravens, game.wolves])
        game.by_gm(opening.call, auction=auction, army=state_of(auction).awaited[0].army, called=Call.ODD)
        people = [*(bidder.army.player for bidder in state_of(auction).bidders), game.gm]
        auctions.append((auction.get_absolute_url(), [session_of(game, user) for user in people]))
    return auctions


class OpenRoom:
    """As the page does it: a stream, a refetch at each newer version, and then the count for its title."""

    def __init__(self, client, url, session):
        self.client, self.url, self.cookie = client, url, f"sessionid={session}"
        self.refetches, self.refetched = True, asyncio.Event()

    async def open(self):
        await self._fetch()
        self.cookie += f"; csrftoken={self.response.cookies['csrftoken']}"
        path = re.search(r'data-stream="([^"]+)"', self.response.text)[1]
        reader, self.writer = await asyncio.open_connection(
            self.client.base_url.host, self.client.base_url.port
        )
        self.writer.write(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".encode())
        assert b"200" in await reader.readline()
        self.listening = asyncio.create_task(self._listen(reader))

    async def _listen(self, reader):
        async for line in reader:
            if self.refetches and line.startswith(b"data:") and int(line[5:]) > self.version:
                await asyncio.sleep(int(re.search(r'data-wait="(\d+)"', self.response.text)[1]) / 1000)
                await self._fetch()
                self.refetched.set()
                self.counting = asyncio.create_task(self._count_what_waits())

    async def _count_what_waits(self):
        await asyncio.sleep(CHANCE.uniform(0.3, 1))
        url = re.search(r'data-url="([^"]+)"', self.response.text)[1]
        (await self.client.get(url, headers={"Cookie": self.cookie})).raise_for_status()

    async def _fetch(self):
        self.response = await self.client.get(self.url, headers={"Cookie": self.cookie})
        self.version = int(re.search(r'data-version="(\d+)"', self.response.text)[1])

    async def bid_against(self, rival):
        form = Page(self.response).form_with("move", "bid")
        rival.refetched.clear()
        began = time.monotonic()
        sent = await self.client.post(form.action, data=dict(form.fields), headers={"Cookie": self.cookie})
        assert sent.status_code == 302
        await asyncio.wait_for(rival.refetched.wait(), 30)
        return (time.monotonic() - began) * 1000


async def _bid_all_round(site, auctions):
    tables = []
    limits = httpx.Limits(keepalive_expiry=2)  # Before the server closes an idle connection.
    async with httpx.AsyncClient(base_url=site, trust_env=False, timeout=60, limits=limits) as client:
        for url, (first, second, gm) in auctions:
            rooms = [OpenRoom(client, url, session) for session in [first, second, *[gm] * (PAGES_EACH - 2)]]
            for room in CHANCE.sample(rooms, len(rooms)):
                await room.open()
            tables.append(rooms)
        delays = {
            "2 pages refetching": await _one_bid_in_each(tables, turn=0, refetching=2),
            "all 10 refetching": await _one_bid_in_each(tables, turn=1, refetching=PAGES_EACH),
        }
        assert not any(room.listening.done() for rooms in tables for room in rooms), "A stream ended."
    return delays


async def _one_bid_in_each(tables, *, turn, refetching):
    bids = []
    for rooms in tables:
        for place, room in enumerate(rooms):
            room.refetches = place < refetching
        bids.append(asyncio.create_task(rooms[turn].bid_against(rooms[1 - turn])))
        await asyncio.sleep(SECONDS_APART + CHANCE.uniform(-0.1, 0.1))
    delays = await asyncio.gather(*bids)
    await asyncio.sleep(3)  # For the last refetches.
    return delays
