"""The game and the contracts that a member's home page shows."""

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from campaign.armies.selectors.armies import played_by
from campaign.core.prepared import prepared
from campaign.models import Battle, Combatant, Contract, Engagement, Membership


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
    return (
        Contract.objects.filter(campaign=member.campaign_id, closed_week=None)
        .annotate(is_theirs=Exists(taken))
        .select_related("site", "campaign")
        .order_by("-is_theirs", "-pk")[:1]
    )
