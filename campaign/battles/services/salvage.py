"""Closing a battle: each unit left on the field is kept, awarded, or left to the Fixers (F11)."""

from collections import Counter
from collections.abc import Mapping

from campaign.armies.selectors.retirement import retired_from
from campaign.armies.services import units
from campaign.battles.selectors import salvage
from campaign.battles.selectors.results import BattleResults
from campaign.battles.selectors.salvage import Loss, Verdict
from campaign.battles.selectors.unlisted_enemies import UnlistedEnemy, fallen
from campaign.battles.services import stories
from campaign.core import registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command
from campaign.designs.machine import State
from campaign.library.services import library
from campaign.models import Army, Battle, Casualty, Combatant, Design, Fielding, Unit
from campaign.rules.battles.salvage import SalvageOutcome, misfortune
from campaign.rules.battles.story import Winner
from campaign.rules.inputs import Key
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.topics import Topic
from campaign.rules.words import counted, listed

_TALLY = {
    SalvageOutcome.KEPT: "kept",
    SalvageOutcome.AWARDED: "awarded",
    SalvageOutcome.FIXERS: "left to the Fixers",
}


def note_casualties(act: Act, combatant: Combatant) -> None:
    """After an army's report."""
    battle_results = BattleResults(combatant.battle)
    for fielding in battle_results.fieldings_of(combatant):
        if not fielding.unit.fate and misfortune(fielding.unit.state, is_abandoned=fielding.is_abandoned):
            _note_casualty(act, fielding)
    # Its files may also list a unit of an army that reported earlier.
    for fielding in salvage.unlisted(battle_results):
        if battle_results.lists_as_salvage(fielding):
            _note_casualty(act, fielding, state=State.DISABLED)
    review(act, combatant.battle)


def _note_casualty(act: Act, fielding: Fielding, *, state: State | None = None) -> Casualty:
    unit = fielding.unit
    damage = (fielding.came_out or {}).get("damage", unit.damage)
    return Casualty.objects.create(
        campaign=act.campaign, fielding=fielding, state=state or unit.state, damage=damage
    )


@command(GM)
def add_to_list(act: Act, *, battle: Battle, key: Key) -> None:
    """For a unit that came through but was left behind. `key` is its key in `salvage.listable`."""
    if not battle.is_over:
        raise Refusal(f"{battle} is {battle.status}. You can add salvage only after every army has reported.")
    if retired := retired_from(battle):
        raise Refusal(f"{battle} stays closed while {retired} is retired. Bring it back first.")
    chosen = salvage.listable(battle).get(key)
    if chosen is None:
        raise Refusal("That unit is on the list already, or can no longer be taken.")
    if isinstance(chosen, UnlistedEnemy):
        battle.added_to_salvage.append(key)
        battle.save(update_fields=["added_to_salvage"])
    else:
        _note_casualty(act, chosen)
    review(act, battle)
    unit = chosen.unit if isinstance(chosen, Fielding) else None
    act.log(
        f"{chosen} was put on the salvage list of {battle}.", unit=unit, topic=Topic.BATTLE, subject=battle
    )


def review(act: Act, battle: Battle) -> None:
    """A battle that is over and has left nothing to decide closes by itself."""
    battle = act.load(battle)
    battle.is_closed = battle.is_over and not (
        salvage.casualties(battle).filter(outcome="").exists() or fallen(BattleResults(battle))
    )
    battle.save(update_fields=["is_closed"])


@command(GM)
def close(
    act: Act,
    *,
    battle: Battle,
    verdicts: Mapping[Casualty, Verdict],
    unlisted_enemies: Mapping[Key, Verdict] = {},
    winner: Winner | None = None,
) -> None:
    """`unlisted_enemies` has the verdicts on enemies that only the files show, by their keys in the files."""
    _require_closable(battle)
    losses, found = (
        salvage.losses(battle),
        {each.reported_unit.key: each for each in fallen(BattleResults(battle))},
    )
    if set(verdicts) != {loss.casualty for loss in losses} or set(unlisted_enemies) != set(found):
        raise Refusal("The reports have changed since you opened this page. Check the list again.")
    if winner:
        stories.give_result(act, battle=battle, winner=winner)
    for loss in losses:
        _settle(act, battle, loss, verdicts[loss.casualty])
    for key, enemy in found.items():
        if unlisted_enemies[key] in (SalvageOutcome.KEPT, enemy.owner.army):
            battle.passed_over.append(key)
        else:
            losses.append(_bring_in(act, battle, enemy))
            _settle(act, battle, losses[-1], unlisted_enemies[key])
    battle.is_closed = True
    battle.save(update_fields=["is_closed", "passed_over"])
    outcomes = Counter(loss.casualty.outcome for loss in losses)
    tally = listed(
        f"{counted(outcomes[key], 'unit')} {words}" for key, words in _TALLY.items() if outcomes[key]
    )
    act.log(f"{battle} was closed, with {tally or 'no salvage'}.")


def _require_closable(battle: Battle) -> None:
    if not battle.is_over:
        raise Refusal(f"{battle} is {battle.status}. You can close it only after every army has reported.")
    if battle.is_closed:
        raise Refusal(f"{battle} is already closed.")


def _bring_in(act: Act, battle: Battle, enemy: UnlistedEnemy) -> Loss:
    """It becomes a unit that its army fielded and lost, so that it changes hands as any other does."""
    if (remains := enemy.remains) is None:
        raise Refusal(f"{enemy} cannot be salvaged. {enemy.problem}")
    army, design = enemy.owner.army, remains.design
    if not isinstance(design, Design):
        design = library.add_custom(act, design, army=army, like=None, cost=None)
    unit = units.commission(
        act,
        army,
        design,
        site=battle.site,
        origin=Unit.Origin.GRANTED,
        paid=0,
        condition=remains.machine.condition,
    )
    unit.last_fought_week = battle.week
    unit.save(update_fields=["last_fought_week"])
    fielding = enemy.owner.fieldings.create(
        campaign=act.campaign,
        unit=unit,
        is_stray=True,
        fielded_as=str(enemy),
        known_as=enemy.reported_unit.key,
        is_abandoned=enemy.reported_unit.entity.crew.is_out,
    )
    is_disabled = enemy.misfortune == State.DISABLED  # Perhaps only by a file's word.
    casualty = _note_casualty(act, fielding, state=State.DISABLED if is_disabled else None)
    return Loss(casualty, unit, why_it_stays=None)


def _settle(act: Act, battle: Battle, loss: Loss, verdict: Verdict) -> None:
    casualty = loss.casualty
    if verdict in (SalvageOutcome.KEPT, casualty.owner):
        casualty.outcome = SalvageOutcome.KEPT
    elif loss.why_it_stays:
        raise Refusal(f"{loss.unit} cannot be taken from {casualty.owner} now: {loss.why_it_stays}.")
    elif isinstance(verdict, Army):
        _award(act, battle, loss, verdict)
        casualty.outcome, casualty.awarded_to = SalvageOutcome.AWARDED, verdict
    elif verdict is SalvageOutcome.AWARDED:
        raise Refusal(f"Choose the army that gets {loss.unit}.", RefusalCode.INVALID_INPUT)
    else:
        _abandon(act, battle, loss)
        casualty.outcome = SalvageOutcome.FIXERS
    casualty.save(update_fields=["outcome", "awarded_to"])


def _award(act: Act, battle: Battle, loss: Loss, army: Army) -> None:
    unit, name = loss.unit, loss.unit.name
    taker = battle.combatants.select_related("army").filter(army=army).first()
    if taker is None:
        raise Refusal(f"{army} did not fight in {battle}, so it cannot get salvage from it.")
    units.transfer(act, unit, taker.army)
    unit.origin, unit.paid, unit.fitted = Unit.Origin.SALVAGED, loss.worth, 0
    unit.no_recovery = taker.no_recovery  # R1 marks an army, so the unit now fares as its new one does.
    unit.save(update_fields=["origin", "paid", "fitted", "no_recovery"])
    act.log(
        f"{name} of {loss.casualty.owner} was awarded to {unit.army} as salvage from {battle}.",
        unit=unit,
        topic=Topic.BATTLE,
        subject=battle,
    )
    act.mention([loss.casualty.owner])
    units.come_to_rest(act, [unit])


def _abandon(act: Act, battle: Battle, loss: Loss) -> None:
    units.decommission(act, loss.unit, fate=f"left to the Fixers after {battle}")
    act.log(
        f"{loss.unit} of {loss.casualty.owner} was left to the Fixers.",
        unit=loss.unit,
        topic=Topic.BATTLE,
        subject=battle,
    )
    registry.unit_abandoned(act, loss.casualty)
