"""Noting what an employer owes a share of (W4). Closing the contract pays it."""

from campaign.core.boundary import Act
from campaign.models import Engagement, Expense, LedgerEntry, Trip


def share_of(
    act: Act, engagement: Engagement, label: str, *, cost: int, percent: int, payment: LedgerEntry | None
) -> Expense:
    return Expense(
        campaign=act.campaign,
        engagement=engagement,
        label=f"{label}, week {act.campaign.week}",
        cost=cost,
        percent=percent,
        payment=payment,
    )


def note(*expenses: Expense) -> None:
    Expense.objects.bulk_create(each for each in expenses if each.cost and each.percent)


def note_freight(act: Act, trip: Trip) -> None:
    """Once it has left, and so cannot be refunded. Of two employers, only the more generous pays."""
    held = Engagement.objects.filter(
        army=trip.army_id,
        contract__closed_week=None,
        contract__site__in=(trip.origin_id, trip.destination_id),
    )
    if best := held.select_related("contract").order_by("-contract__freight_percent", "pk").first():
        label, percent = f"Freight from {trip.origin} to {trip.destination}", best.contract.freight_percent
        note(share_of(act, best, label, cost=trip.freight, percent=percent, payment=trip.payment))
