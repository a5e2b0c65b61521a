"""W6: who destroyed what."""

from django.db.models import QuerySet

from campaign.models import Battle, Kill


def kills_in(battle: Battle) -> QuerySet[Kill]:
    """Those of the reports that have been filed, side by side, each with its pilot's unit and army."""
    return (
        Kill.objects.filter(fielding__combatant__battle=battle)
        .select_related("pilot", "fielding__unit", "fielding__combatant__army")
        .order_by("fielding__combatant__side", "fielding", "pk")
    )
