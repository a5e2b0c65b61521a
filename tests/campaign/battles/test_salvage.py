"""Closing a battle."""

import re

import pytest

from campaign.armies.services import units
from campaign.battles.selectors import salvage
from campaign.battles.services import reports
from campaign.battles.services import salvage as services
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.home.selectors import waiting
from campaign.models import Unit
from campaign.rules.battles.salvage import SalvageOutcome
from campaign.rules.refusal import Refusal
from tests.support.campaigns import factory
from tests.support.campaigns.economy import BEHEADED, WRECKED, close, contract, engine_out, fight, without
from tests.support.campaigns.factory import LASER
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words
from tests.workshop.repairs import repairing
from workshop.services.stripping import strip


def waiting_on_the_gm(game):
    return [item.text for item in waiting.everything(game.campaign) if item.army is None]


def test_f11_a_battle_that_left_no_casualty_closes_by_itself(game):
    battle = game.fight({game.unit(): without("LA")})
    assert battle.is_closed
    assert waiting_on_the_gm(game) == []


def test_f11_a_battle_with_a_casualty_waits_for_the_gm_and_closes_once(game):
    unit = game.unit()
    battle = game.fight({unit: BEHEADED})
    assert ["salvage from Skirmish" in text for text in waiting_on_the_gm(game)] == [True]
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, services.close, battle=battle, verdicts={})
    close(game, battle)
    assert waiting_on_the_gm(game) == []
    assert fresh(unit).army == game.ravens
    with pytest.raises(Refusal, match="already closed"):
        close(game, battle, {unit: game.wolves})


def test_f11_an_award_to_no_army_is_refused_and_does_not_lose_the_unit_to_the_fixers(game):
    unit = game.unit()
    with pytest.raises(Refusal, match="Choose the army"):
        close(game, game.fight({unit: BEHEADED}), {unit: SalvageOutcome.AWARDED})


def test_f11_a_battle_is_not_closed_before_every_report_is_in(game):
    with pytest.raises(Refusal, match="is under way"):
        close(game, game.battle(game.unit()))


def test_f11_salvage_arrives_in_its_real_condition_at_its_cost_on_arrival_without_its_pilot(game):
    unit = game.unit(site=game.ridge)
    battle = game.battle(unit)
    game.by_gm(reports.mark_damage, fielding=unit.fieldings.get(), marked=BEHEADED, has_ejected=True)
    game.by_gm(reports.file, combatant=battle.combatants.first())
    before, funds = fresh(unit), game.funds(game.wolves)
    close(game, battle, {unit: game.wolves})
    after = fresh(unit)
    assert (after.army, after.site, after.pilot, after.damage) == (
        game.wolves,
        game.ridge,
        None,
        before.damage,
    )
    assert fresh(before.pilot).army == game.ravens
    sheet = unit.design.sheet
    head = sheet.section("HD").part.price + sum(c.part.price for c in sheet.components_in("HD"))
    assert after.outlay == unit.design.cost - head
    assert game.funds(game.wolves) == funds


def test_f11_salvage_has_the_recovery_of_its_new_army_and_keeps_its_repair_rolls(game):
    unit = game.unit(site=game.ridge)
    battle = game.fight({unit: engine_out(unit)})
    Unit.objects.update(no_recovery=True)
    close(game, battle, {unit: game.wolves})
    assert fresh(unit).risks_its_rolls


def test_f11_salvage_goes_only_to_an_army_of_that_battle(game):
    unit = game.unit()
    with pytest.raises(Refusal, match="Bystanders did not"):
        close(game, game.fight({unit: WRECKED}), {unit: game.army("Bystanders")})


def test_a_unit_worked_on_meanwhile_goes_as_it_is_now_and_the_gm_is_told(game):
    unit = game.unit()
    battle = game.fight({unit: engine_out(unit).with_shots_fired(Slot("RT", 1), 4)})
    repairing.order(game, unit, "fit-RT-1")
    assert "worked on it" in game.visitor(game.gm).read("campaign:close_battle", battle)
    close(game, battle, {unit: game.wolves})
    assert fresh(unit).condition.shots_fired == {}


def test_f11_a_unit_on_the_salvage_list_is_stripped_only_once_the_battle_is_closed(game):
    unit, alice = game.unit(), game.visitor(game.alice)
    battle = game.fight({unit: WRECKED})
    with pytest.raises(Refusal, match="on the salvage list of Skirmish"):
        game.by(game.alice, strip, unit=unit, slots=[LASER])
    assert "Strip parts" not in alice.read("campaign:unit", unit) + alice.read("workshop:repair_unit", unit)
    close(game, battle)
    assert "Strip parts" in alice.read("workshop:repair_unit", unit)
    game.by(game.alice, strip, unit=unit, slots=[LASER])
    assert game.stores() == {"Medium Laser": 1}


def test_f11_a_unit_on_the_salvage_list_is_refitted_only_once_the_battle_is_closed(game):
    unit = game.unit()
    battle = game.fight({unit: engine_out(unit)})
    draft = factory.draft_refit(game, unit, lambda editor: editor.remove(LASER))
    with pytest.raises(Refusal, match="on the salvage list of Skirmish"):
        factory.file(game, draft)
    assert game.stores() == {}
    close(game, battle)
    factory.file(game, draft)
    assert game.stores() == {"Medium Laser": 1}


def shipped(game, unit):
    game.ship(unit, to=game.ridge)
    game.advance()


def picked_again(game, unit):
    units.set_condition(fresh(unit), Condition())
    game.battle(unit, start=False)


def fielded_again(game, unit):
    units.set_condition(fresh(unit), Condition())
    game.fight({unit: Condition()})


@pytest.mark.parametrize(
    ("meanwhile", "reason"),
    [
        (shipped, "it has been shipped from Outreach"),
        (fielded_again, "it has fought again"),
        (lambda game, unit: game.ship(unit, to=game.ridge), "it is leaving"),
        (picked_again, "it is picked for a battle"),
    ],
)
@pytest.mark.parametrize("to_the_fixers", [True, False])
def test_f11_a_unit_that_has_moved_on_stays_with_its_army(game, meanwhile, reason, to_the_fixers):
    unit = game.unit()
    battle = game.fight({unit: engine_out(unit)})
    meanwhile(game, unit)
    with pytest.raises(Refusal, match=reason):
        close(game, battle, {unit: SalvageOutcome.FIXERS if to_the_fixers else game.wolves})
    assert reason in game.visitor(game.gm).read("campaign:close_battle", battle)
    close(game, battle)
    assert fresh(battle).is_closed


@pytest.mark.parametrize(
    ("rights", "expected"),
    [
        (None, ["fixers"] * 3),
        ("none", ["fixers"] * 3),
        ("shared", ["Ravens", "fixers", "Wolves"]),
        ("full", ["Ravens", "Wolves", "Ravens"]),
    ],
)
def test_w4_f11_the_salvage_rights_preselect_who_gets_the_oppositions_losses(game, rights, expected):
    pirates = game.army("Pirates", is_opposition=True)
    if rights:
        contract(game, game.ravens, game.wolves, salvage_rights=rights)
    own, *theirs = (game.unit(army, site=game.ridge) for army in (game.ravens, pirates, pirates, pirates))
    battle = fight(game, {game.ravens: 1, game.wolves: 1, pirates: 2}, dict.fromkeys([own, *theirs], WRECKED))
    suggested = salvage.suggestions(battle, salvage.losses(battle))
    by_unit = {casualty.fielding.unit: str(verdict) for casualty, verdict in suggested.items()}
    assert [by_unit[unit] for unit in (own, *theirs)] == ["kept", *expected]


def test_the_gm_closes_from_one_page_with_its_choices_as_they_stand(game):
    pirates = game.army("Pirates", is_opposition=True)
    contract(game, game.ravens, salvage_rights="full")
    prize = game.unit(pirates, site=game.ridge)
    battle = fight(game, {game.ravens: 1, pirates: 2}, {prize: BEHEADED})
    gm = game.visitor(game.gm)
    page = gm.get("campaign:close_battle", battle)
    assert "Ravens fought under Garrison . Full salvage" in words(page)
    chosen = dict(re.findall(r'name="(casualty-\d+)" value="(\w+)"[^>]* checked', page.text))
    for _ in range(2):
        done = gm.post("campaign:close_battle", battle, form_key="once", **chosen)
    assert "Awarded to Ravens" in words(done)
    assert fresh(prize).army == game.ravens
    assert game.log().count("Raid was closed, with 1 unit awarded.") == 1
