from collections.abc import Collection

from campaign.models import Campaign, Membership


def versions(campaign_ids: Collection[int]) -> dict[int, int]:
    return dict(Campaign.objects.filter(pk__in=campaign_ids).values_list("pk", "version"))


def campaigns_of(member_ids: Collection[int]) -> dict[int, int]:
    return dict(Membership.objects.filter(pk__in=member_ids).values_list("pk", "campaign_id"))
