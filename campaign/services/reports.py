"""Battle reports: damage is marked unit by unit, and counts when the army files its report."""

from collections import Counter
from dataclasses import replace

from campaign.designs.condition import Condition
from campaign.designs.machine import State
from campaign.models import Battle, Combatant, Fielding, Unit
from campaign.registry import extensions
from campaign.rules.damage import after_battle
from campaign.rules.jobs import Job
from campaign.rules.pilots import FATAL_WOUNDS
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.rules.words import listed
from campaign.services import salvage, units
from campaign.services.boundary import Act


def mark_damage(act: Act, *, fielding: Fielding, marked: Condition, pilot_wounds: int = 0) -> None:
    fielding = act.load(fielding)
    _require_open(act, fielding.combatant)
    marked = replace(marked, hits=marked.hits - fielding.temporary_slots)  # K3
    after_battle(fielding.unit.machine, marked)  # Refuses now what filing would refuse later.
    fielding.marked, fielding.pilot_wounds = marked.to_data(), pilot_wounds
    fielding.save(update_fields=["marked", "pilot_wounds"])


def file(act: Act, *, combatant: Combatant) -> None:
    """Units whose sheets were left unmarked came through unhurt."""
    combatant = act.load(combatant)
    _require_open(act, combatant)
    army, battle = combatant.army, combatant.battle
    fieldings = combatant.fieldings.select_related("unit__army", "unit__design", "unit__pilot", "unit__site")
    fought = [_bring_back(act, fielding, no_recovery=combatant.no_recovery) for fielding in fieldings]
    combatant.has_reported = True
    combatant.save(update_fields=["has_reported"])
    states = Counter(unit.state for unit in fought)
    tally = listed(f"{states[state]} {_TALLY[state]}" for state in State if states[state])
    act.log(
        f"{army} reported on {battle}{f': {tally}' if tally else ''}.",
        army=army,
        topic=Topic.BATTLE,
        subject=battle,
    )
    units.come_to_rest(act, fought)
    for extension in extensions():
        if extension.battle_reported:
            extension.battle_reported(act, battle, fought)
    if not battle.combatants.filter(has_reported=False).exists():
        battle.status = Battle.Status.OVER
        battle.save(update_fields=["status"])
        act.log(f"{battle} is over: every report is in.", topic=Topic.BATTLE, subject=battle)
    salvage.note_casualties(act, combatant)


_TALLY = {State.READY: "unhurt", State.DAMAGED: "damaged", State.DISABLED: "disabled", State.WRECK: "wrecked"}


def _require_open(act: Act, combatant: Combatant) -> None:
    army, battle = act.command(combatant.army), combatant.battle
    if combatant.has_reported:
        raise Refusal(f"{army} has already filed its report on {battle}.")
    if not battle.is_under_way:
        raise Refusal(f"{battle} is {battle.status}. Damage is reported once the GM has started it.")


def _bring_back(act: Act, fielding: Fielding, *, no_recovery: bool) -> Unit:
    unit = fielding.unit
    units.set_condition(unit, after_battle(unit.machine, fielding.marked_condition))
    if (pilot := unit.pilot) and fielding.pilot_wounds:
        pilot.wounds = min(pilot.wounds + fielding.pilot_wounds, FATAL_WOUNDS)
        pilot.save(update_fields=["wounds"])
        if pilot.is_dead:
            unit.pilot = None
            act.log(
                f"{pilot} was killed in {unit}.",
                unit=unit,
                topic=Topic.BATTLE,
                subject=fielding.combatant.battle,
            )
    unit.job, unit.no_recovery = Job.NONE, no_recovery
    unit.save(update_fields=["job", "no_recovery", "pilot"])
    return unit
