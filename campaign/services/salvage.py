"""Closing a battle: each disabled or wrecked unit is kept, awarded, or left to the Fixers (F11)."""

from collections import Counter
from collections.abc import Mapping

from campaign.designs.machine import State
from campaign.models import Army, Battle, Casualty, Combatant, Unit
from campaign.registry import extensions
from campaign.rules.refusal import Refusal
from campaign.rules.salvage import Outcome
from campaign.rules.words import counted, listed
from campaign.selectors import salvage
from campaign.selectors.salvage import Loss, Verdict
from campaign.services import units
from campaign.services.boundary import Act

_TALLY = {Outcome.KEPT: "kept", Outcome.AWARDED: "awarded", Outcome.FIXERS: "left to the Fixers"}


def note_casualties(act: Act, combatant: Combatant) -> None:
    """After an army's report. A battle that is over and has left nothing to decide closes by itself."""
    Casualty.objects.filter(fielding__combatant=combatant).delete()  # The report may be a corrected one.
    fallen = combatant.fieldings.filter(unit__state__in=(State.DISABLED, State.WRECK)).select_related("unit")
    Casualty.objects.bulk_create(
        Casualty(campaign=act.campaign, fielding=each, state=each.unit.state, damage=each.unit.damage)
        for each in fallen
    )
    battle = act.load(combatant.battle)
    is_over = battle.status == Battle.Status.OVER
    battle.is_closed = is_over and not salvage.casualties(battle).filter(outcome="").exists()
    battle.save(update_fields=["is_closed"])


def close(act: Act, *, battle: Battle, verdicts: Mapping[Casualty, Verdict]) -> None:
    act.require_gm()
    battle = act.load(battle)
    require_closable(battle)
    losses = salvage.losses(battle)
    if set(verdicts) != {loss.casualty for loss in losses}:
        raise Refusal("The reports have changed since you opened this page. Check the list again.")
    for loss in losses:
        _settle(act, battle, loss, verdicts[loss.casualty])
    battle.is_closed = True
    battle.save(update_fields=["is_closed"])
    outcomes = Counter(loss.casualty.outcome for loss in losses)
    tally = listed(
        f"{counted(outcomes[key], 'unit')} {words}" for key, words in _TALLY.items() if outcomes[key]
    )
    act.log(f"{battle} was closed, with {tally or 'no salvage'}.")


def require_closable(battle: Battle) -> None:
    if battle.status != Battle.Status.OVER:
        raise Refusal(f"{battle} is {battle.status}. A battle is closed once every report is in.")
    if battle.is_closed:
        raise Refusal(f"{battle} is already closed.")


def _settle(act: Act, battle: Battle, loss: Loss, verdict: Verdict) -> None:
    casualty = loss.casualty
    if verdict in (Outcome.KEPT, casualty.owner):
        casualty.outcome = Outcome.KEPT
    elif loss.why_it_stays:
        raise Refusal(f"{loss.unit} cannot be taken from {casualty.owner} now: {loss.why_it_stays}.")
    elif isinstance(verdict, Army):
        _award(act, battle, loss, verdict)
        casualty.outcome, casualty.awarded_to = Outcome.AWARDED, verdict
    else:
        _abandon(act, battle, loss)
        casualty.outcome = Outcome.FIXERS
    casualty.save(update_fields=["outcome", "awarded_to"])


def _award(act: Act, battle: Battle, loss: Loss, army: Army) -> None:
    unit, name = loss.unit, loss.unit.name
    taker = battle.combatants.select_related("army").filter(army=army).first()
    if taker is None:
        raise Refusal(f"Salvage goes to an army that fought in {battle}, and {army} did not.")
    units.transfer(act, unit, taker.army)
    unit.origin, unit.paid, unit.fitted = Unit.Origin.SALVAGED, loss.worth, 0
    unit.no_recovery = taker.no_recovery  # R1 marks an army, so the unit now fares as its new one does.
    unit.save(update_fields=["origin", "paid", "fitted", "no_recovery"])
    act.log(
        f"{name} of {loss.casualty.owner} was awarded to {unit.army} as salvage from {battle}.", unit=unit
    )
    units.come_to_rest(act, [unit])


def _abandon(act: Act, battle: Battle, loss: Loss) -> None:
    units.decommission(act, loss.unit, fate=f"left to the Fixers after {battle}")
    act.log(f"{loss.unit} of {loss.casualty.owner} was left to the Fixers.", unit=loss.unit)
    for extension in extensions():
        if extension.unit_abandoned:
            extension.unit_abandoned(act, loss.casualty)
