from collections.abc import Collection

from campaign.models import Campaign


def versions(campaign_ids: Collection[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "version"))
