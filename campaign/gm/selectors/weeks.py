from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from campaign.core.prepared import prepared
from campaign.models import Campaign, DueWork


@dataclass(frozen=True)
class NextAdvance:
    at: datetime
    is_due: bool
    is_failing: bool


def next_advance(campaign: Campaign) -> NextAdvance | None:
    due = next(iter(_ending_of(campaign, campaign.week)), None)
    return NextAdvance(due.due_at, due.due_at <= timezone.now(), due.failures > 0) if due else None


@prepared
def _ending_of(campaign: Campaign, week: int) -> QuerySet[DueWork]:
    return DueWork.objects.filter(campaign=campaign, kind=Campaign.DUE_KIND, subject=week)


@dataclass(frozen=True)
class ScheduledAdvance:
    at: datetime
    if_replaced: datetime  # When the next one falls, if an advance by button stands in for this one.

    @property
    def can_be_replaced(self) -> bool:
        return self.if_replaced > self.at


def scheduled_advance(campaign: Campaign) -> ScheduledAdvance | None:
    """W1. However often the button is pressed in one week, the schedule skips only its nearest date."""
    schedule, coming = campaign.schedule, next_advance(campaign)
    if schedule is None or coming is None or coming.is_due:
        return None
    return ScheduledAdvance(coming.at, schedule.next_after(schedule.next_after(timezone.now())))
