import logging

from django.db import InterfaceError, OperationalError

from campaign.config.celery import app
from campaign.core import distant_deadlines, due_work, purging
from campaign.core.task_queues import TaskQueue
from campaign.library.services.refresh import steps as refresh

logger = logging.getLogger(__name__)


@app.task(name="campaign.tick")
def tick(queue: str | None = None) -> None:
    """Send one task for each piece of due work, in one queue or in all."""
    try:
        for each in [TaskQueue(queue)] if queue else TaskQueue:
            if each is TaskQueue.IMPORTS:
                refresh.schedule_outdated()
                purging.purge_some()
            _send_due_work(each)
            distant_deadlines.reset(each)
    except (OperationalError, InterfaceError) as problem:
        logger.warning("The tick could not reach the database; the next will try again. %s", problem)


def _send_due_work(queue: TaskQueue) -> None:
    claimed = due_work.claim(queue)
    for position, due_id in enumerate(claimed):
        try:
            carry_out.apply_async((due_id,), queue=queue.value)
        except Exception:
            due_work.release(claimed[position:])  # The broker is away. They need not wait out a lease too.
            raise


@app.task(name="campaign.carry_out")
def carry_out(due_id: int) -> None:
    due_work.carry_out(due_id)
