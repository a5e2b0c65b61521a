"""How long a bid takes while the server does its largest jobs for another campaign, on SQLite."""

import itertools
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from django.urls import reverse

from campaign.gm.services import campaigns
from campaign.models import Campaign, DueWork, Refresh
from campaign.rules.presets import Preset
from tests.benchmarks.figures import Figure
from tests.benchmarks.walk import add_sample_designs
from tests.support.campaigns.game import Game, account
from tests.support.campaigns.veteran import veteran
from tests.support.servers.installation import Installation
from tests.support.servers.remote import Remote
from tests.support.servers.scenes import session_of, set_scene

WEEKS, SECONDS_APART = 200, 0.1


def measure(folder):
    stormcrow = Installation(folder)
    with stormcrow.serving() as site, stormcrow.console() as call:
        pk, session = call(_play_a_long_campaign)
        yield from _bid_during_each_job(stormcrow, site, call, pk, Remote(site, session))


def _bid_during_each_job(stormcrow, site, call, pk, gm):
    gm.client.timeout = 600
    scene = call(_set_a_rich_scene)
    bidders = [Remote(site, scene.sessions[name]) for name in ("alice", "bob")]

    def send(url, field="form_key", files=None):
        response = gm.send(gm.open(url).form_with(field), files)
        assert not response.is_error, response.text
        return response

    def wait_for(is_done):
        while not call(is_done):
            time.sleep(0.2)

    def download():
        response = send(reverse("campaign:download", args=[pk]))
        (stormcrow.folder / "long.stormcrow").write_bytes(response.content)

    def load():
        file = ("long.stormcrow", (stormcrow.folder / "long.stormcrow").read_bytes())
        assert send(reverse("load"), files={"file": file}).is_redirect

    def copy():
        assert send(call(_start_another), "source_id").is_redirect
        wait_for(_is_idle)

    def delete():
        call(_make_it_a_sample, pk)
        form = gm.open(reverse("campaign:dashboard", args=[pk])).form_with("form_key")
        form.action, form.fields = reverse("campaign:delete_sample", args=[pk]), form.fields[:2]
        gm.submit(form)
        wait_for(_is_idle)

    jobs = {
        "nothing happens": lambda: time.sleep(3),
        "it is downloaded": download,
        "it is loaded": load,
        "the loaded one is refreshed": lambda: wait_for(_is_idle),
        "its library is copied": copy,
        "the server is backed up": lambda: stormcrow.output("backup", stormcrow.folder / "backup.zip"),
        "it is deleted": delete,
    }
    for name, job in jobs.items():
        began = time.monotonic()
        waits = _bid_during(job, bidders, scene.urls["room"])
        yield Figure(f"While {name}", time.monotonic() - began, "s")
        yield Figure(f"  the median of {len(waits)} bids", statistics.median(waits), "s")
        yield Figure("  the slowest", max(waits), "s", 0.5)


def _bid_during(job, bidders, room):
    waits = []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(job)
        for bidder in itertools.cycle(bidders):
            if form := bidder.open(room).form_with("move", "bid"):
                began = time.monotonic()
                bidder.submit(form)
                waits.append(time.monotonic() - began)
                time.sleep(SECONDS_APART)
            if waits and running.done():
                break
        running.result()
    return waits


def _play_a_long_campaign():
    played = veteran(army_count=8, units_each=10, week_count=WEEKS)
    add_sample_designs(played.campaign, "mtf-new.zip", "blk-new.zip")
    game = Game(Preset.BATTLETECH)
    return played.campaign.pk, session_of(game, played.gm)


def _set_a_rich_scene():
    scene = set_scene()
    Campaign.objects.filter(pk=scene.pk).update(bid_step=1)
    return scene


def _start_another():
    campaign = campaigns.start(
        founder=account("gm"), name="Another", preset=Preset.BATTLETECH, key=secrets.token_hex()
    )
    return reverse("campaign:library", args=[campaign.pk])


def _make_it_a_sample(pk):
    """No other kind can be deleted."""
    Campaign.objects.filter(pk=pk).update(is_sample=True)


def _is_idle():
    assert not DueWork.objects.filter(failures__gt=0).exists()
    is_refreshed = Refresh.objects.filter(is_finished=True).count() == Campaign.all_objects.count()
    return is_refreshed and not DueWork.objects.filter(kind="import").exists()
