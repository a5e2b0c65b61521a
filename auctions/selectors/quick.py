"""Quick auctions."""

from collections.abc import Iterable

from django.db.models import QuerySet

from auctions.models import ProposedCost, QuickAuction
from campaign.models import Campaign


def in_campaigns(campaign_ids: Iterable[int]) -> QuerySet[QuickAuction]:
    rows = QuickAuction.objects.filter(campaign__in=campaign_ids)
    return rows.select_related("campaign", "auction", "host__player", "rival__player").order_by("-pk")


def of(campaign: Campaign) -> QuickAuction | None:
    return in_campaigns([campaign.pk]).first() if campaign.is_quick else None


def proposals(campaign: Campaign) -> dict[int, ProposedCost]:
    """By the design's id."""
    return {row.design_id: row for row in ProposedCost.objects.filter(campaign=campaign)}
