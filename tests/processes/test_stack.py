"""The commands of docker-compose.yml at work, and what happens when each of them fails."""

import json
import threading
from contextlib import contextmanager
from uuid import uuid4

import pytest
import redis

from campaign.core.task_queues import TaskQueue
from tests.support.pages.visitor import words
from tests.support.servers import scenes
from tests.support.servers.club import Club, playing
from tests.support.servers.installation import fetch, versions_in
from tests.support.servers.processes import eventually

CARRY_OUT = "campaign.carry_out"


@pytest.fixture(scope="module")
def call(stack):
    with stack.stormcrow.console() as console:
        yield console


@pytest.fixture
def new_club(stack, call):
    """Whatever befalls the server, each club must end with just what it was promised, and a clean audit."""
    clubs = []

    def gather():
        clubs.append(Club(stack.site, call))
        return clubs[-1]

    yield gather
    for club in clubs:
        club.assert_caught_up()
    stack.stormcrow.assert_audit_is_clean()


def use_every_lane(club):
    club.let_the_turn_run_out()
    club.advance()
    club.upload()


def assert_all_are_working(stack):
    """Each of Celery's processes is still the same one, and shows a new pulse."""
    celery = [each for name in ("beat", *TaskQueue) for each in stack.containers[name]]
    for container in celery:
        container.pulse.unlink()
    for container in celery:
        container.wait_until_ready()


def test_a_club_plays_and_a_bid_reaches_every_stream(stack, call, new_club):
    club = new_club()
    path = call(scenes.gms_stream, club.scene.pk)
    streams = [fetch(stack.site + path) for _ in range(12)]  # Enough to land on both web processes.
    versions = [versions_in(map(bytes.decode, stream)) for stream in streams]
    before = max(map(next, versions))
    club.bid()
    for stream, announced in zip(streams, versions, strict=True):
        with stream:
            assert any(version > before for version in announced)
    club.repair()
    club.advance()
    club.upload()


def test_w1_a_worker_killed_in_mid_advance_leaves_no_trace_and_the_week_advances_once(stack, call, new_club):
    club = new_club()
    with stack.connect() as holder, stack.connect(autocommit=True) as watcher:
        # The advance gets as far as paying the second army, and waits there.
        holder.execute(
            "SELECT 1 FROM campaign_army WHERE campaign_id = %s AND name = 'Wolves' FOR NO KEY UPDATE",
            [club.scene.pk],
        )
        club.advance()
        waiting = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%_army%'"
        eventually(lambda: watcher.execute(waiting).fetchone())
        for worker in stack.containers[TaskQueue.WEEKS]:
            worker.kill()
    assert club.standing == scenes.Standing()
    for worker in stack.containers[TaskQueue.WEEKS]:
        worker.start()
    assert call(scenes.end_leases) == 1
    for worker in stack.containers[TaskQueue.WEEKS]:
        worker.wait_until_ready()


@contextmanager
def every_message_doubled(port):
    """Yields the queue and task of each message that has been sent again so far."""
    broker, doubled, seen, stop = redis.Redis(port=port), [], set(), threading.Event()

    def echo(monitor):
        while not stop.is_set():
            command, *arguments = monitor.next_command()["command"].split(" ", 2)
            if command != "LPUSH" or (message := json.loads(arguments[1]))["headers"]["id"] in seen:
                continue
            seen.add(message["headers"]["id"])
            message["properties"]["delivery_tag"] = str(uuid4())
            broker.lpush(arguments[0], json.dumps(message))
            doubled.append((arguments[0], message["headers"]["task"]))

    with broker, broker.monitor() as monitor:
        thread = threading.Thread(target=echo, args=[monitor])
        thread.start()
        try:
            yield doubled
        finally:
            stop.set()
            thread.join()


def test_every_task_delivered_twice_has_one_effect(stack, new_club):
    clubs = [new_club() for _ in range(3)]
    with every_message_doubled(stack.redis_port) as doubled:
        for club in clubs:
            use_every_lane(club)
        queues = (TaskQueue.TURNS, TaskQueue.WEEKS, TaskQueue.IMPORTS)
        eventually(lambda: all(doubled.count((queue, CARRY_OUT)) >= len(clubs) for queue in queues))
    assert_all_are_working(stack)


def test_two_beats_do_nothing_twice(stack, new_club):
    second = stack.add("beat")
    clubs = [new_club() for _ in range(3)]
    second.wait_until_ready()
    for club in clubs:
        use_every_lane(club)
    for club in clubs:
        club.assert_caught_up()
    assert_all_are_working(stack)
    stack.containers["beat"].pop().kill()


def test_without_redis_bids_and_repairs_work_and_due_work_waits_for_its_return(stack, new_club):
    club, (broker,) = new_club(), stack.containers["redis"]
    broker.kill()
    club.bid()
    club.bid()
    club.repair()
    assert club.standing == club.acknowledged
    use_every_lane(club)
    waiting = club.standing
    assert (waiting.timeouts, waiting.week, waiting.imports) == (0, 1, 0)
    broker.start()
    club.assert_caught_up()
    assert_all_are_working(stack)


def test_postgresql_crashing_under_load_loses_and_doubles_nothing(stack, call, new_club):
    clubs = [new_club() for _ in range(2)]
    with playing(*clubs):
        for club in clubs:
            club.play_on()
        for club in clubs:
            club.advance()
        stack.postgres.crash()
        try:
            page, health = (clubs[0].gm.client.get(url) for url in (clubs[0].urls["room"], "/healthz"))
        finally:
            stack.postgres.start()
        assert (page.status_code, health.status_code) == (503, 503)
        assert "cannot reach its database" in words(page)
        for club in clubs:
            club.play_on()
    call(scenes.end_leases)
    clubs[0].upload()
    clubs[0].let_the_turn_run_out()
    assert_all_are_working(stack)
