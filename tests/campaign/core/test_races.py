"""Real threads on a real database."""

import threading
from contextlib import suppress

import pytest

from campaign.core import boundary, due_work, ledger
from campaign.core.audit import check_books
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import weeks
from campaign.models import Campaign, DueWork
from campaign.rules.presets import Preset
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import Game
from tests.support.threads import at_once


@pytest.fixture
def shared_game(transactional_db):
    return Game(Preset.BATTLETECH)


def spend_everything_twice(game):
    """Each spender waits after its check for the other to check too. Under the lock, that wait is in vain."""
    both_checked = threading.Barrier(2, timeout=1)

    def spend(act):
        army = act.load(game.ravens)
        ledger.require_funds(act, army, 20_000_000)
        with suppress(threading.BrokenBarrierError):
            both_checked.wait()
        ledger.post(act, army, -20_000_000, kind=ledger.Kind.SPENDING, memo="Everything")

    def attempt():
        with suppress(Refusal):
            game.by_gm(spend)
            return True

    return at_once(attempt, 2).count(True)


def test_two_spenders_cannot_share_one_treasury(shared_game):
    assert spend_everything_twice(shared_game) == 1
    assert (shared_game.funds(), check_books(shared_game.campaign).problems) == (0, [])


@pytest.mark.postgresql
def test_the_same_race_is_lost_without_the_lock(shared_game, monkeypatch):
    monkeypatch.setattr(boundary, "_lock", lambda pk: Campaign.objects.get(pk=pk))
    assert spend_everything_twice(shared_game) == 2


def test_a_double_click_has_one_effect(shared_game):
    visitors = [shared_game.visitor(shared_game.alice) for _ in range(4)]
    form = {"form_key": "once", "amount": "1m", "reason": "infantry"}
    at_once(lambda: visitors.pop().post("campaign:enter_money", shared_game.ravens, **form), 4)
    assert shared_game.funds() == 19_000_000


def test_w1_racing_ticks_and_tasks_advance_the_week_once(shared_game):
    shared_game.by_gm(weeks.request_advance, from_week=1)
    due = DueWork.objects.get()
    assert sorted(at_once(lambda: due_work.claim(TaskQueue.WEEKS), 4)) == [[], [], [], [due.pk]]
    at_once(lambda: weeks.advance_when_due(due), 4)
    assert shared_game.campaign.week == 2
