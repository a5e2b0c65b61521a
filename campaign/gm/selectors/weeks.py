from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from campaign.models import Campaign, DueWork


@dataclass(frozen=True)
class NextAdvance:
    at: datetime
    is_due: bool
    is_failing: bool


def next_advance(campaign: Campaign) -> NextAdvance | None:
    ending = DueWork.objects.filter(campaign=campaign, kind=Campaign.DUE_KIND, subject=campaign.week)
    due = ending.only("due_at", "failures").first()
    return NextAdvance(due.due_at, due.due_at <= timezone.now(), due.failures > 0) if due else None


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
