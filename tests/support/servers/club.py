"""A GM and two players at a scene on a real server. They remember what it acknowledged."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from tests.support.files.designs import sample_mtf
from tests.support.servers import scenes
from tests.support.servers.processes import eventually
from tests.support.servers.remote import Remote


class Club:
    def __init__(self, site, call):
        self.call, self.scene = call, call(scenes.set_scene)
        self.urls = self.scene.urls
        self.gm, self.alice, self.bob = (Remote(site, session) for session in self.scene.sessions.values())
        self.alices_phone = Remote(site, self.scene.sessions["alice"])  # So that she can spend as she bids.
        self.acknowledged = scenes.Standing()

    @property
    def standing(self):
        return self.call(scenes.standing, self.scene.pk)

    def bid(self):
        """The least that is allowed, by whoever's turn it is."""
        for player in (self.alice, self.bob):
            if form := player.open(self.urls["room"]).form_with("move", "bid"):
                player.submit(form)
                self.acknowledged.bids.append(int(form["amount"]))
                return
        raise AssertionError("It is nobody's turn.")

    def spend(self):
        reason = f"Round {len(self.acknowledged.spendings) + 1}"
        form = self.alices_phone.open(self.urls["spend"]).form_with("reason")
        self.alices_phone.submit(form, amount=1, reason=reason)
        self.acknowledged.spendings.append(reason)

    def repair(self):
        self.alice.submit(self.alice.open(self.urls["repair"]).form_with("commit", ""))
        self._expect(repair_orders=1)

    def advance(self):
        self.gm.submit(self.gm.open(self.urls["advance"]).form_with("week"))
        self._expect(week=1, weekly_grants=2)

    def upload(self):
        form = self.gm.open(self.urls["upload"]).upload_form
        self.gm.submit(form, {"uploads": ("variant.mtf", sample_mtf("TLK-5P"))})
        self._expect(imports=1, designs=1)

    def let_the_turn_run_out(self):
        self.call(scenes.end_the_turn, self.scene.pk)
        self._expect(timeouts=1)

    def assert_caught_up(self):
        """Nothing that was acknowledged is lost, and nothing is doubled."""
        eventually(lambda: self.call(scenes.nothing_is_due))
        assert (found := self.standing) == self.acknowledged, (found, self.acknowledged)

    def play_on(self):
        """Returns once several more bids have been acknowledged, while `playing` makes them."""
        enough = len(self.acknowledged.bids) + 3
        eventually(lambda: len(self.acknowledged.bids) >= enough)

    def _expect(self, **more):
        totals = {name: getattr(self.acknowledged, name) + count for name, count in more.items()}
        self.acknowledged = replace(self.acknowledged, **totals)


@contextmanager
def playing(*clubs):
    """They bid and spend without a pause. A form that gets no answer is sent again, as people would."""
    stop = threading.Event()

    def repeat(action):
        while not stop.is_set():
            action()

    for club in clubs:
        for person in (club.alice, club.alices_phone, club.bob):
            person.rides_out_outages = True
    with ThreadPoolExecutor(2 * len(clubs)) as threads:
        plays = [threads.submit(repeat, action) for club in clubs for action in (club.bid, club.spend)]
        try:
            yield
        finally:
            stop.set()
            for play in plays:
                play.result()
