"""Battle reports: damage is marked unit by unit, and counts when the army files its report."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from annotated_types import MaxLen

from campaign.armies.services import units
from campaign.armies.services.units import UnitName
from campaign.battles.selectors.battles import as_marked
from campaign.battles.selectors.munitions import changes_in, quote_for
from campaign.battles.selectors.reopening import snapshot
from campaign.battles.selectors.reports import seal
from campaign.battles.selectors.results import BattleResults
from campaign.battles.services import kills, munitions, salvage
from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, reporter_for
from campaign.designs.condition import Condition
from campaign.designs.machine import State
from campaign.models import Battle, Combatant, Fielding, Unit
from campaign.rules.battles.damage import after_battle, require_on_sheet
from campaign.rules.economy.pilots import FATAL_WOUNDS, Wounds
from campaign.rules.inputs import Parsed, Seal
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.rules.words import listed

MOST_KILLS = 100  # By one unit in one battle.
MARKS = ("marked", "pilot_wounds", "is_killed_in_cockpit", "is_abandoned")  # What a sheet sets on a fielding.


@command(reporter_for("fielding.combatant"))
def mark_damage(
    act: Act,
    *,
    fielding: Fielding,
    marked: Parsed[Condition],
    pilot_wounds: Wounds = 0,
    has_ejected: bool = False,
) -> None:
    require_open(fielding.combatant)
    marked = replace(marked, munitions=fielding.marked_condition.munitions)  # R7: only a file changes them.
    require_on_sheet(fielding.unit.machine, marked)
    marked = replace(marked, hits=marked.hits - fielding.temporary_slots)  # K3
    fielding.marked, fielding.pilot_wounds, fielding.is_marked_by_hand = marked.to_data(), pilot_wounds, True
    machine = as_marked(fielding)  # Refuses now what filing would refuse later.
    has_pilot = fielding.unit.pilot is not None
    fielding.is_killed_in_cockpit = has_pilot and machine.has_lost_its_cockpit and not has_ejected
    fielding.is_abandoned = has_pilot and (has_ejected or fielding.is_pilot_killed)
    fielding.save(update_fields=[*MARKS, "is_marked_by_hand"])


@command(reporter_for("fielding.combatant"))
def set_kills(
    act: Act, *, fielding: Fielding, victims: Annotated[list[UnitName], MaxLen(MOST_KILLS)]
) -> None:
    """W6. Unless they are just what the result files say, no file changes them afterwards."""
    require_open(fielding.combatant)
    if fielding.unit.pilot is None:
        raise Refusal(f"{fielding.unit} has no pilot to credit with a kill.")
    in_the_files = BattleResults(fielding.combatant.battle).kills_of(fielding)
    fielding.victims, fielding.has_typed_victims = victims, sorted(victims) != sorted(in_the_files)
    fielding.save(update_fields=["victims", "has_typed_victims"])


@command(reporter_for("combatant"))
def file(act: Act, *, combatant: Combatant, seen: Seal = "") -> bool:
    """Whether it now counts, or waits for a GM. `seen` is the seal of the report as its page showed it."""
    is_confirmation = combatant.awaits_confirmation and act.is_gm
    if is_confirmation:
        act.require_gm()  # So the log has it as a ruling, and not as done for the army.
    else:
        require_open(combatant)
    battle_results = BattleResults(combatant.battle)
    fieldings = battle_results.fieldings_of(combatant)
    changes = changes_in(combatant, fieldings)
    if seen and seen != seal(fieldings, quote_for(changes)):
        what = "The damage or the cost of munitions" if changes else "The damage"
        raise Refusal(f"{what} has changed since you opened this page. Check the report, and file it again.")
    if not is_confirmation:
        _settle_identities(battle_results, fieldings)
    combatant.awaits_confirmation = act.campaign.gm_confirms_reports and not act.is_gm
    combatant.save(update_fields=["awaits_confirmation"])
    if combatant.awaits_confirmation:
        army = combatant.army
        act.log(f"{army} sent its report on {combatant.battle} to the GM to confirm.", army=army)
    else:
        munitions.pay_for(act, combatant, changes)
        _take_effect(act, combatant, fieldings)
    return combatant.has_reported


def _settle_identities(battle_results: BattleResults, fieldings: Sequence[Fielding]) -> None:
    """From here on, no later file can make another unit of one of these."""
    if unknown := battle_results.in_question(fieldings):
        raise Refusal(
            f"The files do not show what happened to {listed(unknown)}. Choose an answer in the report first."
        )
    for fielding in fieldings:
        if account := battle_results.account_of(fielding):
            fielding.known_as = account.key
            fielding.save(update_fields=["known_as"])


def _take_effect(act: Act, combatant: Combatant, fieldings: Sequence[Fielding]) -> None:
    """Units whose sheets were left unmarked came through unhurt."""
    army, battle = combatant.army, combatant.battle
    fought = [_bring_back(act, fielding, no_recovery=combatant.no_recovery) for fielding in fieldings]
    kills.credit(act, fieldings)
    combatant.has_reported = True
    combatant.save(update_fields=["has_reported"])
    states = Counter("wiped out" if unit.fate else _TALLY[State(unit.state)] for unit in fought)
    tally = listed(f"{states[word]} {word}" for word in (*_TALLY.values(), "wiped out") if states[word])
    act.log(
        f"{army} reported on {battle}{f': {tally}' if tally else ''}.",
        army=army,
        topic=Topic.BATTLE,
        subject=battle,
    )
    act.mention([*fought, *(fielding.pilot for fielding in fieldings if fielding.pilot)])
    survivors = [unit for unit in fought if not unit.fate]
    units.come_to_rest(act, survivors)
    registry.battle_reported(act, battle, survivors)
    for fielding in fieldings:
        fielding.came_out = snapshot(fielding)
        fielding.save(update_fields=["pilot", "went_in", "came_out"])
    if not battle.combatants.filter(has_reported=False).exists():
        battle.status = Battle.Status.OVER
        battle.save(update_fields=["status"])
        act.log(f"{battle} is over: every report is in.", topic=Topic.BATTLE, subject=battle)
    salvage.note_casualties(act, combatant)


@command(GM)
def declare_over(act: Act, *, battle: Battle) -> None:
    """For a battle in which nobody fielded a unit, so that no report will end it."""
    if not battle.is_under_way:
        raise Refusal(f"{battle} is {battle.status}.")
    if owing := [each.army for each in battle.combatants.filter(has_reported=False).select_related("army")]:
        raise Refusal(f"{battle} cannot end yet. It still needs a report from {listed(owing)}.")
    battle.status = Battle.Status.OVER
    battle.save(update_fields=["status"])
    act.log(f"{battle} is over.", topic=Topic.BATTLE, subject=battle)
    salvage.review(act, battle)


_TALLY = {State.READY: "unhurt", State.DAMAGED: "damaged", State.DISABLED: "disabled", State.WRECK: "wrecked"}


def require_open(combatant: Combatant) -> None:
    army, battle = combatant.army, combatant.battle
    if combatant.has_reported:
        raise Refusal(
            f"{army} has already filed its report on {battle}, or had nothing to report. "
            "To change a report, ask a GM to reopen it."
        )
    if combatant.awaits_confirmation:
        raise Refusal(
            f"The report of {army} has been sent to the GM. To change it, ask a GM to send it back."
        )
    if not battle.is_under_way:
        raise Refusal(f"{battle} is {battle.status}. You can report damage only after the GM starts it.")


def _bring_back(act: Act, fielding: Fielding, *, no_recovery: bool) -> Unit:
    unit = fielding.unit
    fielding.pilot = unit.pilot
    fielding.went_in = snapshot(fielding)
    units.set_condition(unit, after_battle(unit.machine, fielding.marked_condition))
    is_wiped_out = unit.machine.is_wiped_out
    if (pilot := unit.pilot) and (fielding.pilot_wounds or fielding.is_pilot_killed or is_wiped_out):
        wounds = pilot.wounds + (fielding.pilot_wounds or 0)
        pilot.wounds = FATAL_WOUNDS if fielding.is_pilot_killed or is_wiped_out else wounds
        pilot.save(update_fields=["wounds"])
        if pilot.is_dead:
            unit.pilot = None
            act.log(
                f"{pilot} was killed in {unit}.",
                unit=unit,
                topic=Topic.BATTLE,
                subject=fielding.combatant.battle,
            )
            act.mention([pilot])
    unit.job, unit.no_recovery = Job.NONE, no_recovery
    unit.save(update_fields=["job", "no_recovery", "pilot"])
    if is_wiped_out:
        units.decommission(act, unit, fate=Unit.WIPED_OUT)
        act.log(f"{unit} lost all its troopers, and was removed.", unit=unit)
    return unit
