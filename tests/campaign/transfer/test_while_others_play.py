"""While a campaign is loaded, downloaded or deleted, others can write, and they see nothing half done."""

import io
import secrets
import sqlite3
import time
from contextlib import closing, contextmanager
from datetime import timedelta
from itertools import pairwise

import pytest
from django.db import connection
from django.utils import timezone

from campaign.armies.services import armies
from campaign.config.operating import databases
from campaign.core.audit import audit_everything, check_dice
from campaign.core.pace import Pace
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import archive, campaigns, deletion
from campaign.models import Campaign, Construction, DueWork, Event, Seed, User
from campaign.rules.refusal import Refusal
from campaign.tasks import tick
from campaign.transfer import file_format
from campaign.transfer.selectors import campaign_tables
from campaign.transfer.services import campaign_file, download, loader
from tests.support.campaigns.contents import contents, edited
from tests.support.campaigns.game import Game, account
from tests.support.pages.visitor import Visitor
from tests.support.threads import at_once


class Crash(BaseException):
    """Like the end of the process, it lets nothing tidy up."""


def before_each_step(monkeypatch, action):
    """`action` gets the step's number. The steps of what it does itself are not counted."""
    step, taken, busy = Pace.step, [], []

    @contextmanager
    def interrupted(pace):
        if not busy:
            taken.append(pace)
            busy.append(pace)
            try:
                action(len(taken))
            finally:
                busy.clear()
        with step(pace):
            yield

    monkeypatch.setattr(Pace, "step", interrupted)
    return taken


def load(content, key=None):
    return campaign_file.load(io.BytesIO(content), founder=account("host"), key=key or secrets.token_hex())


def file_of(campaign):
    return download.file_for(account("gm").memberships.get(campaign=campaign))


def row_counts():
    tables = [Campaign, Construction, *campaign_tables.every_table()]
    counts = {model: model._base_manager.count() for model in tables}
    return counts | {User: User.objects.filter(is_guest=True).count()}


def test_a_campaign_is_nowhere_to_be_seen_until_it_is_all_loaded(game, monkeypatch):
    game.unit()
    content, host = game.download(), Visitor(account("host"))

    def look(_):
        hidden = Campaign.all_objects.exclude(pk=game.pk).get()
        assert host.get(hidden.get_absolute_url()).status_code == 404
        assert "Test season" not in host.read("/")
        assert not account("host").memberships.exists()  # A token of the API is a membership's too.
        assert [campaign for campaign, *_ in audit_everything()] == [game.campaign]
        campaigns.reseed_after_restore()
        tick()
        assert [due.kind for due in DueWork.objects.filter(campaign=hidden)] == [deletion.DUE_KIND]

    steps = before_each_step(monkeypatch, look)
    loaded = load(content)
    assert len(steps) > 10
    assert "Test season" in host.read("/")
    assert not Event.objects.filter(campaign=loaded, text__contains="restored").exists()
    assert not User.objects.exclude(goes_with=None).exists()


@pytest.mark.parametrize("step", [1, 2, 9, 25])
def test_what_a_crash_left_is_cleared_away_when_the_lease_ends(
    lived_in_campaign, monkeypatch, time_machine, step
):
    content = file_of(lived_in_campaign)
    DueWork.objects.all().delete()
    before = row_counts()

    def crash(number):
        if number == step:
            raise Crash

    before_each_step(monkeypatch, crash)
    with pytest.raises(Crash):
        load(content, key="again")
    tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 2
    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    tick(TaskQueue.IMPORTS)
    assert row_counts() == before
    assert load(content, key="again").name == lived_in_campaign.name


def test_half_of_an_archived_campaign_is_cleared_away_too(game, monkeypatch):
    game.by_gm(archive.archive)
    with pytest.raises(Refusal, match="its ledger adds up"):
        load(edited(game.download(), "campaign.army", treasury=1))
    tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 1


def test_a_loader_that_was_given_up_for_dead_loads_nothing(game, monkeypatch, time_machine):
    content = game.download()
    before = row_counts()

    def stall(number):
        if number == 4:
            time_machine.move_to(timezone.now() + timedelta(seconds=61))
            tick(TaskQueue.IMPORTS)

    before_each_step(monkeypatch, stall)
    with pytest.raises(Refusal):
        load(content)
    assert row_counts() == before


def test_a_form_that_is_sent_again_during_the_load_gives_one_campaign(game, monkeypatch):
    content, second = game.download(), []
    before_each_step(monkeypatch, lambda number: number == 3 and second.append(load(content, key="twice")))
    assert [load(content, key="twice")] == second
    tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 2


def test_a_step_is_limited_in_rows_and_in_bytes():
    def lengths(size, count):
        records = (file_format.Record("table", number, {}, size) for number in range(count))
        return [len(batch) for batch in loader._batches(records)]

    assert (lengths(100, 450), lengths(200_000, 5)) == ([200, 200, 50], [2, 2, 1])


def test_a_deleted_campaign_vanishes_at_once_and_is_cleared_away_in_steps(lived_in_campaign, monkeypatch):
    monkeypatch.setattr(deletion, "BATCH", 7)
    twin = load(file_of(lived_in_campaign))
    expected = contents(twin.pk)
    Campaign.objects.update(is_sample=True)
    gm = Visitor(account("gm"), lived_in_campaign.pk)
    gm.post("campaign:delete_sample")
    assert gm.get("campaign:home").status_code == 404
    assert list(Campaign.objects.all()) == [twin]

    events = Event.objects.filter(campaign=lived_in_campaign)
    left = [events.count()]
    before_each_step(monkeypatch, lambda _: left.append(events.count()))
    tick(TaskQueue.IMPORTS)
    assert max(earlier - later for earlier, later in pairwise(left)) == 7
    assert contents(twin.pk) == expected

    Visitor(account("host"), twin.pk).post("campaign:delete_sample")
    tick(TaskQueue.IMPORTS)
    assert set(row_counts().values()) == {0}


def test_clearing_away_takes_turns_with_other_work(game, monkeypatch):
    monkeypatch.setattr(deletion, "ROWS_IN_A_TURN", 1)
    doomed = Game("battletech")
    doomed.by_gm(deletion.delete)
    tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 2
    for _ in range(20):
        tick(TaskQueue.IMPORTS)
    assert Campaign.all_objects.count() == 1


def in_another_thread(work):
    """It would time out if this thread held the lock."""
    at_once(work, 1)


def test_play_goes_on_during_a_download_which_is_still_of_one_moment(transactional_db, monkeypatch):
    game, read = Game("battletech"), campaign_tables._records_of

    def play():
        game.by_gm(armies.grant, army=game.ravens, amount=5, reason="Meanwhile")
        game.by_gm(lambda act: act.dice.roll("Meanwhile"))

    def read_then_play(model, which):
        yield from read(model, which)
        in_another_thread(play)

    game.by_gm(lambda act: act.dice.roll("Before"))
    seed = Seed.objects.get(revealed_at=None)
    monkeypatch.setattr(campaign_tables, "_records_of", read_then_play)
    loaded = load(game.download())  # This checks the books, and that the log and the dice have no gaps.
    assert (loaded.roll_count, check_dice(loaded).checked) == (1, 1)
    assert game.campaign.roll_count > 30
    assert not Seed.objects.filter(secret=seed.secret, revealed_at=None).exists()


def test_others_can_write_between_the_steps_of_a_load(transactional_db, monkeypatch):
    game = Game("battletech")
    content = game.download()
    steps = before_each_step(
        monkeypatch, lambda _: in_another_thread(lambda: game.by_gm(lambda act: act.dice.roll("A")))
    )
    load(content)
    assert game.campaign.roll_count == len(steps) > 5


@pytest.mark.once
def test_a_backup_does_not_need_the_write_lock(transactional_db, tmp_path):
    Game("battletech")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as writer:
        writer.execute("BEGIN IMMEDIATE")
        databases.copy_open_sqlite(connection, tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        assert copy.execute("SELECT name FROM campaign_campaign").fetchall() == [("Test season",)]


@pytest.mark.parametrize(
    ("held", "between", "rest"), [(0.04, 0, 0.04), (0.04, 0.03, 0.01), (3, 0, 0.1), (0.04, 1, 0)]
)
def test_the_next_step_waits_until_whoever_was_kept_waiting_has_woken(monkeypatch, held, between, rest):
    now, slept, pace = [100], [], Pace()
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(time, "sleep", slept.append)
    for _ in range(2):
        with pace.step():
            now[0] += held
        now[0] += between
    assert slept == pytest.approx([0, rest])
