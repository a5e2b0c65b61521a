"""Releasing the notices that a clock which ran ahead has left waiting far too long."""

from datetime import datetime

from django.db.models import Q, QuerySet

from campaign.core.boundary import Act
from campaign.core.registry import DeadlineCheck
from campaign.models import DueWork, Notice, Outlet
from campaign.notices.services import outbox
from campaign.rules.notices import LONGEST_PAUSE, SLOWEST_RETRY, NoticeKind


def _distant_outlets(waiting: QuerySet[DueWork], now: datetime) -> QuerySet[DueWork]:
    held_up = Outlet.objects.filter(
        Q(busy_until__gt=now + LONGEST_PAUSE) | Q(retry_at__gt=now + SLOWEST_RETRY)
    )
    return waiting.filter(Q(subject__in=held_up) | Q(subject__in=_written_after(now).values("outlet")))


def _written_after(now: datetime) -> QuerySet[Notice]:
    """Only a warning is meant for later, and it is replaced along with its turn's deadline."""
    return Notice.objects.filter(ready_at__gt=now, is_done=False).exclude(kind=NoticeKind.NEARLY_UP)


def _reschedule_outlet(act: Act, due: DueWork) -> None:
    outlet = act.load(Outlet(pk=due.subject))
    outlet.busy_until = outlet.retry_at = None
    outlet.save(update_fields=["busy_until", "retry_at"])
    _written_after(act.now).filter(outlet=outlet).update(ready_at=act.now, send_by=act.now)
    outbox.schedule(act, outlet)


DEADLINE_CHECK = DeadlineCheck(_distant_outlets, _reschedule_outlet)
