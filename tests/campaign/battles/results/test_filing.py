import io

import pytest

from campaign.armies.services import pilots
from campaign.battles.services import reopening, reports
from campaign.core.boundary import acting
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.sheet import Slot
from campaign.home.selectors import waiting
from campaign.models import Casualty, Fielding, Roll
from campaign.rules.battles.salvage import SalvageOutcome
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns import economy
from tests.support.campaigns.factory import class_a, kinked, quirk, refit
from tests.support.campaigns.game import fresh
from tests.support.files.mul import entity, send, tag, unit_list
from tests.support.pages.visitor import words

HOLED = Condition({"LA": SectionCondition(armor_lost=16, structure_lost=2)}, frozenset({Slot("LA", 6)}))


def due(game):
    return [item.text for item in waiting.for_battles(game.campaign)]


def reopen(game, battle):
    game.by_gm(reopening.reopen, combatant=battle.combatants.first(), reason="Wrong arm")


def test_an_army_that_fielded_nothing_has_no_report_to_make(game):
    battle = game.battle(game.unit())
    assert due(game) == ["Report the damage from Skirmish"]
    game.by(game.alice, reports.file, combatant=battle.combatants.first())
    assert (fresh(battle).is_closed, due(game)) == (True, [])


def test_the_gm_ends_a_battle_only_if_no_report_can(game):
    gm, armed, unarmed = game.visitor(game.gm), game.battle(game.unit()), game.battle()
    assert "End Skirmish once you have played it" in due(game)
    assert "report from Ravens" in words(gm.post("campaign:declare_over", armed))
    gm.post("campaign:declare_over", unarmed)
    assert (fresh(armed).status, fresh(unarmed).is_closed) == ("under way", True)


def test_a_report_marked_by_hand_says_what_it_will_do(game):
    side = game.battle(game.unit()).combatants.first()
    game.by(game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=HOLED, pilot_wounds=6)
    page = game.visitor(game.alice).read("campaign:report", side)
    assert "Left arm armor 16 → 0; structure 8 → 6; 1 hit on Medium Laser" in page
    assert "was killed" in page


def test_by_a_setting_a_players_report_counts_only_once_a_gm_confirms_it(game):
    game.house_rules(gm_confirms_reports=True)
    unit, alice, gm = game.unit(site=game.ridge), game.visitor(game.alice), game.visitor(game.gm)
    side = game.battle(unit).combatants.first()
    game.by(game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=HOLED)
    assert "GM to confirm" in words(alice.post("campaign:report", side))
    assert "ask a GM to send it back" in words(alice.post("campaign:report", side))
    with pytest.raises(Refusal, match="sent to the GM"):
        game.by(game.alice, reports.mark_damage, fielding=side.fieldings.get(), marked=Condition())
    assert (fresh(unit).state, due(game)) == ("ready", ["Confirm the report of Ravens on Skirmish"])

    gm.post("campaign:reopen_report", side, reason="Count the ammunition")
    assert "Count the ammunition" in alice.read("campaign:report", side)
    alice.post("campaign:report", side)
    assert "Confirm the report" in gm.read("campaign:report", side)
    gm.post("campaign:report", side)
    assert (fresh(unit).state, due(game)) == ("damaged", [])


def test_reopening_puts_back_the_unit_and_its_dead_pilot_and_says_why_to_all(game):
    unit = game.unit()
    game.fight({unit: Condition({"CT": SectionCondition(armor_lost=4)})})
    before, battle = fresh(unit), game.battle(unit)
    side = battle.combatants.first()
    marked = before.condition.with_section("HD", economy.BEHEADED.section("HD"))
    game.by_gm(reports.mark_damage, fielding=side.fieldings.get(), marked=marked, pilot_wounds=6)
    game.by_gm(reports.file, combatant=side)
    economy.close(game, battle)
    assert game.visitor(game.alice).post("campaign:reopen_report", side, reason="Mine").status_code == 403
    reopen(game, battle)
    now = fresh(unit)
    assert (now.damage, now.pilot, now.pilot.wounds, now.job) == (before.damage, before.pilot, 0, "fielded")
    assert (fresh(battle).status, Casualty.objects.count()) == ("under way", 0)
    assert "reopened its report: Wrong arm" in game.visitor(game.bob).read("campaign:battle", battle)
    assert game.log()[-1] == "The report of Ravens on Skirmish was reopened: Wrong arm"
    game.by_gm(reports.file, combatant=side)
    assert (fresh(unit).state, fresh(battle).awaits_closing) == ("disabled", True)


def test_r4_structure_that_the_report_itself_had_mended_does_not_bar_reopening(game):
    unit = game.unit()
    reopen(game, game.fight({unit: HOLED}))
    assert fresh(unit).condition == Condition()


def test_k5_a_reopened_game_counts_once_and_gives_no_second_roll(game, loaded_dice):
    unit = kinked(game)
    game.ship(unit, to=game.ridge)
    game.advance()
    loaded_dice(*[(1, 1)] * 3, (6, 6))
    battle = [game.fight({unit: Condition()}) for _ in range(3)][-1]
    rolls = Roll.objects.count()
    reopen(game, battle)
    game.by_gm(reports.file, combatant=battle.combatants.first())
    assert (quirk(unit).games, Roll.objects.count()) == (3, rolls)


def roll_for_repairs(game, unit, battle):
    alice = game.visitor(game.alice)
    form = alice.get("workshop:repair_unit", unit, tick="rolls").context["form"]
    alice.confirm("workshop:repair_unit", unit, **{f.name: f.initial for f in form if f.initial})


BUILT_ON = {
    "has been worked on": roll_for_repairs,
    "has fought again": lambda game, unit, battle: game.fight({unit: fresh(unit).condition}),
    "is leaving": lambda game, unit, battle: game.ship(unit, to=game.ridge),
    "has been refitted": lambda game, unit, battle: refit(game, unit, class_a),
    "has healed or been changed": lambda game, unit, battle: game.by_gm(pilots.assign, unit=unit, pilot=None),
}


@pytest.mark.parametrize("reason", BUILT_ON)
def test_a_report_that_has_been_built_on_stays_filed(game, loaded_dice, reason):
    unit = game.unit()
    battle = game.fight({unit: HOLED})
    loaded_dice((1, 1))
    BUILT_ON[reason](game, unit, battle)
    with pytest.raises(Refusal, match=reason):
        reopen(game, battle)
    assert reason in game.visitor(game.gm).read("campaign:reopen_report", battle.combatants.first())


@pytest.mark.parametrize("reason", ["has changed hands", "was left to the Fixers"])
def test_a_report_whose_casualty_has_gone_stays_filed(game, reason):
    unit = game.unit()
    battle = game.fight({unit: economy.BEHEADED})
    economy.close(game, battle, {unit: game.wolves if "hands" in reason else SalvageOutcome.FIXERS})
    with pytest.raises(Refusal, match=reason):
        reopen(game, battle)


@pytest.mark.once
def test_a_moved_campaign_keeps_its_battles_ids_and_reopens_with_its_own_pilot(game):
    unit = game.unit()
    side = game.battle(unit).combatants.first()
    send(game.visitor(game.alice), side, unit_list(entity(id=tag(side.battle, unit), hits="Dead")))
    game.by_gm(reports.file, combatant=side)
    moved = campaign_file.load(io.BytesIO(game.download()), founder=game.gm, key="moved")
    copy = Fielding.objects.get(campaign=moved)
    with acting(moved.pk, game.gm) as act:
        reopening.reopen(act, combatant=copy.combatant, reason="She lived")
    pilot = fresh(copy.unit).pilot
    assert (pilot.campaign, pilot.wounds, fresh(unit.pilot).wounds) == (moved, 0, 6)
    assert fresh(copy).pilot_wounds == 6  # Marked again from the file, which still finds its unit.
