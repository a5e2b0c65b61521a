import logging

from django.db import InterfaceError, OperationalError

from campaign.config.celery import app
from campaign.core import distant_deadlines, due_work
from campaign.core.task_queues import Lane

logger = logging.getLogger(__name__)


@app.task(name="campaign.tick")
def tick(lane: str | None = None) -> None:
    """Send one task for each piece of due work, in one lane or in all."""
    try:
        for each in [Lane(lane)] if lane else Lane:
            _send_due_work(each)
            distant_deadlines.reset(each)
    except (OperationalError, InterfaceError) as problem:
        logger.warning("The tick could not reach the database; the next will try again. %s", problem)


def _send_due_work(lane: Lane) -> None:
    claimed = due_work.claim(lane)
    for position, due_id in enumerate(claimed):
        try:
            carry_out.apply_async((due_id,), queue=lane.value)
        except Exception:
            due_work.release(claimed[position:])  # The broker is away. They need not wait out a lease too.
            raise


@app.task(name="campaign.carry_out")
def carry_out(due_id: int) -> None:
    due_work.carry_out(due_id)
