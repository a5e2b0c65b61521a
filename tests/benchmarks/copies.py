"""A second campaign takes the library of the first: how long that takes, and how much the database grows."""

import secrets
import time

from django.urls import reverse

from campaign.config.data_folder import DATABASE_FILE
from campaign.gm.services import campaigns
from campaign.models import Design, DesignImport, DueWork
from campaign.rules.presets import Preset
from tests.benchmarks.figures import Figure
from tests.benchmarks.walk import add_sample_designs
from tests.support.campaigns.game import Game, account
from tests.support.servers.installation import Installation, sql
from tests.support.servers.remote import Remote
from tests.support.servers.scenes import session_of

LIBRARIES = {"the ’Mechs": "mtf-new.zip", "the whole library": "blk-new.zip"}  # Each adds to the one before.
_BYTES_IN_USE = "SELECT (page_count - freelist_count) * page_size FROM {}".format(
    "pragma_page_count, pragma_freelist_count, pragma_page_size"
)


def measure(folder):
    stormcrow = Installation(folder)

    def megabytes():
        return sql(folder / DATABASE_FILE, _BYTES_IN_USE)[0][0] / 1e6

    with stormcrow.serving() as site, stormcrow.console() as call:
        first, session = call(_start_the_first)
        gm, empty = Remote(site, session), megabytes()
        for name, zip_name in LIBRARIES.items():
            call(add_sample_designs, first, zip_name)
            second, url = call(_start_another)
            form, before = gm.open(url).form_with("source_id"), megabytes()
            assert form["source_id"] == str(first.pk)  # The list ends with the oldest.
            began = time.monotonic()
            gm.submit(form)
            while not (count := call(_designs_when_copied, second)):
                time.sleep(0.05)
            seconds, growth = time.monotonic() - began, megabytes() - before
            yield Figure(f"Copying {name}, {count:,} designs", seconds, "s", 3)
            yield Figure("The database grows by", growth, "MB", 2)
            yield Figure("The first campaign with them took", before - empty, "MB")
            empty += growth


def _start_the_first():
    game = Game(Preset.BATTLETECH)
    return game.campaign, session_of(game, game.gm)


def _start_another():
    campaign = campaigns.start(
        founder=account("gm"), name="Another", preset=Preset.BATTLETECH, key=secrets.token_hex()
    )
    return campaign.pk, reverse("campaign:library", args=[campaign.pk])


def _designs_when_copied(pk):
    assert not DueWork.objects.filter(failures__gt=0).exists()
    is_done = DesignImport.objects.filter(campaign=pk, is_finished=True).exists()
    return is_done and Design.objects.filter(campaign=pk).count()
