"""Each stated limit is refused, by name, by a server that may not grow or think for long."""

import io
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from django.urls import reverse

from campaign.models import Army
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game
from tests.support.pages.visitor import words
from tests.support.servers import scenes
from tests.support.servers.installation import Installation
from tests.support.servers.remote import Form, Remote
from workshop.services import drafts

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap a running process.")

MB = 2**20
MEMORY = 256 * MB
SECONDS_OF_PROCESSOR = 30  # For all of these together. Unlike time on the clock, load does not use it up.


def full_campaign():
    game = Game(Preset.BATTLETECH)
    while (count := Army.objects.count()) < 50:
        game.army(f"Army {count}")
    draft = game.by_gm(drafts.start_fabrication, army=game.ravens, source=game.design())
    combatant = game.battle(game.unit()).combatants.get(army=game.ravens)
    routes = {
        "results": ("campaign:results", combatant.pk),
        "designs": ("campaign:upload",),
        "fabricate": ("workshop:fabricate", game.ravens.pk),
        "prices": ("auctions:import_prices",),
        "money": ("campaign:enter_money", game.ravens.pk),
        "order": ("workshop:file_order", draft.pk),
        "army": ("campaign:found_army",),
    }
    urls = {name: reverse(route, args=[game.pk, *ids]) for name, (route, *ids) in routes.items()}
    return scenes.session_of(game, game.gm), urls


def cap(pid):
    import resource

    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    seconds = sum(map(int, ticks)) // os.sysconf("SC_CLK_TCK") + SECONDS_OF_PROCESSOR
    resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))
    resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.fixture(scope="module")
def send(migrated_folder, tmp_path_factory):
    """Fills in a page's form, and gives back what the answer says."""
    stormcrow = Installation(shutil.copytree(migrated_folder, tmp_path_factory.mktemp("capped") / "data"))
    with stormcrow.serving() as site:
        with stormcrow.console() as call:
            session, urls = call(full_campaign)
        cap(stormcrow.server.pid)
        gm = Remote(site, session)
        keys = gm.open(urls["money"]).form_with("reason").fields

        def fill_in(page, files=None, **typed):
            response = gm.send(Form(urls[page], keys), files, **typed)
            assert response.status_code in (200, 400, 413)
            return words(response)

        yield fill_in
    assert not list(stormcrow.folder.glob("uploads/*/*"))


def zip_of(names, megabytes=0):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name in names:
            with archive.open(name, "w") as entry:
                entry.writelines([bytes(MB)] * megabytes)
    return file.getvalue()


FILES = [
    ("designs", "uploads", "big.mtf", lambda: b"x" * (2 * MB + 1), "limit of 2 MB for an MTF"),
    ("designs", "uploads", "huge.mtf", lambda: b"x" * 99 * MB, "limit of 2 MB for an MTF"),
    ("fabricate", "mtf", "huge.mtf", lambda: b"x" * 99 * MB, "limit of 2 MB for an MTF"),
    ("designs", "uploads", "big.zip", lambda: bytes(100 * MB + 1), "limit of 100 MB"),
    ("designs", "uploads", "huge.zip", lambda: bytes(300 * MB), "An upload can be 100 MB at most"),
    ("designs", "uploads", "many.zip", lambda: zip_of(f"{n}.mtf" for n in range(20_001)), "limit of 20,000"),
    ("designs", "uploads", "packed.zip", lambda: zip_of(["a.mtf"], 501), "limit of 500 MB unpacked"),
    ("results", "uploads", "big.mul", lambda: b"x" * (5 * MB + 1), "limit of 5 MB for a MUL"),
    ("results", "uploads", "huge.mul", lambda: b"x" * 99 * MB, "limit of 5 MB for a MUL"),
    ("prices", "file", "big.csv", lambda: b"x" * (5 * MB + 1), "A spreadsheet can be 5 MB"),
    ("prices", "file", "packed.xlsx", lambda: zip_of(["xl/workbook.xml"], 300), "more than 20 MB"),
]


@pytest.mark.parametrize(("page", "field", "name", "content", "limit"), FILES, ids=[f[2] for f in FILES])
def test_a_file_past_its_limit(send, page, field, name, content, limit):
    assert limit in send(page, {field: (name, io.BytesIO(content()))}, upload="")


def test_thirty_full_zips_at_once(send):
    full = ("many.zip", zip_of(f"{n}.mtf" for n in range(20_000)))
    assert "One upload can hold 20,000 files" in send("designs", [("uploads", full)] * 30)


def test_too_many_files_at_once(send):
    assert "more than 100 files" in send("designs", [("uploads", ("a.mtf", b"x"))] * 101)


@pytest.mark.parametrize(
    ("amount", "limit"),
    [
        ("1,000,000,000,001", "The most an amount can be is 1,000,000,000,000"),
        ("9" * 2 * MB, "is not an amount"),
        ("9" * 3 * MB, "A form can be 2.5 MB at most"),
    ],
    ids=["one more", "endless", "past the form's own limit"],
)
def test_an_amount_past_its_limit(send, amount, limit):
    assert limit in send("money", amount=amount, kind="grant", reason="A windfall")


@pytest.mark.parametrize("count", [101, 10**12])
def test_a_fabrication_order_past_its_limit(send, count):
    assert "One order builds 1 to 100 units" in send("order", count=count, commit="")


def test_one_army_too_many(send):
    assert "at most 50 armies" in send("army", name="One more", weekly_grant=0, funds=0)
