"""A GM and each player, who check that no page from memory differs from one drawn afresh."""

import re

from auctions.models import Auction
from campaign.core.per_version import reading_afresh
from campaign.models import Army, Unit

_DIFFERS_EVERY_TIME = re.compile(r'name="(csrfmiddlewaretoken|form_key)" value="[^"]*"')


class Onlookers:
    def __init__(self, game):
        self._visitors = [game.visitor(user) for user in (game.gm, game.alice, game.bob)]
        routes = ("campaign:home", "campaign:dashboard", "campaign:waiting_count", "workshop:index")
        newest = (rows.objects.order_by("pk").last() for rows in (Army, Unit, Auction))
        rows = [game.ravens, *filter(None, newest)]
        self._urls = [*map(self._visitors[0].url, routes), *(row.get_absolute_url() for row in rows)]

    def look(self):
        """Each role looks after the others have, so it would be shown whatever of theirs was kept."""
        return {
            (role, url): _DIFFERS_EVERY_TIME.sub("", visitor.client.get(url).text)
            for role, visitor in enumerate(self._visitors)
            for url in self._urls
        }

    def assert_nothing_is_stale(self, story):
        kept = self.look()
        with reading_afresh():
            afresh = self.look()
        for page in kept:
            assert kept[page] == afresh[page], f"{story}, {page} came from memory, and was wrong."
