"""W6: a pilot's games and kills."""

from typing import Any

from django.db.models import Count, F, Q, QuerySet

from campaign.models import Fielding, Pilot


def with_tallies(pilots: QuerySet[Pilot]) -> QuerySet[Any]:
    """Each with its `game_count` and `kill_count`, which include those from before the campaign."""
    games = Count("fieldings", filter=Q(fieldings__combatant__has_reported=True), distinct=True)
    tallied: QuerySet[Any] = pilots.annotate(
        game_count=F("earlier_games") + games, kill_count=F("earlier_kills") + Count("kills", distinct=True)
    )
    return tallied.order_by("name", "pk")


def games_of(pilot: Pilot) -> QuerySet[Fielding]:
    """Latest first. A game counts while its report is filed."""
    return (
        pilot.fieldings.filter(combatant__has_reported=True)
        .select_related("combatant__battle", "unit")
        .prefetch_related("kills")
        .order_by("-combatant__battle__week", "-pk")
    )
