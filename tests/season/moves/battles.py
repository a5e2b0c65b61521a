"""Battles from planning to salvage, with the kinks that are rolled for them."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from campaign.armies.services import units
from campaign.battles.selectors.battles import candidates
from campaign.battles.selectors.opposition import OppositionRecipe, OtherSide, propose
from campaign.battles.selectors.reopening import why_final
from campaign.battles.selectors.results import BattleResults
from campaign.battles.selectors.salvage import armies_in, listable, losses
from campaign.battles.services import battles, opposition, reopening, reports, results, salvage, stories
from campaign.designs.catalogue.munitions import other_munitions
from campaign.designs.condition import SectionState
from campaign.designs.machine import Machine
from campaign.designs.mul import Deployed, read_mul
from campaign.library.selectors.library import Search
from campaign.models import Army, Battle, Combatant, Fielding, Membership, ResultFile, Site, Unit
from campaign.rules.battles.damage import after_battle
from campaign.rules.battles.limits import NO_LIMITS, BattleLimits, ForceMeasure, excess
from campaign.rules.battles.matching import Absence
from campaign.rules.battles.salvage import SalvageOutcome
from campaign.rules.battles.story import DRAW
from campaign.rules.economy.pilots import Skills
from campaign.rules.presets import Preset
from tests.season.season import EVERY_KIND, MACHINES, TROOPS, Mood, move
from tests.support.files.mul import as_saved_by_megamek
from workshop.models import GameKinks
from workshop.services import kinks

PLANNED, UNDER_WAY = Battle.Status.PLANNED, Battle.Status.UNDER_WAY
REPORTING = {
    "combatant__has_reported": False,
    "combatant__awaits_confirmation": False,
    "combatant__battle__status": UNDER_WAY,
}
WITH_FILES = (Preset.BATTLETECH,)


def battered(season, machine, kinks=()):
    """Its sheet with more damage than it has: a scratch, as a rule, and now and then a section gone."""
    marked, sheet = machine.condition, machine.sheet
    exposed = (section for section in sheet.sections if section.is_troops or not sheet.troopers)
    for section in season.some(filter(machine.is_attached, exposed), 0.4):
        was = marked.section(section.code)
        states = [SectionState.DESTROYED, *[SectionState.MISSING, SectionState.KEPT] * section.is_limb]
        worse = replace(
            was,
            state=season.any(states) if season.chance(0.08 if section.is_core else 0.15) else was.state,
            armor_lost=season.random.randint(was.armor_lost, section.armor),
            structure_lost=season.random.randint(
                was.structure_lost, max(section.structure - 1, was.structure_lost)
            ),
        )
        marked = marked.with_section(section.code, worse)
    for component in sheet.components:
        if not machine.is_absent(component):
            fired = component.shots - season.random.randint(0, machine.shots_left(component))
            marked = marked.with_shots_fired(component.slot, fired)
    # These are spared, so that any damage to them afterwards can only have come from the kinks.
    kinked = {key for slot, component in sheet.by_slot.items() if slot in kinks for key in component.effects}
    for effect in season.some(
        (e for e in sheet.effects if machine.points_left(e) and e.key not in kinked), 0.4
    ):
        marked = marked.with_effect(effect, effect.points - season.roll(machine.points_left(effect)) + 1)
    slots = [slot for slot, c in sorted(sheet.by_slot.items()) if c.hittable and not machine.is_absent(c)]
    return replace(marked, hits=marked.hits.union(season.some(slots, 1.5 / (len(slots) + 3))))


@move(5)
def plan_battle(season):
    season.unless(Battle.objects.filter(status__in=(PLANNED, UNDER_WAY)).count() >= 1 + season.chance(0.2))
    site = season.any(Site.objects.all())
    armies = season.random.sample(list(Army.objects.order_by("pk")), season.any([2, 2, 2, 3]))
    able = Unit.objects.filter(site=site, army__in=armies, job="none", state__in=("ready", "damaged"))
    season.unless(able.count() < 2)
    sides = {army: season.roll(2) if season.is_wild else 1 + place % 2 for place, army in enumerate(armies)}
    grant = season.any([0, 10 * season.campaign.bid_step])
    return season.by_gm(
        battles.plan,
        name=f"Battle of week {season.week}",
        site=site,
        sides=sides,
        grant=grant,
        **_terms(season),
    )


def _terms(season):
    limits = [
        NO_LIMITS,
        BattleLimits(bv=500 * season.count(8)),
        BattleLimits(tons=50 * season.count(3), units=season.count(2)),
    ]
    return {
        "briefing": season.any(["", "Hold **the ridge**."]),
        "starts_at": season.any([None, timezone.now() + timedelta(days=season.roll(6))]),
        "limits": season.any(limits),
    }


@move(0.5, after=(plan_battle,))
def amend_battle(season):
    return season.by_gm(battles.amend, battle=season.one(Battle.objects, status=PLANNED), **_terms(season))


@move(0.5, after=(plan_battle,))
def change_sides(season):
    battle = season.one(Battle.objects, status=PLANNED)
    armies = season.random.sample(list(Army.objects.order_by("pk")), season.any([2, 3]))
    sides = {army: 1 + place % 2 for place, army in enumerate(armies)}
    return season.by_gm(battles.change_sides, battle=battle, sides=sides)


@move(12, after=(plan_battle,))
def roll_opposition(season):
    combatant = season.one(
        Combatant.objects, battle__status=PLANNED, army__is_opposition=True, has_picked=False
    )
    skills, measure = Skills(season.roll(5), 5), season.any([ForceMeasure.BV, ForceMeasure.TONS])
    target = max(round(OtherSide(combatant).total(measure)), 1)
    recipe = OppositionRecipe(measure, target, season.roll(2), skills, Search())
    proposed = season.quietly(lambda: propose(combatant, recipe, random=season.random).units, otherwise=[])
    season.unless(not proposed)
    return season.by_gm(
        opposition.accept, combatant=combatant, designs=[each.design for each in proposed], skills=skills
    )


@move(3, after=(plan_battle,))
def lend_opposition(season):
    combatant = season.one(
        Combatant.objects, battle__status__in=(PLANNED, UNDER_WAY), army__is_opposition=True, lent_to=None
    )
    borrower = season.one(Membership.objects, is_gm=False)
    return season.by_gm(opposition.lend, combatant=combatant, borrower=borrower)


def by_reporter(season, combatant, service, /, **arguments):
    """W9: a player who was lent the army reports for it, and can do nothing else."""
    if combatant.is_lent_to(combatant.lent_to):
        return season.by_one_of([*[combatant.lent_to.user] * 5, season.game.gm], service, **arguments)
    return season.by(combatant.army, service, **arguments)


def _pick(season, combatant, odds):
    able = [each.unit for each in candidates(combatant) if season.is_wild or not each.obstacle]
    pick = {"combatant": combatant, "chosen": season.some(able, odds)[:4]}
    if not excess(pick["chosen"], combatant.battle.limits):
        return season.by(combatant.army, battles.pick, **pick)
    if combatant.army.player and season.mood is Mood.FAIR and season.chance(0.3):  # V3
        return replace(season.by_one_of([combatant.army.player], battles.pick, **pick), is_forbidden=True)
    return season.by_gm(battles.pick, **pick)


@move(40)
def pick_units(season):
    combatant = season.one(Combatant.objects, battle__status=PLANNED, has_picked=False)
    picked = Fielding.objects.filter(combatant__battle=combatant.battle)
    is_all_infantry = season.weeks_played > 2 and not season.done["declare_over"] and not picked.exists()
    return _pick(season, combatant, 0 if is_all_infantry else 0.9)


@move(1)
def change_pick(season):
    return _pick(season, season.one(Combatant.objects, battle__status=PLANNED, has_picked=True), 0.7)


@move(30)
def start_battle(season):
    ready = season.suiting(Battle.objects, status=PLANNED)
    if not season.is_wild:
        ready = ready.exclude(combatants__has_picked=False).exclude(auctions__bidders__is_awaited=True)
    battle = season.any(ready)
    if season.chance(0.8):
        season.load_next_roll((6, season.any([4, 6, 6, 6])))  # Kinks hits, and often a shutdown (K2).
    return season.by_gm(battles.start, battle=battle)


@move(0.3, after=(plan_battle,))
def call_off_battle(season):
    return season.by_gm(battles.call_off, battle=season.one(Battle.objects, status=PLANNED))


@move(2, after=(plan_battle,))
def roll_piloting(season):
    game = season.one(GameKinks.objects, fielding__combatant__has_reported=False)
    season.unless(not game.starts_shut_down)
    roll = {"turn": game.piloting_rolls.count() + season.count(1), "typed": season.typed_dice()}
    return season.by(game.fielding.unit.army, kinks.roll_piloting, game=game, **roll)


@move(150, after=(plan_battle,), kinds=EVERY_KIND)
def mark_damage(season, kind):
    """The player copies the sheet as it stood at the end of the game, kinks hits and all."""
    fielding = season.one(Fielding.objects.filter(unit__design__kind=kind), marked__isnull=True, **REPORTING)
    marked = battered(season, fielding.unit.machine, fielding.temporary_slots)
    marked = replace(marked, hits=marked.hits | fielding.temporary_slots)
    if season.is_wild and season.chance(0.5):
        marked = replace(marked, sections={})
    pilot = {"pilot_wounds": season.any([0, 0, 0, 1, 2, 6]), "has_ejected": season.chance(0.15)}
    return by_reporter(
        season, fielding.combatant, reports.mark_damage, fielding=fielding, marked=marked, **pilot
    )


@move(12, after=(plan_battle,), kinds=(*MACHINES, *TROOPS))
def upload_results(season, kind):
    """MegaMek, too, knows a kinks hit only as a hit. Some bins were given another munition in its lobby."""
    fielding = season.one(Fielding.objects.filter(unit__design__kind=kind), **REPORTING)
    unit = fielding.unit
    began = unit.machine if season.chance(0.8) else Machine(unit.design.sheet)  # Or it was played as new.
    bins = season.some(filter(other_munitions, filter(began.is_usable, began.sheet.components)))
    munitions = {each.slot: season.any(other_munitions(each)).key for each in bins}
    began = began.reloaded({**began.condition.munitions, **munitions})
    ended = Machine(began.sheet, after_battle(began, battered(season, began, fielding.temporary_slots)))
    played = Deployed(unit.design.blueprint, ended, fielding.tag, temporary_hits=fielding.temporary_slots)
    files = [("result.mul", read_mul(as_saved_by_megamek(played)))]
    return by_reporter(season, fielding.combatant, results.upload, combatant=fielding.combatant, files=files)


@move(12, only=WITH_FILES, after=(plan_battle, upload_results))
def identify_unit(season):
    fielding = season.one(Fielding.objects.exclude(combatant__battle__result_files=None), **REPORTING)
    combatant = fielding.combatant
    is_in_question = BattleResults(combatant.battle).in_question([fielding])
    season.unless(not is_in_question and season.done["identify_unit"])
    return by_reporter(season, combatant, results.identify, fielding=fielding, answer=season.any(Absence))


@move(0.5, only=WITH_FILES, after=(plan_battle, upload_results))
def take_back_file(season):
    file = season.one(ResultFile.objects, battle__status=UNDER_WAY)
    return by_reporter(season, file.brought_by, results.take_back, file=file)


@move(36)
def file_report(season):
    combatant = season.one(Combatant.objects, battle__status=UNDER_WAY, has_reported=False)
    season.unless(combatant.fieldings.filter(marked__isnull=True).exists() and season.chance(0.8))
    if combatant.awaits_confirmation:
        return season.by_gm(reports.file, combatant=combatant)
    return by_reporter(season, combatant, reports.file, combatant=combatant)


@move(1)
def reopen_report(season):
    filed = Combatant.objects.filter(battle__week__gte=season.week - 1)
    combatant = season.any(filed.filter(has_reported=True) | filed.filter(awaits_confirmation=True))
    season.unless(combatant.has_reported and why_final(combatant))
    return season.by_gm(reopening.reopen, combatant=combatant, reason="A hit was missed")


@move(10)
def declare_over(season):
    battle = season.any(Battle.objects.filter(status=UNDER_WAY))
    season.unless(battle.combatants.filter(has_reported=False).exists())
    return season.by_gm(reports.declare_over, battle=battle)


@move(5)
def settle_salvage(season):
    battle = season.one(Battle.objects, status=Battle.Status.OVER, is_closed=False)
    takers = list(Army.objects.order_by("pk")) if season.is_wild else armies_in(battle)
    verdicts = {
        loss.casualty: SalvageOutcome.KEPT
        if loss.why_it_stays and not season.is_wild
        else season.any([SalvageOutcome.KEPT, SalvageOutcome.FIXERS, SalvageOutcome.FIXERS, *takers])
        for loss in losses(battle)
    }
    return season.by_gm(
        salvage.close, battle=battle, verdicts=verdicts, winner=season.any([None, 1, 2, DRAW])
    )


@move(1, after=(plan_battle,))
def give_result(season):
    battle = season.one(Battle.objects, status=Battle.Status.OVER)
    return season.by_gm(stories.give_result, battle=battle, winner=season.any([season.count(2), DRAW]))


@move(0.5, after=(plan_battle,))
def write_after_action_note(season):
    combatant = season.one(Combatant.objects, has_reported=True, army__retired_week=None)
    return season.by(
        combatant.army, stories.write_note, combatant=combatant, note=season.any(["", "We *held*."])
    )


@move(1, after=(plan_battle,))
def rule_on_recovery(season):
    recent = {"battle__week__gte": season.week - 3, "battle__site__is_outreach": False}
    combatant = season.one(Combatant.objects, fieldings__isnull=False, **recent)
    return season.by_gm(battles.set_no_recovery, combatant=combatant, barred=season.chance(0.8))


@move(0.5, after=(rule_on_recovery,))
def lift_no_recovery(season):
    return season.by_gm(units.lift_no_recovery, unit=season.one(Unit.objects, no_recovery=True))


@move(1, after=(plan_battle,), kinds=EVERY_KIND)
def add_to_salvage(season, kind):
    battle = season.one(Battle.objects, status=Battle.Status.OVER, week__gte=season.week - 3)
    fielded = (each for each in listable(battle).values() if isinstance(each, Fielding))
    left_behind = season.any(each for each in fielded if each.unit.design.kind == kind)
    return season.by_gm(salvage.add_to_list, battle=battle, key=left_behind.tag)


@move(2, after=(plan_battle, add_to_salvage), kinds=EVERY_KIND)
def award_salvage(season, kind):
    """One unit changes hands, and the rest are kept."""
    battle = season.one(Battle.objects, status=Battle.Status.OVER, is_closed=False)
    lost = losses(battle)
    prize = season.any(each for each in lost if each.unit.design.kind == kind and not each.why_it_stays)
    taker = season.any(army for army in armies_in(battle) if army != prize.casualty.owner)
    verdicts = {each.casualty: taker if each is prize else SalvageOutcome.KEPT for each in lost}
    return season.by_gm(salvage.close, battle=battle, verdicts=verdicts)
