"""What a member of a young campaign might do next. Nobody is waiting for these."""

from collections.abc import Iterator, Sequence

from django.urls import reverse

from campaign.models import Army, Battle, Design, Membership, Unit
from campaign.registry import Waiting


def first_steps(member: Membership, own_armies: Sequence[Army]) -> Iterator[Waiting]:
    campaign = member.campaign
    if campaign.is_archived:
        return

    def step(text: str, action: str, route: str) -> Waiting:
        return Waiting(text, action, reverse(f"campaign:{route}", args=[campaign.pk]), holds_up_others=False)

    on_sale = Design.objects.filter(campaign=campaign, cost__isnull=False).exists()
    if member.is_gm and not Battle.objects.filter(campaign=campaign).exists():
        if Membership.objects.filter(campaign=campaign).count() == 1:
            yield step("Invite your players with a link", "Invite", "people")
        if not on_sale:
            yield step(
                "Stock the library with priced designs, so armies can buy units",
                "Open the library",
                "library",
            )
        if Army.objects.filter(campaign=campaign).count() < 2:
            yield step("Add an army of your own, or the opposition", "Add an army", "found_army")
            yield step(
                "Already playing? Bring your armies in from a spreadsheet", "Bring them in", "bring_in"
            )
        else:
            yield step("Set up the first battle", "Set it up", "plan_battle")
    if not own_armies and not member.is_gm:
        yield step("You have no army yet", "Found one", "found_army")
    if own_armies and on_sale and not Unit.objects.filter(army__in=own_armies).exists():
        yield step("Your roster is empty", "Buy units", "library")
