"""W6: the kills in a report, and what filing it adds to a pilot's career."""

from collections.abc import Sequence

from campaign.battles.selectors.results import BattleResults
from campaign.core.boundary import Act
from campaign.models import Fielding, Kill
from campaign.rules.economy.pilots import MOST_EXPERIENCE
from campaign.rules.words import tallied


def read_from_files(fielding: Fielding, battle_results: BattleResults) -> None:
    if not fielding.has_typed_victims and fielding.victims != (victims := battle_results.kills_of(fielding)):
        fielding.victims = victims
        fielding.save(update_fields=["victims"])


def credit(act: Act, fieldings: Sequence[Fielding]) -> None:
    campaign = act.campaign
    for fielding in fieldings:
        if (pilot := fielding.pilot) is None:
            continue
        Kill.objects.bulk_create(
            Kill(campaign=campaign, pilot=pilot, fielding=fielding, victim=victim)
            for victim in fielding.victims
        )
        if campaign.uses_experience:
            earned = campaign.experience_per_game + campaign.experience_per_kill * len(fielding.victims)
            fielding.experience = min(earned, MOST_EXPERIENCE - pilot.experience)
            fielding.save(update_fields=["experience"])
            pilot.experience += fielding.experience
            pilot.save(update_fields=["experience"])
        if fielding.victims:
            battle = fielding.combatant.battle
            act.log(f"{pilot} destroyed {tallied(fielding.victims)} in {battle}.", unit=fielding.unit)
            act.mention([pilot])


def take_back(fielding: Fielding) -> None:
    """The game needs no undoing, since only those of filed reports are counted."""
    fielding.kills.all().delete()
    if pilot := fielding.pilot:
        pilot.experience -= fielding.experience
        pilot.save(update_fields=["experience"])
    fielding.experience = 0
    fielding.save(update_fields=["experience"])
