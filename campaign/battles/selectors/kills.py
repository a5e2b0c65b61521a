"""W6: who destroyed what."""

from django.db.models import QuerySet

from campaign.models import Fielding


def enemies_of(fielding: Fielding) -> QuerySet[Fielding]:
    own = fielding.combatant
    everyone = Fielding.objects.filter(combatant__battle=own.battle_id)
    return everyone.exclude(combatant__side=own.side).select_related("unit", "combatant__army")
