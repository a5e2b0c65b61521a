"""The threads that send the tick when there is no broker."""

import time
from collections import Counter

import pytest

from campaign.config.operating import scheduler
from campaign.core.task_queues import TaskQueue
from campaign.gm.services import weeks
from campaign.tasks import tick
from tests.support.servers.processes import eventually


@pytest.mark.django_db(transaction=True)
def test_after_its_first_tick_a_queue_rests_until_it_has_work(game, monkeypatch):
    ticks = Counter()

    def counted_tick(queue):
        tick(queue)
        ticks[queue] += 1

    monkeypatch.setattr(scheduler, "tick", counted_tick)
    monkeypatch.setattr(scheduler, "LOOK_SECONDS", 0.02)
    monkeypatch.setattr(scheduler, "ROUTINE_TICK_SECONDS", 3600)
    with scheduler.running():
        eventually(lambda: len(ticks) == len(TaskQueue))
        time.sleep(0.2)
        assert set(ticks.values()) == {1}
        game.by_gm(weeks.request_advance, from_week=1)
        eventually(lambda: game.campaign.week == 2)
    assert [queue for queue in TaskQueue if ticks[queue] > 1] == [TaskQueue.WEEKS]
