"""What Celery beat does when there is a broker: with none, threads of the server send the tick."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError, close_old_connections, connection

from campaign.config.celery import app
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.tasks import tick

logger = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
ROUTINE_TICK_SECONDS = 60  # With nothing due, a tick still purges, and checks for a wrong clock.
GRACE_SECONDS = 2


@contextmanager
def running() -> Iterator[None]:
    app.finalize()  # Celery binds tasks at their first use, and two threads doing that at once collide.
    stop, bells = threading.Event(), {queue: threading.Event() for queue in TaskQueue}
    threads = [
        threading.Thread(target=_look_out, args=(bells, stop), name="lookout", daemon=True),
        *(
            threading.Thread(target=_work, args=(queue, bell, stop), name=queue, daemon=True)
            for queue, bell in bells.items()
        ),
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        for event in (stop, *bells.values()):
            event.set()
        for thread in threads:
            thread.join(GRACE_SECONDS)


def _look_out(bells: dict[TaskQueue, threading.Event], stop: threading.Event) -> None:
    """One query finds the queues that have work, so an idle server wakes no other thread."""
    while not stop.wait(LOOK_SECONDS):
        with _carrying_on("The look for due work"):
            for queue in due_work.queues_with_work():
                bells[queue].set()
    connection.close()


def _work(queue: TaskQueue, bell: threading.Event, stop: threading.Event) -> None:
    while not stop.is_set():
        with _carrying_on(f"The {queue} tick"):
            tick(queue)
        bell.wait(ROUTINE_TICK_SECONDS)
        bell.clear()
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
