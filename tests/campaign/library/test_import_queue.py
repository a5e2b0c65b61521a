"""Uploads of designs: limits for the whole of one, taking turns, cancelling, and a disk with no room."""

import errno
import io
import zipfile

import pytest
from django.core.files import File
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import tasks
from campaign.core import disk
from campaign.library.services import imports, uploads
from campaign.models import DesignImport, DueWork
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game, fresh
from tests.support.files.designs import sample_mtf
from tests.support.pages.visitor import words


@pytest.fixture(autouse=True)
def kept_files(settings, tmp_path, monkeypatch):
    settings.MEDIA_ROOT = tmp_path
    monkeypatch.setattr(imports, "BATCH", 2)
    return lambda: list(tmp_path.glob("imports/*"))


def zip_of(contents):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, content in enumerate(contents):
            archive.writestr(f"{number}.mtf", content)
    return buffer.getvalue()


def variants(count):
    return zip_of(sample_mtf().replace(b"TLK-5A", b"TLK-%d" % number) for number in range(count))


def upload(game, *zips):
    files = [SimpleUploadedFile(f"part-{number}.zip", content) for number, content in enumerate(zips, 1)]
    return game.visitor(game.gm).post("campaign:upload", uploads=files)


def begin(game, count):
    return upload(game, variants(count)).context["job"]


def test_the_limit_on_entries_holds_for_the_whole_upload(game, kept_files):
    half = zip_of([b""] * 10_000)
    refused = words(upload(game, half, half, variants(2)))
    assert "One upload can hold 20,000 files and 500 MB in all" in refused
    assert "part-3.zip goes over" in refused
    assert (DesignImport.objects.count(), kept_files()) == (0, [])
    assert upload(game, half, half).context["job"].total == 20_000


def test_the_limit_on_unpacked_size_holds_for_the_whole_upload(game, monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UNPACKED_BYTES", 3 * 2**20)
    two_megabytes = zip_of([bytes(2**20)] * 2)
    assert "part-2.zip goes over" in words(upload(game, two_megabytes, two_megabytes))


def test_campaigns_take_turns_however_many_uploads_each_has(game):
    jobs = [begin(game, 10), begin(game, 10), begin(Game(Preset.BATTLETECH), 4)]
    progress = []
    for _ in range(4):
        tasks.tick()
        progress.append([fresh(job).read for job in jobs])
    # Once the other campaign is done, nothing interrupts the first.
    assert progress == [[2, 0, 2], [4, 0, 4], [10, 0, 4], [10, 10, 4]]


def test_a_gm_cancels_an_import_and_the_next_one_goes_ahead(
    game, kept_files, django_capture_on_commit_callbacks
):
    job, following, gm = begin(game, 10), begin(game, 3), game.visitor(game.gm)
    begin(Game(Preset.BATTLETECH), 2)
    tasks.tick()
    assert "Cancel the import" in gm.read("campaign:import", job)
    assert game.visitor(game.alice).post("campaign:import", job).status_code == 403
    before = len(kept_files())
    with django_capture_on_commit_callbacks(execute=True):
        page = words(gm.post("campaign:import", job))
    assert "was cancelled. It had read 2 of 10 files." in page
    assert ("Cancelled" in page, "Cancel the import" in page, len(kept_files())) == (True, False, before - 1)
    tasks.tick()
    assert (fresh(job).read, fresh(following).read, DueWork.objects.count()) == (2, 3, 0)
    assert "already ended" in words(gm.post("campaign:import", following))


def test_every_unfinished_import_can_be_reached_from_the_upload_page(game):
    oldest, *_ = [begin(game, 2) for _ in range(7)]
    assert f'href="{oldest.get_absolute_url()}"' in game.visitor(game.gm).get("campaign:upload").text


def test_a_batch_that_was_being_read_when_the_gm_cancelled_is_dropped(game, monkeypatch):
    job, entries_in = begin(game, 4), imports.entries_in

    def cancelled_meanwhile(*arguments, **options):
        game.by_gm(imports.cancel, job=job)
        return entries_in(*arguments, **options)

    monkeypatch.setattr(imports, "entries_in", cancelled_meanwhile)
    tasks.tick()
    assert (fresh(job).is_cancelled, fresh(job).added) == (True, 0)


def test_a_disk_that_fills_during_an_upload_is_left_as_it_was(game, kept_files, monkeypatch):
    def chunks(file):
        yield file.read(100)
        if file.name == "part-2.zip":
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(File, "chunks", chunks)
    gm = game.visitor(game.gm)
    gm.client.raise_request_exception = False
    files = [SimpleUploadedFile(f"part-{number}.zip", variants(2)) for number in (1, 2)]
    page = gm.post("campaign:upload", uploads=files)
    assert (page.status_code, "disk is full" in words(page), kept_files()) == (503, True, [])


def test_an_import_waits_for_room_and_does_not_take_the_last_of_it(game, monkeypatch):
    job = begin(game, 4)
    with monkeypatch.context() as full:
        full.setattr(disk, "RESERVE_BYTES", 2**70)
        tasks.tick()
        assert "disk is full" in game.visitor(game.gm).read("campaign:import", job)
        assert fresh(job).read == 0
    DueWork.objects.update(leased_until=None)
    tasks.tick()
    assert fresh(job).added == 4
