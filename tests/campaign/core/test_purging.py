from datetime import timedelta

import pytest
import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.armies.services import armies
from campaign.core import purging
from campaign.core.commands import Repeat, run
from campaign.core.task_queues import TaskQueue
from campaign.models import Membership, Receipt
from campaign.tasks import tick

MINUTE = timedelta(minutes=1)


def tick_after(span):
    with time_machine.travel(timezone.now() + span):
        tick(TaskQueue.IMPORTS)


def grant(game, key):
    gift = armies.grant.given(army=game.ravens, amount=5, reason="Luck")
    run(Membership.objects.get(user=game.gm), gift, key=key)


def test_a_key_counts_once_for_thirty_days_and_is_then_forgotten(game):
    before = game.funds()
    grant(game, "once")
    tick_after(timedelta(days=30) - MINUTE)
    with pytest.raises(Repeat):
        grant(game, "once")
    tick_after(timedelta(days=30) + MINUTE)
    grant(game, "once")
    assert game.funds() == before + 10


def test_only_expired_sessions_are_deleted(game):
    game.visitor(game.alice)
    with time_machine.travel(timezone.now() + 2 * MINUTE):
        later = game.visitor(game.bob).client.session.session_key
    tick_after(timedelta(seconds=settings.SESSION_COOKIE_AGE) + MINUTE)
    assert Session.objects.get().pk == later


def test_a_backlog_is_deleted_a_batch_at_a_time(game, monkeypatch):
    monkeypatch.setattr(purging, "MOST_AT_ONCE", 2)
    for key in "abc":
        grant(game, key)
    for left in (1, 0):
        tick_after(timedelta(days=31))
        assert Receipt.objects.count() == left


def test_with_nothing_to_purge_nothing_is_written(game):
    grant(game, "new")
    with CaptureQueriesContext(connection) as queries:
        purging.purge_some()
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}
