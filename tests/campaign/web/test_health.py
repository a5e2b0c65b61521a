import io
from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from campaign import tasks
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import archive, weeks
from campaign.library.services import imports
from campaign.library.services.uploads import Upload, received
from campaign.rules.presets import Preset
from campaign.rules.topics import Topic
from tests.support.campaigns.game import Game
from tests.support.files.designs import sample_mtf
from tests.support.servers.discord import connect, standing_in

MINUTE = timedelta(minutes=1)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(datetime(2031, 3, 3, 12, tzinfo=UTC), tick=False)
    return time_machine


def health():
    return Client().get("/healthz").status_code


def test_it_fails_while_due_work_is_long_overdue(game, clock):
    game.by_gm(weeks.request_advance, from_week=1)
    clock.shift(9 * MINUTE)
    assert health() == 200
    clock.shift(2 * MINUTE)
    answer = Client().get("/healthz")
    assert answer.status_code == 503
    assert answer.text.startswith("Work in the weeks queue is more than 10 minutes overdue.")
    tasks.tick()
    assert health() == 200


def test_an_advance_is_not_left_overdue_because_its_gm_was_demoted_meanwhile(game):
    game.by_gm(weeks.request_advance, from_week=1)
    game.gm.memberships.update(is_gm=False)
    tasks.tick()
    assert game.campaign.week == 2


def test_work_that_waits_in_an_archived_campaign_does_not_count(game, clock):
    game.by_gm(imports.begin, uploads=[Upload("units.zip", "imports/units", 5)])
    clock.shift(60 * MINUTE)
    assert health() == 503
    game.by_gm(archive.archive)
    assert health() == 200


def test_a_long_import_does_not_count(game, clock, monkeypatch, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    seen, commit = [], imports._commit

    def slowly(*arguments):
        clock.shift(4 * MINUTE)
        seen.append(health())
        commit(*arguments)

    with received([("unit.mtf", io.BytesIO(sample_mtf()))] * 5) as uploads:
        game.by_gm(imports.begin, uploads=uploads)
    monkeypatch.setattr(imports, "BATCH", 1)
    monkeypatch.setattr(imports, "_commit", slowly)
    tasks.tick()
    assert seen == [200] * 5


def test_a_backlog_behind_an_absent_discord_counts_only_once_nothing_is_being_tried(game, clock):
    for each in (game, Game(Preset.BATTLETECH)):
        connect(each)
        each.by_gm(lambda act: act.log("The Ravens won.", topic=Topic.BATTLE, subject="Skirmish"))
    clock.shift(20 * MINUTE)
    first, _ = due_work.claim(TaskQueue.NOTICES)
    with standing_in() as discord:
        discord.will_answer(503)
        due_work.carry_out(first)
    assert health() == 200
    clock.shift(11 * MINUTE)
    assert health() == 503
