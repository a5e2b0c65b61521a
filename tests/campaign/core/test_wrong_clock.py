"""The server's clock runs a year ahead for a while, and is put right."""

from datetime import UTC, datetime, time, timedelta

import pytest

from campaign import tasks
from campaign.config.beat import Scheduler
from campaign.config.celery import app
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.gm.selectors.weeks import next_advance
from campaign.gm.services import weeks
from campaign.models import DueWork, Event
from campaign.rules.topics import Topic
from tests.support.servers.discord import connect, standing_in

WEDNESDAY = datetime(2027, 1, 6, 12, tzinfo=UTC)
SUNDAY = datetime(2027, 1, 10, 20, tzinfo=UTC)
YEAR = timedelta(days=365)


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(WEDNESDAY, tick=False)
    return time_machine


def test_the_next_advance_is_worked_out_again_once(game, clock):
    game.by_gm(weeks.set_schedule, weekday=6, at=time(20), time_zone="UTC")
    clock.shift(YEAR)
    tasks.tick()
    clock.shift(-YEAR)
    for _ in range(2):
        tasks.tick()
    assert (game.campaign.week, next_advance(game.campaign).at) == (2, SUNDAY)
    assert Event.objects.filter(text__contains="clock was put back").count() == 1


def test_a_lease_taken_by_the_wrong_clock_is_over_and_an_ordinary_one_is_not(game, clock):
    game.by_gm(weeks.request_advance, from_week=1)
    clock.shift(YEAR)
    claimed = due_work.claim(TaskQueue.WEEKS)
    clock.shift(-YEAR)
    assert due_work.claim(TaskQueue.WEEKS) == claimed == [DueWork.objects.get().pk]
    clock.shift(timedelta(seconds=-5))
    DueWork.objects.update(due_at=WEDNESDAY - YEAR)
    assert due_work.claim(TaskQueue.WEEKS) == []


@pytest.mark.parametrize("status", [200, 500], ids=["after one was sent", "after one failed"])
def test_notices_do_not_wait_for_the_year_to_pass(game, clock, status):
    def announce(text):
        game.by_gm(lambda act: act.log(text, topic=Topic.BATTLE, subject="Skirmish"))

    connect(game)
    with standing_in() as discord:
        discord.will_answer(status)
        clock.shift(YEAR)
        announce("The Ravens won.")
        clock.shift(timedelta(seconds=10))
        tasks.tick()
        announce("The Wolves won.")
        clock.shift(-YEAR)
        for _ in range(2):
            tasks.tick()
    assert [" ".join(discord.said).count(name) for name in ("Ravens won", "Wolves won")] == [1, 1]


def test_beat_goes_on_sending_every_lane_its_tick(clock, monkeypatch):
    beat, sent = Scheduler(app), []
    monkeypatch.setattr(beat, "apply_entry", lambda entry, producer: sent.extend(entry.args))
    for span in (YEAR, -YEAR, timedelta(seconds=2)):
        sent.clear()
        clock.shift(span)
        for _ in TaskQueue:
            beat.tick()
    assert sorted(sent) == sorted(TaskQueue)
