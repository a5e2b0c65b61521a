"""Due work: written by requests, claimed by the tick, and carried out once."""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.core.cache import cache
from django.db.models import F, Min, Q, QuerySet
from django.utils import timezone

from campaign.core import overdue
from campaign.core.boundary import Act
from campaign.core.prepared import prepared
from campaign.core.registry import due_handlers, due_kinds
from campaign.core.task_queues import TaskQueue
from campaign.models import DueWork, Membership, User

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=60)
MOST_CLAIMED_AT_ONCE = 500
CLOCKS_MAY_DIFFER_BY = timedelta(minutes=1)  # Between two processes, without either being wrong.


def schedule(act: Act, kind: str, subject: int, *, at: datetime, requested_by: User | None = None) -> None:
    """One statement, whether or not that work was already scheduled."""
    DueWork.objects.bulk_create(
        [DueWork(campaign=act.campaign, kind=kind, subject=subject, due_at=at, requested_by=requested_by)],
        update_conflicts=True,
        unique_fields=["campaign", "kind", "subject"],
        update_fields=["due_at", "requested_by", "leased_until"],
    )


def unschedule(act: Act, kind: str, subject: int | None = None) -> None:
    """With no subject, all of that kind."""
    due = DueWork.objects.filter(campaign=act.campaign, kind=kind)
    (due if subject is None else due.filter(subject=subject)).delete()


def claim(queue: TaskQueue) -> list[int]:
    """Lease what is due. If its task is lost, the lease runs out and a later tick claims it again."""
    now = timezone.now()
    leased_by_a_wrong_clock = Q(leased_until__gt=now + LEASE + CLOCKS_MAY_DIFFER_BY)
    free = DueWork.objects.filter(
        Q(leased_until=None) | Q(leased_until__lte=now) | leased_by_a_wrong_clock,
        kind__in=due_kinds(queue),
        due_at__lte=now,
    )
    in_play = free.filter(campaign__is_archived=False)
    candidates = list(in_play.order_by("due_at").values_list("pk", flat=True)[:MOST_CLAIMED_AT_ONCE])
    # Each update repeats the test, so of two ticks that saw the same row only one gets it.
    return [pk for pk in candidates if free.filter(pk=pk).update(leased_until=now + LEASE)]


def queues_with_work() -> set[TaskQueue]:
    """Those with work that is due, whether or not it is leased."""
    kinds = {kind for kind, due_at in _earliest_of_each_kind() if due_at <= timezone.now()}
    return {handler.queue for kind, handler in due_handlers.items() if kind in kinds}


@prepared
def _earliest_of_each_kind() -> QuerySet[DueWork, tuple[str, datetime]]:
    return (
        DueWork.objects.filter(campaign__is_archived=False)
        .values_list("kind")
        .annotate(Min("due_at"))
        .order_by()
    )


def release(due_ids: Sequence[int]) -> None:
    """Give back what was claimed but never sent."""
    DueWork.objects.filter(pk__in=due_ids).update(leased_until=None)


def carry_out(due_id: int) -> None:
    due = (
        DueWork.objects.select_related("requested_by").filter(pk=due_id, campaign__is_archived=False).first()
    )
    if due is None:
        return
    gms = Membership.objects.filter(campaign=due.campaign_id, is_gm=True)
    if due.requested_by and not gms.filter(user=due.requested_by).exists():
        due.requested_by = None  # They were a GM when they asked. In their name it would be refused for ever.
    try:
        handler = due_handlers[due.kind]
        handler.run(due)
    except Exception:
        # One campaign's fault must not stop the rest. The row stays, and is retried when its lease ends.
        logger.exception("Could not carry out %s for campaign %s.", due, due.campaign_id)
        DueWork.objects.filter(pk=due_id).update(failures=F("failures") + 1)
    else:
        if (now := timezone.now()) - due.due_at > LEASE:  # Work that is on time need not pay for this write.
            cache.set(overdue.progress_key(handler.queue), now, overdue.LONG_OVERDUE.total_seconds())


def take_turns(act: Act, due: DueWork) -> bool:
    """For long work, after each step. False if it has gone to the back, behind another campaign's."""
    waiting = DueWork.objects.filter(kind=due.kind, due_at__lte=act.now, campaign__is_archived=False)
    may_go_on = not waiting.exclude(campaign=act.campaign).filter(failures=0).exists()
    lease = act.now + LEASE if may_go_on else None
    DueWork.objects.filter(pk=due.pk).update(due_at=act.now, leased_until=lease, failures=0)
    return may_go_on


def renew_lease(act: Act, due: DueWork) -> None:
    """For long work, after each step."""
    DueWork.objects.filter(pk=due.pk).update(due_at=act.now, leased_until=act.now + LEASE)


def mark_done(act: Act, due: DueWork) -> bool:
    """Remove the row with the work it stands for. False if it was done, or put off, in the meantime."""
    removed, _ = DueWork.objects.filter(pk=due.pk, due_at__lte=act.now).delete()
    return bool(removed)
