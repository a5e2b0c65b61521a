"""What Celery beat does when there is a broker: with none, threads of the server send the tick."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, close_old_connections, connection

from campaign.config.celery import app
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.tasks import tick

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
ROUTINE_TICK_SECONDS = 20  # With nothing due, a tick still purges, and checks for a wrong clock.
GRACE_SECONDS = 2


class _Lookout:
    """One query tells every thread whether its queue has work, which is what keeps an idle server idle."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._looked_at = -LOOK_SECONDS
        self._queues: set[TaskQueue] = set()

    def sees_work(self, queue: TaskQueue) -> bool:
        with self._lock:
            if (now := time.monotonic()) // LOOK_SECONDS != self._looked_at // LOOK_SECONDS:
                self._looked_at, self._queues = now, set()
                with _carrying_on("The look for due work"):
                    self._queues = due_work.queues_with_work()
            return queue in self._queues


@contextmanager
def running() -> Iterator[None]:
    app.finalize()  # Celery binds tasks at their first use, and two threads doing that at once collide.
    lookout, stop = _Lookout(), threading.Event()
    threads = [
        threading.Thread(target=_work, args=(queue, lookout, stop), name=queue, daemon=True)
        for queue in TaskQueue
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(GRACE_SECONDS)


def _work(queue: TaskQueue, lookout: _Lookout, stop: threading.Event) -> None:
    next_routine_tick = 0.0
    while not stop.wait(LOOK_SECONDS - time.monotonic() % LOOK_SECONDS):  # All threads wake together.
        if time.monotonic() >= next_routine_tick or lookout.sees_work(queue):
            next_routine_tick = time.monotonic() + ROUTINE_TICK_SECONDS
            with _carrying_on(f"The {queue} tick"):
                tick(queue)
    connection.close()


@contextmanager
def _carrying_on(what: str) -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError) as problem:
        logger.warning("%s could not reach the database; the next will try again. %s", what, problem)
    except Exception:
        logger.exception("%s failed; the next will try again.", what)
    finally:
        close_old_connections()  # As Django does between requests, so that a broken one is replaced.
