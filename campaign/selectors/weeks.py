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
    due = DueWork.objects.filter(campaign=campaign, kind=Campaign.DUE_KIND).only("due_at", "failures").first()
    return NextAdvance(due.due_at, due.due_at <= timezone.now(), due.failures > 0) if due else None
