"""A long-played campaign with the whole sample library, and every page that can be opened in it."""

import logging
from dataclasses import dataclass

from django.conf import settings
from django.test.utils import override_settings

from campaign.core.boundary import acting
from campaign.designs.design_files import open_designs
from campaign.home.services.sample import moves
from campaign.library.services import library
from campaign.models import Design
from tests.support import SAMPLES
from tests.support.campaigns.lived_in import add_one_of_everything
from tests.support.campaigns.veteran import veteran
from tests.support.pages.routes import campaign_routes, likely_addresses
from tests.support.pages.visitor import Visitor


@dataclass(frozen=True)
class Visit:
    name: str
    session: str
    url: str
    kilobytes: float  # Before compression.
    sheets: int  # Record sheets to print.


def add_sample_designs(campaign, *zips):
    for name in zips:
        with (SAMPLES / name).open("rb") as file:
            found = (entry.design for entry in open_designs(file, name).read() if entry.design)
            Design.objects.bulk_create(library.design_row(campaign, each, {}) for each in found)


def play_and_walk(week_count, units_in_first):
    played = veteran(army_count=8, units_each=10, week_count=week_count, units_in_first=units_in_first)
    with acting(played.campaign.pk, played.gm) as act:
        own, rival = map(act.load, played.armies[:2])
        add_one_of_everything(act, own, rival, moves.buy(act, own, own.units.earliest("pk").design))
    add_sample_designs(played.campaign, "mtf-new.zip", "blk-new.zip")
    return walk(played)


@override_settings(ALLOWED_HOSTS=["testserver"])
def walk(played):
    """The empty page, the busiest pages, and all the others."""
    logging.disable(logging.WARNING)  # Many addresses are refused to the player.
    visitors = {user: Visitor(user) for user in (played.gm, played.armies[0].player)}
    busiest = [_visit(name, visitors[user], url) for name, (user, url) in played.pages.items()]
    others = filter(
        None, (_largest(*route, visitors.values(), played.campaign.pk) for route in campaign_routes())
    )
    return _visit("empty page", visitors[played.gm], "/accounts/logout/"), busiest, list(others)


def _largest(route, arguments, visitors, campaign_id):
    addresses = list(likely_addresses(route, arguments, campaign_id))
    visits = (_visit(route, visitor, url) for visitor in visitors for url in addresses)
    return max(filter(None, visits), key=lambda visit: visit.kilobytes, default=None)


def _visit(name, visitor, url):
    """None for a download, or if there is nothing to open."""
    page = visitor.client.get(url)
    if page.status_code != 200 or not page["Content-Type"].startswith("text/html"):
        return None
    session = visitor.client.cookies[settings.SESSION_COOKIE_NAME].value
    return Visit(name, session, url, len(page.content) / 1000, page.text.count('class="paper record"'))
