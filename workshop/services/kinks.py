"""Working the kinks out (K1 to K5)."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from campaign.armies.services import units
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.designs.identity import construction_digest
from campaign.designs.machine import State
from campaign.gm.services import corrections
from campaign.models import Battle, Fielding, Roll, Unit
from campaign.rules.dice import Modifier
from campaign.rules.inputs import Faces, Number, Reason, within
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from workshop.models import GameKinks, Quirk
from workshop.rules import kinks
from workshop.rules.kinds import why_not_built
from workshop.selectors import kinks as selectors

MOST_PILOTING_MODIFIER = 10


def give_quirk(act: Act, unit: Unit, *, construction: str = "") -> None:
    """A new factory refit starts the count and the wait again, and the unit no longer proves what it was."""
    unit.quirks.all().delete()
    units.set_quirk(unit, kinks.NAME)
    Quirk.objects.create(
        campaign=act.campaign, unit=unit, construction=construction, delivered_week=act.campaign.week
    )


def work_out(quirk: Quirk) -> None:
    quirk.is_worked_out = True
    quirk.save(update_fields=["is_worked_out"])
    units.set_quirk(quirk.unit, "")


def follow_stand_in(act: Act, unit: Unit) -> None:
    """U5: it keeps its kinks if its real design can have any, and then proves that design (C6)."""
    if why_not_built(unit.design.blueprint):
        _remove_quirk(unit)
    else:
        unit.quirks.exclude(construction="").update(construction=construction_digest(unit.design.blueprint))


def _remove_quirk(unit: Unit) -> None:
    unit.quirks.all().delete()
    units.set_quirk(unit, "")


@command(GM)
def correct(act: Act, *, unit: Unit, to: kinks.Ruling, reason: Reason) -> None:
    if unit.job == Job.FIELDED:
        raise Refusal(f"{unit} is {unit.job_description}. File the report first.")
    if why_not := why_not_built(unit.design.blueprint):
        raise Refusal(f"{unit} cannot have kinks: {why_not}.")
    quirk = selectors.quirks(act.campaign).filter(unit=unit).first()
    if to is kinks.Ruling.REFITTED:
        give_quirk(act, unit)
    elif to is kinks.Ruling.FABRICATED:
        give_quirk(act, unit, construction=construction_digest(unit.design.blueprint))
    elif to is kinks.Ruling.WORKED_OUT and quirk:
        work_out(quirk)
    elif to is kinks.Ruling.NONE and unit.quirks.exists():
        _remove_quirk(unit)
    else:
        raise Refusal(f"{unit} has no kinks to remove.")
    act.log(corrections.told(f"{unit} {to}", reason), unit=unit)


def roll_for_game(act: Act, battle: Battle, fieldings: Sequence[Fielding]) -> None:
    """K1."""
    kinked = set(selectors.quirks(act.campaign).values_list("unit_id", flat=True))
    for fielding in fieldings:
        if fielding.unit_id in kinked:
            _roll_hits(act, battle, fielding)


def _roll_hits(act: Act, battle: Battle, fielding: Fielding) -> None:
    unit, rolls = fielding.unit, list[Roll]()

    def roll(purpose: str, count: int, sides: int) -> tuple[int, ...]:
        rolls.append(act.dice.roll(f"{purpose}, for {unit}", count=count, sides=sides, army=unit.army))
        return tuple(rolls[-1].faces)

    result = kinks.roll_kinks(unit.machine, roll)
    fielding.temporary_hits = [str(slot) for slot in result.hits]
    fielding.save(update_fields=["temporary_hits"])
    GameKinks.objects.create(campaign=act.campaign, fielding=fielding, roll=rolls[0])
    hit = listed(kinks.describe_hit(unit.machine.sheet, slot) for slot in result.hits) or "no hits"
    act.log(
        f"Kinks for {unit} in {battle}: {hit}{', and it starts shut down' if result.shut_down else ''}.",
        unit=unit,
    )


@command(player_of("game.fielding.unit.army"))
def roll_piloting(
    act: Act,
    *,
    game: GameKinks,
    turn: Number,
    modifier: Annotated[int, within(0, MOST_PILOTING_MODIFIER)] = 0,
    typed: Faces | None = None,
) -> None:
    """K2. The roll names its turn, so two people pressing the button make one roll."""
    unit = game.fielding.unit
    if not game.starts_shut_down or not game.fielding.combatant.owes_report:
        raise Refusal(f"{unit} has no piloting roll to make.")
    if turn != game.piloting_rolls.count() + 1:
        raise Refusal(f"The roll for turn {turn} has already been made.")
    needed = selectors.piloting_roll(game)
    if modifier:
        needed = replace(needed, modifiers=(*needed.modifiers, Modifier("Damage in this game", modifier)))
    roll = act.dice.roll(
        f"Piloting to keep {unit} running, turn {turn}",
        army=unit.army,
        target=needed.target,
        modifiers=needed.modifiers,
        typed=typed,
    )
    game.piloting_rolls.add(roll, through_defaults={"campaign": act.campaign})
    state = "running" if roll.succeeded else "shut down"
    act.log(f"{unit} rolled {roll.total}, needing {needed.target}, and ends turn {turn} {state}.", unit=unit)


@command(player_of("unit.army"))
def try_at_outreach(act: Act, *, unit: Unit, typed: Faces | None = None) -> None:
    """K4."""
    status = selectors.status_of(act.campaign, unit)
    if status is None:
        raise Refusal(f"{unit} has no kinks to work out.")
    if status.why_no_try:
        raise Refusal(f"{unit} cannot roll now: {status.why_no_try}.")
    quirk, needed = status.quirk, status.at_outreach
    roll = act.dice.roll(
        f"Work the kinks out of {unit}",
        army=unit.army,
        target=needed.target,
        modifiers=needed.modifiers,
        typed=typed,
    )
    quirk.last_try_week = act.campaign.week
    quirk.save(update_fields=["last_try_week"])
    if roll.succeeded:
        work_out(quirk)
    verdict = "has worked its kinks out" if roll.succeeded else f"can try again in week {quirk.next_try_week}"
    act.log(f"{unit} rolled {roll.total}, needing {needed.target}, and {verdict}.", unit=unit)


def count_game(act: Act, battle: Battle, fought: Sequence[Unit]) -> None:
    """K5. A game at Outreach is no part of a deployment."""
    if battle.site.is_outreach:
        return
    # A game counts once and gives one roll, however often its report is reopened.
    games = GameKinks.objects.filter(fielding__combatant__battle=battle, is_counted=False)
    games = games.filter(fielding__unit__in=[unit for unit in fought if unit.state != State.WRECK])
    working = list(games.values_list("fielding__unit", flat=True))
    games.update(is_counted=True)
    for quirk in selectors.quirks(act.campaign).filter(unit__in=working).select_related("unit__army"):
        unit = quirk.unit
        quirk.games += 1
        if kinks.chance_in_use(quirk.games):
            total = act.dice.roll(
                f"Work the kinks out of {unit} in use: under {quirk.games}", army=unit.army
            ).total
            if kinks.lost_in_use(total, quirk.games):
                work_out(quirk)
            verdict = "has worked its kinks out" if quirk.is_worked_out else "still has its kinks"
            act.log(f"{unit} rolled {total}, needing under {quirk.games}, and {verdict}.", unit=unit)
        quirk.save(update_fields=["games"])
