"""The server's CPU for the library's page, with the whole sample library in it."""

from django.conf import settings

from campaign.models import Design
from campaign.rules.presets import Preset
from tests.benchmarks.figures import Figure
from tests.benchmarks.pages import EMPTY, client_for, cpu_of_each
from tests.benchmarks.walk import add_sample_designs
from tests.support.campaigns.game import Game
from tests.support.servers.installation import Installation

FILTERS = "weapon=medium+laser&role=Brawler&least_speed=4&least_tons=50&most_bv=2000&affordable=on&order=-bv"
QUERIES = {
    "as it opens": "",
    "search words": "words=atlas+as7",
    "one letter": "words=a",
    "filters": FILTERS,
    "filters and search words": f"words=er&{FILTERS}",
    "part of a weapon's name": "weapon=gauss",
    "a late page, sorted": "order=-armor&page=100",
}


def measure(folder):
    stormcrow = Installation(folder)
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            session, url, count = call(stock_the_library)
        client = client_for(site, session)
        visits = {name: (client, f"{url}?{query}") for name, query in QUERIES.items()}
        cpu = cpu_of_each(stormcrow.server, {EMPTY: (client, "/accounts/logout/")} | visits)
        yield Figure(f"An empty page, beside {count:,} designs: CPU", cpu[EMPTY], "ms")
        for name in QUERIES:
            yield Figure(f"Library, {name}", cpu[name] / cpu[EMPTY], "times", 8)


def stock_the_library():
    game = Game(Preset.BATTLETECH)
    add_sample_designs(game.campaign, "mtf-new.zip", "blk-new.zip")
    player = game.visitor(game.alice)
    return (
        player.client.cookies[settings.SESSION_COOKIE_NAME].value,
        player.url("campaign:library"),
        Design.objects.count(),
    )
