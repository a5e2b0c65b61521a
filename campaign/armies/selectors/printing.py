"""What goes on paper."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import QuerySet

from campaign.core import registry
from campaign.core.prepared import prepared
from campaign.models import Battle, Campaign, Combatant, Fielding, Membership, Pilot, RolledUnit, Unit


def games_of(campaign: Campaign, units: Sequence[Unit]) -> dict[int, Fielding]:
    """By unit id: its part in a battle that it is picked for, or that its army has yet to report."""
    wanted = {unit.pk for unit in units}
    return {fielding.unit_id: fielding for fielding in _unreported(campaign) if fielding.unit_id in wanted}


@prepared
def _unreported(campaign: Campaign) -> QuerySet[Fielding]:
    live = (Battle.Status.PLANNED, Battle.Status.UNDER_WAY)
    found = Fielding.objects.filter(
        campaign=campaign, combatant__has_reported=False, combatant__battle__status__in=live
    )
    return found.select_related("combatant__battle")


def rolled_for(member: Membership, combatants: QuerySet[Combatant]) -> list[Fielding]:
    """V4: the rolled units that this member plays, as they will take the field. None of it is saved."""
    rolled = RolledUnit.objects.filter(combatant__in=combatants)
    return [
        _as_fielded(each)
        for each in rolled.select_related("design", "combatant__army", "combatant__battle")
        if each.combatant.is_played_by(member)
    ]


def _as_fielded(rolled: RolledUnit) -> Fielding:
    pilot = Pilot(name=rolled.pilot_name, gunnery=rolled.gunnery, piloting=rolled.piloting)
    unit = Unit(
        army=rolled.combatant.army,
        design=rolled.design,
        name=rolled.design.name,
        pilot=pilot if rolled.pilot_name else None,
    )
    return Fielding(combatant=rolled.combatant, unit=unit)


def game_notes(fieldings: Sequence[Fielding]) -> dict[int, list[str]]:
    """By unit id."""
    notes = defaultdict(list)
    for unit_id, note in registry.game_notes.all(fieldings):
        notes[unit_id].append(note)
    return notes
