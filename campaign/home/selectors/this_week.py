"""The game and the contracts that a member's home page shows."""

from collections.abc import Iterable, Iterator
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.urls import reverse

from campaign.armies.selectors.armies import played_by
from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.models import Battle, Combatant, Contract, ContractGame, Engagement, Membership, Unit
from campaign.rules.jobs import Job


@prepared
def next_game(member: Membership) -> QuerySet[Battle]:
    """At most one. A battle that they fight in comes first, and then the one that starts soonest."""
    theirs = Q(army__in=played_by(member)) | Q(lent_to=member.pk)
    unfought = Battle.objects.filter(
        campaign=member.campaign_id, status__in=[Battle.Status.PLANNED, Battle.Status.UNDER_WAY]
    )
    return (
        unfought.annotate(is_theirs=Exists(Combatant.objects.filter(theirs, battle=OuterRef("pk"))))
        .select_related("site")
        .order_by("-is_theirs", F("starts_at").asc(nulls_last=True), "pk")[:1]
    )


@prepared
def contract(member: Membership) -> QuerySet[Contract]:
    """At most one: an open contract that they have taken, or else the newest on offer."""
    taken = Engagement.objects.filter(army__in=played_by(member), contract=OuterRef("pk"))
    unsent = _units_to_send(member)
    return (
        Contract.objects.filter(campaign=member.campaign_id, closed_week=None)
        .annotate(is_theirs=Exists(taken))
        .annotate(
            ship_army=Subquery(unsent.values("army")[:1]), ship_from=Subquery(unsent.values("site")[:1])
        )
        .select_related("site", "campaign")
        .order_by("-is_theirs", "-pk")[:1]
    )


def _units_to_send(member: Membership) -> QuerySet[Unit]:
    """The free units of an army that has taken the outer contract, and has neither travelled nor fought."""
    army, site = OuterRef("army"), OuterRef(OuterRef("site"))
    sent = Unit.objects.filter(Q(site=site) | Q(trip__destination=site), army=army)
    fought = ContractGame.objects.filter(engagement__contract=OuterRef(OuterRef("pk")), engagement__army=army)
    return Unit.objects.filter(
        ~Exists(sent),
        ~Exists(fought),
        army__in=played_by(member),
        army__engagements__contract=OuterRef("pk"),
        job=Job.NONE,
        site__isnull=False,
    ).order_by("pk")


def shipping_steps(member: Membership, contracts: Iterable[Any]) -> Iterator[Waiting]:
    """For the rows that `contract` gave."""
    for each in contracts:
        if each.ship_from and not member.campaign.is_archived:
            ids = [member.campaign_id, each.ship_army, each.ship_from]
            url = reverse("campaign:ship", args=ids, query={"to": each.site_id})
            text = f"Ship units to {each.site} for the contract {each}"
            yield Waiting(text, "Ship units", url, holds_up_others=False)
