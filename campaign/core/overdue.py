"""Whether the background work is being done."""

from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from campaign.core.registry import due_handlers
from campaign.core.task_queues import TaskQueue
from campaign.models import DueWork

LONG_OVERDUE = timedelta(minutes=10)


def progress_key(queue: TaskQueue) -> str:
    """In the cache: when the queue last got through some work that was late."""
    return f"catching-up:{queue}"


def stalled_queues() -> list[TaskQueue]:
    """Those with work that is long overdue, unless they are getting through a backlog."""
    now = timezone.now()
    overdue = DueWork.objects.filter(due_at__lt=now - LONG_OVERDUE, campaign__is_archived=False)
    behind = {due_handlers[kind].queue for kind in overdue.values_list("kind", flat=True).distinct()}
    return [
        queue
        for queue in sorted(behind)
        if not ((last := cache.get(progress_key(queue))) and abs(now - last) < LONG_OVERDUE)
    ]
