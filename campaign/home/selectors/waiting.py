"""What the campaign is waiting for, and from whom."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Exists, Q, QuerySet
from django.urls import reverse

from campaign.core import registry
from campaign.core.per_version import per_version
from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.models import Army, Battle, Campaign, Combatant, Membership


@per_version  # After each change, every open page asks for this.
def everything(campaign: Campaign, *, with_chores: bool = True) -> Sequence[Waiting]:
    if campaign.is_archived:
        return []
    items = registry.waiting.all(campaign) + (registry.chores.all(campaign) if with_chores else [])
    # A turn at an auction comes before picking units for the battle that it supplies.
    return sorted(items, key=lambda item: (not item.holds_up_others, not item.turn))


def runs(member: Membership, army: Army | None) -> bool:
    """A GM is waited on for rulings and for the armies that have no player."""
    if army is None or army.player_id is None:
        return member.is_gm
    return member.plays(army)


def is_for(member: Membership, item: Waiting) -> bool:
    return member.user_id == item.borrower_id or runs(member, item.army)


def holds_up(member: Membership, item: Waiting) -> bool:
    """Whether this member is kept waiting by someone else, whom they may know of."""
    return item.holds_up_others and not is_for(member, item) and (item.army is None or member.sees(item.army))


def on(member: Membership) -> list[Waiting]:
    return [item for item in everything(member.campaign) if is_for(member, item)]


@prepared
def _sides_of_unsettled_battles(campaign: Campaign, last_week: int) -> QuerySet[Combatant]:
    live = Q(battle__status__in=[Battle.Status.PLANNED, Battle.Status.UNDER_WAY])
    unclosed = Q(battle__status=Battle.Status.OVER, battle__is_closed=False)
    # A battle that closed by itself has not asked who won. Only a GM who keeps score is reminded.
    keeps_score = Exists(Battle.objects.filter(campaign=campaign, decided_week__isnull=False))
    undecided = Q(keeps_score, battle__is_closed=True, battle__decided_week=None, battle__week__gte=last_week)
    combatants = Combatant.objects.filter(live | unclosed | undecided, campaign=campaign)
    return combatants.select_related("army__player", "battle", "lent_to").order_by("battle_id", "pk")


def for_battles(campaign: Campaign) -> Iterator[Waiting]:
    by_battle = defaultdict(list)
    for combatant in _sides_of_unsettled_battles(campaign, campaign.week - 1):
        by_battle[combatant.battle].append(combatant)
    for battle, sides in by_battle.items():
        for side in sides:
            if battle.is_planned and not side.has_picked:
                url = reverse("campaign:pick", args=[campaign.pk, side.pk])
                yield Waiting(f"Pick units for {battle}", "Pick units", url, side.army)
            elif battle.is_under_way and not side.has_reported:
                url = reverse("campaign:report", args=[campaign.pk, side.pk])
                if side.awaits_confirmation:
                    yield Waiting(f"Confirm the report of {side.army} on {battle}", "Read the report", url)
                else:
                    yield Waiting(
                        f"Report the damage from {battle}",
                        "Report",
                        url,
                        side.army,
                        borrower_id=side.lent_to.user_id if side.lent_to else None,
                    )
        yield from _for_the_gm(battle, sides)


def _for_the_gm(battle: Battle, sides: Sequence[Combatant]) -> Iterator[Waiting]:
    if battle.is_under_way and all(side.has_reported for side in sides):
        yield Waiting(f"End {battle} once you have played it", "Open the battle", battle.get_absolute_url())
    if battle.is_planned and all(side.has_picked for side in sides):
        yield Waiting(
            f"Everyone has picked units for {battle}", "Start the battle", battle.get_absolute_url()
        )
    if battle.awaits_closing:
        url = reverse("campaign:close_battle", args=[battle.campaign_id, battle.pk])
        yield Waiting(f"Decide who gets the salvage from {battle}", "Close the battle", url)
    if battle.is_closed:
        url = reverse("campaign:give_result", args=[battle.campaign_id, battle.pk])
        yield Waiting(f"{battle} has no result yet", "Say who won", url, holds_up_others=False)
