from datetime import UTC, datetime, time, timedelta

import pytest
import time_machine
from django.utils import timezone

from campaign import tasks
from campaign.armies.services import armies
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.gm.selectors.weeks import next_advance
from campaign.gm.services import weeks
from campaign.models import DueWork, Event, Pilot
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import Game, fresh
from tests.support.pages.visitor import words

WEDNESDAY = datetime(2027, 1, 6, 12, tzinfo=UTC)
SUNDAY = datetime(2027, 1, 10, 20, tzinfo=UTC)


def every_sunday(game):
    with time_machine.travel(WEDNESDAY):
        game.by_gm(weeks.set_schedule, weekday=6, at=time(20), time_zone="UTC")


def tick_at(moment):
    with time_machine.travel(moment):
        tasks.tick()


def test_w1_the_button_writes_due_work_and_the_tick_advances_the_week(game):
    game.by_gm(weeks.request_advance, from_week=1)
    assert game.campaign.week == 1
    tasks.tick()
    assert game.campaign.week == 2
    assert Event.objects.first().actor == game.gm


def test_w1_two_gms_pressing_the_button_advance_one_week(game):
    game.by_gm(weeks.request_advance, from_week=1)
    game.by_gm(weeks.request_advance, from_week=1)
    tasks.tick()
    with pytest.raises(Refusal, match="Week 1 has already ended"):
        game.by_gm(weeks.request_advance, from_week=1)
    tasks.tick()
    assert game.campaign.week == 2


def test_w1_a_player_cannot_advance_the_week(game):
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, weeks.request_advance, from_week=1)


def test_w1_the_schedule_advances_the_week_at_its_time(game):
    every_sunday(game)
    tick_at(SUNDAY - timedelta(seconds=5))
    assert game.campaign.week == 1
    tick_at(SUNDAY)
    assert (game.campaign.week, next_advance(game.campaign).at) == (2, SUNDAY + timedelta(weeks=1))


def test_w1_after_downtime_one_week_advances(game):
    every_sunday(game)
    for _ in range(3):
        tick_at(SUNDAY + timedelta(weeks=5, days=1))
    assert game.campaign.week == 2


def test_w1_a_cleared_schedule_advances_nothing(game):
    every_sunday(game)
    with time_machine.travel(WEDNESDAY):
        game.by_gm(weeks.set_schedule, weekday=None, at=time(20), time_zone="UTC")
    tick_at(SUNDAY)
    assert (game.campaign.week, next_advance(game.campaign)) == (1, None)


def test_a_lost_task_is_claimed_again_when_its_lease_ends(game):
    game.by_gm(weeks.request_advance, from_week=1)
    assert len(due_work.claim(TaskQueue.WEEKS)) == 1
    tasks.tick()
    assert game.campaign.week == 1
    tick_at(timezone.now() + due_work.LEASE)
    assert game.campaign.week == 2


def test_w1_a_failed_advance_changes_nothing_and_stops_no_other_campaign(game, monkeypatch):
    other = Game(Preset.BATTLETECH)
    game.by_gm(armies.edit, army=game.ravens, weekly_grant=5)
    for each in (game, other):
        each.by_gm(weeks.request_advance, from_week=1)
    monkeypatch.setattr(weeks, "_schedule_next", lambda act: 1 / (act.campaign.pk - game.pk))
    tasks.tick()
    assert (game.campaign.week, game.funds(), other.campaign.week) == (1, 20_000_000, 2)
    assert DueWork.objects.get().failures == 1
    assert "could not be advanced" in game.visitor(game.gm).read("campaign:dashboard")


def test_w3_weekly_grants_are_paid_at_each_advance(game):
    game.by_gm(armies.edit, army=game.ravens, weekly_grant=50_000)
    game.advance(2)
    assert (game.funds(game.ravens), game.funds(game.wolves)) == (20_100_000, 20_000_000)


def test_w6_one_wound_heals_each_week_but_not_the_sixth(game):
    hurt, dead = game.unit().pilot, game.unit().pilot
    Pilot.objects.filter(pk=hurt.pk).update(wounds=3)
    Pilot.objects.filter(pk=dead.pk).update(wounds=6)
    game.advance()
    assert (fresh(hurt).wounds, fresh(dead).wounds) == (2, 6)


def test_w1_an_unreported_battle_carries_over(game):
    unit = game.unit(site=game.ridge)
    battle = game.battle(unit)
    game.advance()
    assert (fresh(battle).status, fresh(battle).week, fresh(unit).job) == ("under way", 1, "fielded")


def press_the_button(game, moment, **ticks):
    """Returns what the preview said."""
    with time_machine.travel(moment):
        gm = game.visitor(game.gm)
        preview = gm.get("campaign:advance")
        gm.post("campaign:advance", week=game.campaign.week, **ticks)
        tasks.tick()
    return preview


def test_w1_the_button_stands_in_for_the_next_scheduled_advance(game):
    every_sunday(game)
    preview = press_the_button(game, SUNDAY - timedelta(minutes=1), replaces_scheduled="on")
    tick_at(SUNDAY)
    assert (game.campaign.week, next_advance(game.campaign).at) == (2, SUNDAY + timedelta(weeks=1))
    assert 'name="replaces_scheduled" checked' in preview.text
    assert "advance on Sun 10 Jan, 20:00 UTC Week 3 then begins Sun 17 Jan" in words(preview)


def test_w1_the_gm_can_have_the_scheduled_advance_as_well(game):
    every_sunday(game)
    press_the_button(game, SUNDAY - timedelta(minutes=1))
    tick_at(SUNDAY)
    assert (game.campaign.week, next_advance(game.campaign).at) == (3, SUNDAY + timedelta(weeks=1))


def test_w1_a_second_press_neither_skips_another_date_nor_brings_the_first_back(game):
    every_sunday(game)
    press_the_button(game, WEDNESDAY, replaces_scheduled="on")
    preview = press_the_button(game, WEDNESDAY + timedelta(hours=1))
    assert "already been skipped, so week 4 begins Sun 17 Jan" in words(preview)
    assert (game.campaign.week, next_advance(game.campaign).at) == (3, SUNDAY + timedelta(weeks=1))


def test_w1_saving_the_same_schedule_does_not_bring_back_the_advance_that_the_button_replaced(game):
    every_sunday(game)
    press_the_button(game, WEDNESDAY, replaces_scheduled="on")
    every_sunday(game)
    assert next_advance(game.campaign).at == SUNDAY + timedelta(weeks=1)


def test_w1_clearing_the_schedule_while_the_week_is_advancing_leaves_nothing_scheduled(game):
    every_sunday(game)
    with time_machine.travel(WEDNESDAY, tick=False):
        game.by_gm(weeks.request_advance, from_week=1)
        game.by_gm(weeks.set_schedule, weekday=None, at=time(20), time_zone="UTC")
        tasks.tick()
    assert (game.campaign.week, DueWork.objects.count()) == (2, 0)
