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
from tests.support.files.pictures import jpeg_with_extra_scans, picture
from tests.support.pages.program import ROOT, token_for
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
        "livery": ("campaign:livery", game.ravens.pk),
        "army": ("campaign:found_army",),
    }
    urls = {name: reverse(route, args=[game.pk, *ids]) for name, (route, *ids) in routes.items()}
    return (
        scenes.session_of(game, game.gm),
        token_for(game, game.gm),
        urls | {"api": f"{ROOT}/armies/{game.ravens.pk}"},
    )


def use_small_stacks():
    """The cap counts the 8 MB that each thread reserves and never touches, and threads come by chance."""
    import resource

    resource.setrlimit(resource.RLIMIT_STACK, (2 * MB, 2 * MB))


def cap(pid):
    import resource

    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    seconds = sum(map(int, ticks)) // os.sysconf("SC_CLK_TCK") + SECONDS_OF_PROCESSOR
    resource.prlimit(pid, resource.RLIMIT_CPU, (seconds, seconds))
    resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))


@pytest.fixture(scope="module")
def capped(migrated_folder, tmp_path_factory):
    stormcrow = Installation(shutil.copytree(migrated_folder, tmp_path_factory.mktemp("capped") / "data"))
    with stormcrow.serving(preexec_fn=use_small_stacks) as site:
        with stormcrow.console() as call:
            session, token, urls = call(full_campaign)
        cap(stormcrow.server.pid)
        yield Remote(site, session), token, urls
    assert not list(stormcrow.folder.glob("uploads/*/*"))


@pytest.fixture(scope="module")
def send(capped):
    """Fills in a page's form, and gives back what the answer says."""
    gm, _, urls = capped
    keys = gm.open(urls["money"]).form_with("reason").fields

    def fill_in(page, files=None, **typed):
        response = gm.send(Form(urls[page], keys), files, **typed)
        if response.is_redirect:
            response = gm.open(response.headers["Location"]).response
        assert response.status_code in (200, 400, 413)
        return words(response)

    return fill_in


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


PICTURES = {
    "bytes": (lambda: bytes(99 * MB), "an insignia is 10 MB"),
    "pixels": (lambda: picture("PNG", (8000, 8000), "1").read(), "too many pixels"),
    "a side": (lambda: picture("PNG", (8001, 1)).read(), "too many pixels"),
    "progressive": (
        lambda: picture("JPEG", (5000, 5000), "CMYK", progressive=True).read(),
        "too many pixels",
    ),
    "scans": (lambda: jpeg_with_extra_scans(100_000), "100 scans"),
    "the largest JPEG": (lambda: picture("JPEG", (5000, 5000), "CMYK").read(), "Ravens changed its"),
    "the largest PNG": (lambda: picture("PNG", (2500, 2000), "RGBA").read(), "Ravens changed its"),
    "the largest WebP": (lambda: picture("WEBP", (2000, 2500), "RGBA").read(), "Ravens changed its"),
}


@pytest.mark.parametrize("case", PICTURES)
def test_an_insignia_at_or_past_its_limits(send, case):
    content, answer = PICTURES[case]
    assert answer in send("livery", {"insignia": (case, io.BytesIO(content()))}, colour="red")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        (lambda: {"units": [{"unit_id": 1, "tasks": [0] * 1_200_000}]}, "units.0.tasks"),
        (lambda: {"units": [{"unit_id": 1, "tasks": [0] * 1000}] * 1000}, "units.0.tasks"),
        (lambda: dict.fromkeys(range(230_000), 0), "body"),
    ],
    ids=["one list", "many lists", "unknown fields"],
)
def test_a_body_for_the_api_that_is_all_mistakes(capped, body, field):
    gm, token, urls = capped
    headers = {"Authorization": f"Bearer {token}"}
    refusal = gm.client.post(f"{urls['api']}/repairs/quote", json=body(), headers=headers)
    assert (refusal.status_code, refusal.json()["field"][: len(field)]) == (422, field)


def test_thirty_full_zips_at_once(send):
    full = ("many.zip", zip_of(f"{n}.mtf" for n in range(20_000)))
    assert "One upload can hold 20,000 files" in send("designs", [("uploads", full)] * 30)


def test_too_many_files_at_once(send):
    assert "more than 100 files" in send("designs", [("uploads", ("a.mtf", b"x"))] * 101)


@pytest.mark.parametrize(
    ("amount", "limit"),
    [
        ("1,000,000,000,001", "The maximum is 1,000,000,000,000"),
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
