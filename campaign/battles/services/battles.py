"""Setting a battle up, picking units for it and starting it."""

from collections.abc import Mapping

from campaign.armies.services import armies, units
from campaign.battles.selectors.battles import candidates, left_with
from campaign.battles.services import rolled_units
from campaign.core import ledger, registry
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.models import Army, Battle, Combatant, Fielding, Site, Unit
from campaign.rules.battles.limits import NO_LIMITS, BattleLimits, excess
from campaign.rules.battles.story import MOST_SIDES, Side
from campaign.rules.inputs import Amount, Distinct, Name, OptionalName, Prose, RealTime
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic
from campaign.rules.words import counted, listed


@command(GM)
def plan(
    act: Act,
    *,
    name: Name,
    site: Site,
    sides: Mapping[Army, Side],
    grant: Amount = 0,
    briefing: Prose = "",
    starts_at: RealTime | None = None,
    limits: BattleLimits = NO_LIMITS,
    new_opposition: OptionalName = "",
) -> Battle:
    """`grant` is paid to each army at once, such as the build points for this game.

    `new_opposition` is the name of an opposition army to found, which gets a side of its own.
    """
    if new_opposition:
        if not (free_sides := set(range(1, MOST_SIDES + 1)) - set(sides.values())):
            raise Refusal(f"A battle has at most {MOST_SIDES} sides. Leave one for {new_opposition}.")
        opposition = armies.found(act, name=new_opposition, player=None, is_opposition=True)
        sides = {**sides, opposition: min(free_sides)}
    _require_two_sides(sides)
    battle = Battle(campaign=act.campaign, name=name, site=site, briefing=briefing, starts_at=starts_at)
    battle.limits = limits
    battle.save()
    for army, side in sides.items():
        Combatant.objects.create(campaign=act.campaign, battle=battle, army=army, side=side)
        if not army.is_opposition:
            ledger.post(act, army, grant, kind=ledger.Kind.GRANT, memo=f"Grant for {battle}")
    funds = f", with {act.campaign.money(grant)} for each army" if grant else ""
    act.log(f"{battle} was set up at {battle.site}{funds}.")
    return battle


@command(GM)
def amend(
    act: Act, *, battle: Battle, briefing: Prose, starts_at: RealTime | None, limits: BattleLimits
) -> None:
    """A pick that a new limit leaves too large stands, and the battle's page says that it is over."""
    differences = {
        "briefing": briefing != battle.briefing,
        "time": starts_at != battle.starts_at,
        "limits": limits != battle.limits,
    }
    if differences["limits"]:
        require_planned(battle)
    if changed := listed(what for what, differs in differences.items() if differs):
        battle.briefing, battle.starts_at, battle.limits = briefing, starts_at, limits
        battle.save()
        act.log(f"The {changed} of {battle} changed.")


@command(GM)
def change_sides(act: Act, *, battle: Battle, sides: Mapping[Army, Side]) -> None:
    """An army that stays keeps its pick. No grant is paid or taken back."""
    require_planned(battle)
    _require_no_obstacle(battle)
    _require_two_sides(sides)
    before = {combatant.army: combatant for combatant in battle.combatants.select_related("army")}
    for army, combatant in before.items():
        if army not in sides:
            clear_pick(combatant)
            combatant.delete()
            act.log(f"{army} will not fight in {battle}.", army=army)
    for army, side in sides.items():
        if army not in before or before[army].side != side:
            battle.combatants.update_or_create(campaign=act.campaign, army=army, defaults={"side": side})
            act.log(f"{army} will fight on side {side} in {battle}.", army=army)


@command(player_of("combatant.army"))
def pick(act: Act, *, combatant: Combatant, chosen: Distinct[Unit]) -> None:
    """An army may field nothing the app tracks, such as an all-infantry force."""
    army = combatant.army
    require_planned(combatant.battle)
    roster = {candidate.unit: candidate for candidate in candidates(combatant)}
    for unit in chosen:
        if unit not in roster:
            raise Refusal(f"{army} can field only its own units.")
        if obstacle := roster[unit].obstacle:
            raise Refusal(f"{unit} cannot fight: {obstacle}.")
    if not act.is_gm and (too_much := excess(chosen, combatant.battle.limits)):
        raise Refusal(f"That force is too large for {combatant.battle}: it has {too_much}.")
    for unit, candidate in roster.items():
        if unit in chosen and not candidate.is_picked:
            Fielding.objects.create(campaign=act.campaign, combatant=combatant, unit=unit)
            units.set_job(unit, Job.PICKED)
        elif candidate.is_picked and unit not in chosen:
            combatant.fieldings.filter(unit=unit).delete()
            units.set_job(unit, Job.NONE)
    combatant.rolled_units.all().delete()
    combatant.has_picked = True
    combatant.save(update_fields=["has_picked"])
    act.log(f"{army} will field {listed(chosen) or 'no units'} in {combatant.battle}.", army=army)


def clear_pick(combatant: Combatant) -> None:
    Unit.objects.filter(fieldings__combatant=combatant).update(job=Job.NONE)
    combatant.fieldings.all().delete()
    combatant.rolled_units.all().delete()


@command(GM)
def start(act: Act, *, battle: Battle) -> None:
    require_planned(battle)
    _require_no_obstacle(battle)
    combatants = list(battle.combatants.select_related("army__faction"))
    if undecided := [combatant.army for combatant in combatants if not combatant.has_picked]:
        raise Refusal(f"{listed(undecided)} must pick units first. A GM can pick for any army.")
    rolled_units.bring_to_the_field(act, battle)
    fielded = [c for combatant in combatants for c in candidates(combatant) if c.is_picked]
    for candidate in fielded:
        if candidate.obstacle:
            raise Refusal(
                f"{candidate.unit} can no longer fight: {candidate.obstacle}. "
                "Change the units that its army picked."
            )
    Army.objects.filter(combats__battle=battle).update(is_hidden=False)
    for unit in (candidate.unit for candidate in fielded):
        units.lapse_unrolled_hits(act, unit)
        units.note_use(unit, "fielded")
        unit.job, unit.last_fought_week, unit.no_recovery = Job.FIELDED, act.campaign.week, False
        unit.save(update_fields=["job", "last_fought_week", "no_recovery"])
    battle.status, battle.week = Battle.Status.UNDER_WAY, act.campaign.week
    battle.save(update_fields=["status", "week"])
    battle.combatants.filter(fieldings=None).update(has_reported=True)
    fieldings = _note_how_they_go_in(battle)
    registry.battle_started(act, battle, fieldings)
    act.log(
        f"{battle} began at {battle.site}, with {counted(len(fielded), 'unit')} on the field.",
        topic=Topic.BATTLE,
        subject=battle,
    )
    act.mention([*(candidate.unit for candidate in fielded), *(each.army for each in combatants)])


def _note_how_they_go_in(battle: Battle) -> list[Fielding]:
    rows = Fielding.objects.filter(combatant__battle=battle)
    fieldings = list(rows.select_related("unit__army", "unit__design", "unit__pilot"))
    for fielding in fieldings:
        unit = fielding.unit
        fielding.fielded_as, fielding.old_wounds = unit.design.name, unit.pilot.wounds if unit.pilot else 0
    Fielding.objects.bulk_update(fieldings, ["fielded_as", "old_wounds"])
    return fieldings


@command(GM)
def call_off(act: Act, *, battle: Battle) -> None:
    require_planned(battle)
    _require_no_obstacle(battle)
    for combatant in battle.combatants.all():
        clear_pick(combatant)
    battle.status = Battle.Status.CALLED_OFF
    battle.save(update_fields=["status"])
    act.log(f"{battle} was called off.", topic=Topic.BATTLE, subject=battle)


@command(GM)
def set_no_recovery(act: Act, *, combatant: Combatant, barred: bool) -> None:
    """R1. Before the army's report this marks the battle; after it, the units that still bear its damage."""
    battle = combatant.battle
    if battle.site.is_outreach and barred:
        raise Refusal(f"Units at {battle.site} can always be repaired.")
    combatant.no_recovery = barred
    combatant.save(update_fields=["no_recovery"])
    if combatant.has_reported:
        for fielding in left_with(combatant).select_related("unit"):
            unit = fielding.unit
            fought_since = unit.fieldings.filter(
                pk__gt=fielding.pk, combatant__battle__week__isnull=False
            ).exists()
            if not fought_since and (not barred or unit.site_id == battle.site_id):
                unit.no_recovery = barred
                unit.save(update_fields=["no_recovery"])
                units.come_to_rest(act, [unit])
    verdict = "cannot repair or reload" if barred else "can repair and reload"
    act.log(f"{combatant.army} {verdict} after {battle}.", army=combatant.army)


def require_planned(battle: Battle) -> None:
    if not battle.is_planned:
        raise Refusal(f"{battle} is already {battle.status}.")


def _require_two_sides(sides: Mapping[Army, Side]) -> None:
    if len(set(sides.values())) < 2:
        raise Refusal("A battle needs armies on at least two different sides.")


def _require_no_obstacle(battle: Battle) -> None:
    for obstacle in registry.obstacles_to(battle):
        raise Refusal(obstacle.text)
