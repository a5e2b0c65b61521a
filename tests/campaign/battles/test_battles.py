import pytest

from campaign.armies.services import pilots, units
from campaign.battles.selectors.battles import candidates
from campaign.battles.services import battles, reports
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.sheet import Slot
from campaign.library.services import library
from campaign.models import Faction
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK

HIT = Condition(hits=frozenset({Slot("RA", 3)}))


def side_of(battle, army):
    return battle.combatants.get(army=army)


def obstacles(battle, army):
    return [candidate.obstacle for candidate in candidates(side_of(battle, army))]


def test_units_that_cannot_fight_say_why(game):
    wreck, headless, _able, picked = (game.unit(site=game.ridge) for _ in range(4))
    gone = SectionCondition(SectionState.DESTROYED)
    game.fight({wreck: Condition({"CT": gone}), headless: Condition({"HD": gone})})
    game.battle(picked, start=False)
    game.unit(site=game.ridge, piloted=False)
    game.unit()
    game.ship(game.unit(), to=game.ridge)
    battle = game.battle(start=False)
    assert obstacles(battle, game.ravens) == [
        "it is a wreck",
        "its head is gone",
        None,
        "it is picked for another battle",
        "it has no pilot",
        "it is at Outreach, and the battle is at Kettle Ridge",
        "it is in transit until week 2",
    ]
    with pytest.raises(Refusal, match="cannot fight: it is a wreck"):
        game.by(game.alice, battles.pick, combatant=side_of(battle, game.ravens), chosen=[wreck])


def test_f7_a_unit_cannot_be_fielded_against_its_home_faction_by_another(marines):
    design = marines.by_gm(library.add_plain, plain=TANK, faction=Faction.objects.get(name="Dran"))
    for army in (marines.ravens, marines.wolves):
        marines.unit(army, design, site=marines.ridge, piloted=False)
    battle = marines.battle(start=False)
    assert obstacles(battle, marines.ravens) == ["a Dran vehicle cannot be used against its own faction"]
    assert obstacles(battle, marines.wolves) == [None]


def test_a_battle_needs_two_sides_and_every_pick(game):
    with pytest.raises(Refusal, match="two different sides"):
        game.by_gm(battles.plan, name="Parade", site=game.ridge, sides={game.ravens: 1, game.wolves: 1})
    battle = game.by_gm(
        battles.plan, name="Raid", site=game.ridge, sides={game.ravens: 1, game.wolves: 2}, grant=7
    )
    assert game.funds(game.wolves) == 20_000_007
    with pytest.raises(Refusal, match="Ravens and Wolves must pick"):
        game.by_gm(battles.start, battle=battle)


def test_a_pick_is_checked_again_at_the_start(game):
    unit = game.unit(site=game.ridge)
    battle = game.battle(unit, start=False)
    game.by(game.alice, pilots.assign, unit=unit, pilot=None)
    with pytest.raises(Refusal, match="can no longer fight: it has no pilot"):
        game.by_gm(battles.start, battle=battle)


def test_changing_a_pick_or_calling_the_battle_off_frees_the_units(game):
    first, second = game.unit(site=game.ridge), game.unit(site=game.ridge)
    battle = game.battle(first, second, start=False)
    game.by(game.alice, battles.pick, combatant=side_of(battle, game.ravens), chosen=[second])
    assert (fresh(first).is_free, fresh(second).is_free) == (True, False)
    game.by_gm(battles.call_off, battle=battle)
    assert fresh(second).is_free


def test_damage_counts_when_the_report_is_filed_and_only_once(game):
    unit = game.unit(site=game.ridge)
    battle = game.battle(unit, game.unit(game.wolves, site=game.ridge))
    side = side_of(battle, game.ravens)
    game.by(game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=HIT, pilot_wounds=2)
    assert fresh(unit).state == "ready"
    game.by(game.alice, reports.file, combatant=side)
    with pytest.raises(Refusal, match="already filed"):
        game.by(game.alice, reports.file, combatant=side)
    unit = fresh(unit)
    assert (unit.state, unit.is_free, unit.pilot.wounds, fresh(battle).status) == (
        "damaged",
        True,
        2,
        "under way",
    )
    game.by(game.bob, reports.file, combatant=side_of(battle, game.wolves))
    assert fresh(battle).status == "over"


def test_w6_six_wounds_kill(game):
    unit = game.unit(site=game.ridge)
    side = side_of(game.battle(unit), game.ravens)
    game.by(
        game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=Condition(), pilot_wounds=6
    )
    game.by(game.alice, reports.file, combatant=side)
    assert (fresh(unit).pilot, fresh(unit.pilot).is_dead) == (None, True)


def test_r2_hits_left_unrolled_fail_when_the_unit_fights_again(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: HIT})
    battle = game.battle(unit, start=False)
    assert "repair rolls to make" in game.visitor(game.gm).read("campaign:battle", battle)
    game.by_gm(battles.start, battle=battle)
    assert not fresh(unit).awaits_rolls


def test_r1_no_recovery_lasts_until_the_next_fight_and_keeps_the_rolls(game):
    unit = game.unit(site=game.ridge)
    game.fight({unit: HIT}, no_recovery=True)
    assert fresh(unit).no_recovery
    game.fight({unit: HIT})
    assert (fresh(unit).no_recovery, fresh(unit).awaits_rolls) == (False, True)


def test_r1_the_gm_can_mark_or_lift_no_recovery_after_the_report(game):
    stayed, fought_on = game.unit(site=game.ridge), game.unit(site=game.ridge)
    side = side_of(game.fight({stayed: HIT, fought_on: HIT}), game.ravens)
    game.fight({fought_on: HIT})
    game.by_gm(battles.set_no_recovery, combatant=side, barred=True)
    assert (fresh(stayed).no_recovery, fresh(fought_on).no_recovery) == (True, False)
    game.by_gm(units.lift_no_recovery, unit=stayed)
    assert not fresh(stayed).no_recovery
