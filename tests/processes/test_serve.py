"""`stormcrow serve` by itself, on SQLite, when things go wrong."""

import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from campaign.core.boundary import acting_as_system
from campaign.gm.services import weeks
from campaign.models import Event
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game
from tests.support.servers import scenes
from tests.support.servers.club import Club, playing
from tests.support.servers.installation import START_A_CAMPAIGN, Installation, sql
from tests.support.servers.nginx import nginx
from tests.support.servers.processes import eventually, free_port
from tests.support.servers.remote import Remote

BERLIN, SUNDAY = ZoneInfo("Europe/Berlin"), 6


def test_killed_during_an_auction_it_keeps_every_bid_and_catches_up(folder):
    stormcrow, port = Installation(folder), free_port()
    with stormcrow.console() as call, ExitStack() as servers:
        site = servers.enter_context(stormcrow.serving(port))
        busy, idle = Club(site, call), Club(site, call)
        with playing(busy):
            busy.play_on()
            idle.advance()
            stormcrow.server.kill()
            stormcrow.server.wait()
            idle.let_the_turn_run_out()
            assert idle.standing.timeouts == 0
            call(scenes.end_leases)
            servers.enter_context(stormcrow.serving(port))
            busy.play_on()
        idle.assert_caught_up()
        busy.assert_caught_up()
    stormcrow.assert_audit_is_clean()


def test_it_starts_with_no_warning_and_its_workers_stop_when_it_is_killed(folder, tmp_path):
    stormcrow, port, log = Installation(folder), free_port(), tmp_path / "log"
    with (
        log.open("w") as errors,
        stormcrow.serving(port, workers=2, stderr=errors, start_new_session=True),
        stormcrow.console() as call,
    ):
        try:
            scene = call(scenes.set_scene)
            call(scenes.end_the_turn, scene.pk)
            eventually(lambda: call(scenes.nothing_is_due))
            assert "WARNING" not in log.read_text()
            stormcrow.server.kill()
            eventually(lambda: socket.create_server(("127.0.0.1", port)), seconds=30).close()
        finally:
            with suppress(ProcessLookupError):
                os.killpg(stormcrow.server.pid, signal.SIGKILL)


def test_with_several_workers_it_makes_one_daily_backup_which_restores(folder, tmp_path):
    stormcrow = Installation(folder)
    stormcrow.python(START_A_CAMPAIGN)
    for _ in ("making it", "finding it made"):
        with stormcrow.serving(workers=2):
            eventually(lambda: list(folder.glob("backups/daily-*.zip")))
    (backup,) = (folder / "backups").iterdir()
    elsewhere = Installation(tmp_path / "elsewhere")
    elsewhere.output("restore", backup)
    elsewhere.assert_audit_is_clean()


@pytest.mark.parametrize(
    ("has_terminal", "display", "flags", "opens"),
    [
        (True, ":9", [], True),
        (True, "", [], False),
        (False, ":9", [], False),
        (True, ":9", ["--no-browser"], False),
    ],
)
def test_it_opens_the_first_accounts_link_only_on_a_desktop(
    folder, tmp_path, has_terminal, display, flags, opens
):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.part && mv {opened}.part {opened}')
    browser.chmod(0o700)
    stormcrow = Installation(folder, BROWSER=str(browser), DISPLAY=display, WAYLAND_DISPLAY="")
    screen, output = os.openpty() if has_terminal else os.pipe()
    with stormcrow.serving(flags=flags, stdout=output) as site:
        link = re.search(rf"{site}/first-account/\w+/", os.read(screen, 4096).decode())[0]
        assert Remote(site).open(link).form_with("username")
        with suppress(AssertionError):
            eventually(opened.exists, seconds=30 if opens else 2)
    for end in (screen, output):
        os.close(end)
    assert (opened.exists() and opened.read_text().strip()) == (opens and link)


@pytest.mark.parametrize("headers", ["", "proxy_http_version 1.1; proxy_set_header Host $http_host;"])
def test_a_proxy_that_it_was_not_told_of_is_not_the_machine_itself(folder, tmp_path, headers):
    port = free_port()
    with Installation(folder).serving() as site:
        server = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {site}; {headers} }} }}"
        with nginx(server, port, tmp_path):
            assert not Remote(f"http://127.0.0.1:{port}").open("/accounts/signup/").form_with("username")
        assert Remote(site).open("/accounts/signup/").form_with("username")


def test_the_address_can_be_a_flag_and_the_owner_can_be_changed(folder):
    stormcrow = Installation(folder)
    assert "must look like https://" in stormcrow.refusal("serve", "--site-url", "crow.example")
    with stormcrow.serving(flags=["--site-url", "https://crow.example"]) as site:
        answer = Remote(site).client.get("/start/", headers={"Host": "crow.example"})
        assert answer.headers["Location"] == "https://crow.example/start/"
    stormcrow.python("from tests.support.campaigns.game import account; account('gm'); account('Alice')")
    assert stormcrow.output("setowner", "alice") == "Alice now owns the server."
    assert stormcrow.python("from campaign.hosting import owner; print(owner.account())") == "Alice"


def two_campaigns(moment):
    """The first advances each Sunday at half past two in Berlin, and the second when it is asked to."""
    with time_machine.travel(moment):
        scheduled, witness = Game(Preset.BATTLETECH), Game(Preset.BATTLETECH)
        scheduled.by_gm(weeks.set_schedule, weekday=SUNDAY, at=time(2, 30), time_zone=BERLIN.key)
    return scheduled.pk, witness.pk


def ask_for_an_advance(pk, moment):
    with time_machine.travel(moment), acting_as_system(pk) as act:
        weeks.request_advance(act, from_week=act.campaign.week)
    return act.campaign.week + 1


def advances(pk):
    events = Event.objects.filter(campaign=pk, text__regex=r"^Week \d+ began").order_by("number")
    return [f"{event.at.astimezone(BERLIN):%d %b %H:%M %Z}" for event in events]


def test_w1_the_week_advances_once_in_the_hour_that_comes_twice_and_in_the_one_that_never_comes(folder):
    start = datetime(2027, 10, 30, tzinfo=UTC)
    moments = {
        "2027-10-31T00:15Z": [],
        "2027-10-31T00:30Z": ["31 Oct 02:30 CEST"],
        "2027-10-31T01:30Z": [],  # Half past two again.
        "2027-11-07T00:30Z": [],
        "2027-11-07T01:30Z": ["07 Nov 02:30 CET"],
        "2028-03-25T11:00Z": ["25 Mar 12:00 CET"],  # After a winter asleep it makes up one week.
        "2028-03-26T00:30Z": [],
        "2028-03-26T01:30Z": ["26 Mar 03:30 CEST"],
        "2028-04-02T00:30Z": ["02 Apr 02:30 CEST"],
    }
    program = (sys.executable, "-m", "tests.support.servers.at_any_time", start.isoformat())
    stormcrow, expected = Installation(folder, program=program), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with stormcrow.console() as call, stormcrow.serving(**pipes):
        scheduled, witness = call(two_campaigns, start)
        for moment, new in moments.items():
            print(moment, file=stormcrow.server.stdin, flush=True)
            assert f"{moment}\n" in stormcrow.server.stdout
            # Due work is done oldest first, so once the witness has advanced, so has whatever else will.
            week = call(ask_for_an_advance, witness, datetime.fromisoformat(moment).replace(microsecond=1))
            eventually(lambda week=week: call(scenes.standing, witness).week == week)
            expected += new
            assert call(advances, scheduled) == expected
    Installation(folder).assert_audit_is_clean()


def test_it_copies_a_database_before_it_migrates_it_and_refuses_a_newer_one(folder):
    stormcrow, database = Installation(folder), folder / "stormcrow.sqlite3"
    sessions = "SELECT name FROM sqlite_master WHERE name = 'django_session'"
    sql(database, "DROP TABLE django_session")
    sql(database, "DELETE FROM django_migrations WHERE app = 'sessions'")
    assert "`stormcrow serve` migrates it" in stormcrow.refusal("audit")
    with socket.create_server(("127.0.0.1", 0)) as taken:  # As by the old version, still running.
        assert "--port" in stormcrow.refusal("serve", "--port", taken.getsockname()[1])
    assert not sql(database, sessions)

    for _ in ("migrating", "with nothing to migrate"):
        with stormcrow.serving():
            (copy,) = folder.glob("backups/before-migrating-*.sqlite3")
    assert (len(sql(copy, sessions)), len(sql(database, sessions))) == (0, 1)

    sql(
        database,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_next', '2030-01-01')",
    )
    assert "newer Stormcrow" in stormcrow.refusal("serve", "--port", 0)


def test_changepassword_uses_the_named_folder_and_makes_no_database_in_a_wrong_one(folder, tmp_path):
    stormcrow = Installation(tmp_path / "elsewhere")
    assert "Name its folder with --data-dir" in stormcrow.refusal("changepassword", "gm")
    assert not stormcrow.folder.exists()

    Installation(folder).python("from tests.support.campaigns.game import account; account('gm')")
    assert "'nobody' does not exist" in stormcrow.refusal("changepassword", "nobody", "--data-dir", folder)
    typed = {"input": "a new passphrase\n" * 2, "start_new_session": True}  # Away from any terminal.
    assert stormcrow.run("changepassword", "gm", "--data-dir", folder, **typed).returncode == 0
    ((stored,),) = sql(folder / "stormcrow.sqlite3", "SELECT password FROM campaign_user")
    assert PBKDF2PasswordHasher().verify("a new passphrase", stored)


def test_changepassword_revokes_the_accounts_tokens_once_it_has_worked(folder):
    stormcrow = Installation(folder)
    stormcrow.python(
        "from campaign.rules.presets import Preset; from tests.support.campaigns.game import Game;"
        "from tests.support.pages.program import token_for;"
        "game = Game(Preset.BATTLETECH); token_for(game, game.gm)"
    )
    for typed, tokens_left in (("one\nanother\n" * 3, 1), ("a new passphrase\n" * 2, 0)):
        stormcrow.run("changepassword", "gm", input=typed, start_new_session=True)
        assert len(sql(folder / "stormcrow.sqlite3", "SELECT 1 FROM campaign_apitoken")) == tokens_left
