"""A data folder on a disk that really is full: a small one in memory, seen only by this test."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.files.designs import sample_mtf
from tests.support.pages.visitor import words
from tests.support.servers import scenes
from tests.support.servers.installation import Installation
from tests.support.servers.processes import background
from tests.support.servers.remote import Remote

MOUNT = 'mount -t tmpfs -o size=40m none "$0" && echo mounted && exec cat'


class SmallDisk:
    def __init__(self, holder, mount_point):
        self.seen_from_here = Path(f"/proc/{holder.pid}/root{mount_point}")
        enter = ("nsenter", f"--target={holder.pid}", "--user", "--mount", "--preserve-credentials", "--wd=.")
        self.stormcrow = Installation(mount_point / "data", program=(*enter, sys.executable, "manage.py"))

    def leave(self, free):
        (filler := self.seen_from_here / "filler").unlink(missing_ok=True)
        filler.write_bytes(bytes(shutil.disk_usage(self.seen_from_here).free - free))


@pytest.fixture
def disk(tmp_path):
    if not shutil.which("unshare"):
        pytest.skip("A private disk needs Linux's `unshare`.")
    (mount_point := tmp_path / "disk").mkdir()
    command = ("unshare", "--map-root-user", "--mount", "sh", "-c", MOUNT, mount_point)
    with background(*command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This user may not mount a private disk.")
        yield SmallDisk(holder, mount_point)


def test_pages_say_that_it_is_full_and_a_backup_to_another_disk_works(disk, folder, tmp_path):
    with Installation(folder).console() as call:
        scene = call(scenes.set_scene)
    data, stormcrow = shutil.copytree(folder, disk.seen_from_here / "data"), disk.stormcrow
    with stormcrow.serving() as site:
        gm, alice = (Remote(site, scene.sessions[name]) for name in ("gm", "alice"))
        upload = gm.open(scene.urls["upload"]).upload_form
        spend = alice.open(scene.urls["spend"]).form_with("reason")

        disk.leave(1_500_000)
        files = [("uploads", ("long.mtf", sample_mtf() + os.urandom(10**6)))] * 2
        assert "disk is full" in words(gm.send(upload, files))
        assert not list(data.glob("uploads/*/*"))
        health = gm.client.get("/healthz")
        assert (health.status_code, "disk is full" in health.text) == (503, True)
        alice.submit(spend, amount=1, reason="While there was room")

        disk.leave(0)
        refused = alice.send(spend, amount=1, reason="Sent again")
        assert (refused.status_code, "disk is full" in words(refused)) == (503, True)
        stormcrow.output("backup", tmp_path / "while-serving.zip")

        disk.leave(20 * 2**20)
        alice.submit(spend, amount=1, reason="Sent again")
        assert gm.client.get("/healthz").status_code == 200
        stormcrow.server.kill()  # So that the last entry is only in the write-ahead log.

    (data / "stormcrow.sqlite3-shm").unlink()  # As after a clean stop. SQLite now has no room to make one.
    disk.leave(0)
    piped, copy = stormcrow.run("backup", "-", text=False), Installation(tmp_path / "copy")
    assert copy.run("restore", "-", input=piped.stdout, text=False).returncode == 0, piped.stderr
    with copy.console() as call:
        assert call(scenes.standing, scene.pk).spendings == ["While there was room", "Sent again"]
