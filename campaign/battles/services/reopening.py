"""The GM gives a report back to its army. Dice stay as they fell."""

from campaign.armies.services import units
from campaign.battles.selectors.reopening import why_final
from campaign.battles.services import kills, munitions, results, stories
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.condition import Condition
from campaign.models import Battle, Casualty, Combatant, Fielding, Pilot
from campaign.rules.inputs import Reason
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic


@command(GM)
def reopen(act: Act, *, combatant: Combatant, reason: Reason) -> None:
    """A report that is filed, or one that waits to be confirmed. Its sheets keep their marks."""
    army, battle = combatant.army, combatant.battle
    if combatant.is_writing_report:
        raise Refusal(f"{army} has not filed a report on {battle}.")
    verb = "reopened" if combatant.has_reported else "sent back"
    if combatant.has_reported:
        _unfile(act, combatant)
    combatant.has_reported = combatant.awaits_confirmation = False
    combatant.reopened_because = reason
    combatant.save(update_fields=["has_reported", "awaits_confirmation", "reopened_because"])
    results.mark_sheets(act, battle)  # Files may have come in meanwhile.
    act.log(
        f"The report of {army} on {battle} was {verb}: {reason}",
        army=army,
        topic=Topic.BATTLE,
        subject=battle,
    )
    act.mention(Pilot.objects.filter(fieldings__combatant=combatant))


def _unfile(act: Act, combatant: Combatant) -> None:
    if obstacle := why_final(combatant):
        raise Refusal(f"The report cannot be reopened: {obstacle}.")
    fieldings = list(combatant.fieldings.select_related("unit__design", "pilot"))
    munitions.give_back(act, combatant, fieldings)
    for fielding in fieldings:
        _put_back_on_the_field(fielding)
        kills.take_back(fielding)
    Casualty.objects.filter(fielding__combatant=combatant).delete()
    battle = combatant.battle
    battle.status, battle.is_closed = Battle.Status.UNDER_WAY, False
    battle.save(update_fields=["status", "is_closed"])
    stories.withdraw_result(battle)


def _put_back_on_the_field(fielding: Fielding) -> None:
    unit, before = fielding.unit, fielding.went_in
    if before is None:
        raise ValueError(f"{unit} has no report to undo.")
    units.set_condition(unit, Condition.from_data(before["damage"]))
    if pilot := fielding.pilot:
        pilot.wounds = before["wounds"]
        pilot.save(update_fields=["wounds"])
    unit.pilot, unit.job, unit.no_recovery, unit.fate = pilot, Job.FIELDED, False, ""
    unit.save(update_fields=["pilot", "job", "no_recovery", "fate"])
