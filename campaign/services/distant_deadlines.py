"""Working a deadline out again when it is further off than its own period.

That happens when the server's clock runs ahead for a while and is then put right.
"""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.lanes import Lane
from campaign.models import DueWork, Notice, Outlet
from campaign.registry import DeadlineCheck, due_handlers
from campaign.rules.notices import LONGEST_PAUSE, SLOWEST_RETRY, Kind
from campaign.services import scheduling, weeks
from campaign.services.boundary import Act, acting
from campaign.services.notices import outbox

# An advance by button can stand in for the next scheduled one, and daylight saving can add an hour.
LONGEST_WAIT_FOR_AN_ADVANCE = timedelta(weeks=2, hours=1)


def reset(lane: Lane) -> None:
    """Every tick calls this. When the clock has kept good time, it is one query for each kind of work."""
    for kind, handler in due_handlers().items():
        if handler.lane is lane:
            _reset_kind(kind, handler.deadlines)


def _reset_kind(kind: str, check: DeadlineCheck) -> None:
    def distant() -> QuerySet[DueWork]:
        now = timezone.now() + scheduling.CLOCKS_MAY_DIFFER_BY
        waiting = DueWork.objects.filter(kind=kind, due_at__gt=now, campaign__is_archived=False)
        return check.find_distant(waiting, now)

    for due in distant():
        with acting(due.campaign_id) as act:
            if distant().filter(pk=due.pk).exists():  # Another tick may have had the lock first.
                check.reschedule(act, due)


def at_most(period: timedelta) -> DeadlineCheck:
    """For work that is always due this long after it is scheduled."""
    return DeadlineCheck(
        lambda waiting, now: waiting.filter(due_at__gt=now + period),
        lambda act, due: scheduling.schedule(
            act, due.kind, due.subject, at=act.now + period, requested_by=due.requested_by
        ),
    )


def _reschedule_advance(act: Act, due: DueWork) -> None:
    weeks.reset_schedule(act)
    act.log("The server’s clock was put back, so the time of the next advance was worked out again.")


def _distant_outlets(waiting: QuerySet[DueWork], now: datetime) -> QuerySet[DueWork]:
    held_up = Outlet.objects.filter(
        Q(busy_until__gt=now + LONGEST_PAUSE) | Q(retry_at__gt=now + SLOWEST_RETRY)
    )
    return waiting.filter(Q(subject__in=held_up) | Q(subject__in=_written_after(now).values("outlet")))


def _written_after(now: datetime) -> QuerySet[Notice]:
    """Only a warning is meant for later, and it is replaced along with its turn's deadline."""
    return Notice.objects.filter(ready_at__gt=now, is_done=False).exclude(kind=Kind.NEARLY_UP)


def _reschedule_outlet(act: Act, due: DueWork) -> None:
    outlet = act.load(Outlet(pk=due.subject))
    outlet.busy_until = outlet.retry_at = None
    outlet.save(update_fields=["busy_until", "retry_at"])
    _written_after(act.now).filter(outlet=outlet).update(ready_at=act.now, send_by=act.now)
    outbox.schedule(act, outlet)


OF_THE_ADVANCE = DeadlineCheck(at_most(LONGEST_WAIT_FOR_AN_ADVANCE).find_distant, _reschedule_advance)
OF_NOTICES = DeadlineCheck(_distant_outlets, _reschedule_outlet)
