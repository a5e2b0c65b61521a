"""A battle's files and salvage, when the campaign has moved on around them."""

from dataclasses import replace

import pytest

from campaign.armies.services import armies, units
from campaign.battles.services import battles, reports
from campaign.designs.condition import Condition
from campaign.designs.mul import read_mul
from campaign.designs.mul.embedding import pack
from campaign.models import Pilot
from tests.support.campaigns import economy, factory
from tests.support.campaigns.game import fresh
from tests.support.files.mul import destroyed, entity, send, tag, unit_list
from tests.support.pages.visitor import words


def close_with(game, battle, verdict):
    gm = game.visitor(game.gm)
    names = gm.get("campaign:close_battle", battle).context["form"].fields.keys() - {"winner"}
    gm.post("campaign:close_battle", battle, **dict.fromkeys(names, verdict))
    return len(names)


@pytest.mark.parametrize("uploaded_first", [True, False])
@pytest.mark.parametrize(("hits", "wounds"), [(2, 1), (5, 4), ("Dead", 6)])
def test_w6_a_week_that_ends_in_mid_battle_heals_one_old_wound_and_nobody_dead(
    game, hits, wounds, uploaded_first
):
    unit, alice = game.unit(), game.visitor(game.alice)
    Pilot.objects.update(wounds=2)
    side = game.battle(unit).combatants.first()
    steps = [lambda: send(alice, side, unit_list(entity(id=tag(side.battle, unit), hits=hits))), game.advance]
    for step in steps if uploaded_first else reversed(steps):
        step()
    [sent] = read_mul(alice.get("campaign:download_force", side).content).entities
    game.by_gm(reports.file, combatant=side)
    assert (fresh(unit.pilot).wounds, sent.crew.hits) == (wounds, 2)


def test_f11_salvage_that_is_refitted_under_a_new_name_is_not_offered_again(game, barons):
    unit, gm = game.unit(), game.visitor(game.gm)
    battle = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()}, site=game.outreach)
    side, enemy = battle.combatants.first(), entity(id=7, ejected="true")
    send(gm, side, unit_list(entity(id=tag(battle, unit)), enemy))
    close_with(game, battle, game.ravens)
    factory.refit(game, game.ravens.units.get(origin="salvaged"), factory.class_a)
    assert "uploaded" in send(gm, side, unit_list(enemy))
    assert fresh(battle).is_closed


def test_f11_an_armys_own_unit_is_no_enemy_once_it_is_refitted(game, barons):
    unit = game.unit()
    battle = game.by_gm(battles.plan, name="Raid", site=game.outreach, sides={game.ravens: 1, barons: 2})
    for side, chosen in zip(battle.combatants.all(), ([unit], []), strict=True):
        game.by_gm(battles.pick, combatant=side, chosen=chosen)
    game.by_gm(battles.start, battle=battle)
    side = battle.combatants.first()
    send(game.visitor(game.alice), side, unit_list(entity(ejected="true")))
    game.by_gm(reports.file, combatant=side)
    assert close_with(game, battle, "kept") == 1
    factory.refit(game, unit, factory.class_a)
    assert "uploaded" in send(game.visitor(game.gm), side, unit_list(entity(ejected="true", hits=1)))
    assert fresh(battle).is_closed


def test_f11_a_closed_battle_takes_no_file_from_a_player(game, barons):
    unit, alice = game.unit(site=game.ridge), game.visitor(game.alice)
    side = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()}).combatants.first()
    assert "only a GM can add a file" in send(alice, side, unit_list(entity(destroyed("CT"), id=9)))
    assert (fresh(side.battle).is_closed, side.battle.result_files.count()) == (True, 0)
    assert "Upload the files" not in alice.read("campaign:results", side)


def test_f11_the_gm_lists_a_unit_that_was_left_immobile(game):
    unit, gm = game.unit(game.wolves), game.visitor(game.gm)
    battle = game.fight({unit: economy.without("LL", "RL")})
    assert (battle.is_closed, "Add a unit to the salvage list" in gm.read("campaign:battle", battle)) == (
        True,
        True,
    )
    assert game.visitor(game.alice).post("campaign:add_to_salvage", battle).status_code == 403
    assert "listed by the GM" in words(gm.post("campaign:add_to_salvage", battle, key=tag(battle, unit)))
    assert "no units to add" in words(gm.post("campaign:add_to_salvage", battle, key=tag(battle, unit)))
    assert (close_with(game, battle, game.ravens), fresh(unit).army) == (1, game.ravens)


def test_f11_the_gm_lists_an_immobile_enemy_that_only_the_files_show(game, barons):
    unit, gm = game.unit(site=game.ridge), game.visitor(game.gm)
    battle = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()})
    legless = entity(destroyed("LL"), destroyed("RL"), id=9)
    send(gm, battle.combatants.first(), unit_list(entity(id=tag(battle, unit)), legless))
    key, label = gm.get("campaign:add_to_salvage", battle).context["form"].choices[-1]
    gm.post("campaign:add_to_salvage", battle, key=key)
    assert label.startswith("Tollkeeper TLK-5A")
    assert "files" in label
    assert close_with(game, battle, game.ravens) == 1
    assert game.ravens.units.get(origin="salvaged").condition.section("LL").state == "destroyed"


def test_f11_an_empty_handed_army_can_lose_more_in_a_later_file(game):
    unit, gm = game.unit(site=game.ridge), game.visitor(game.gm)
    battle = game.fight({unit: Condition()})
    for number in (1, 2):
        wreck = entity(destroyed("HD"), id=number)
        send(gm, battle.combatants.first(), unit_list(entity(id=tag(battle, unit)), wreck))
        assert fresh(battle).awaits_closing
        close_with(game, battle, game.ravens)
    assert game.ravens.units.count() == 3


def test_r1_salvage_follows_later_rulings_on_its_new_army_and_not_its_old(game):
    own, prize = game.unit(site=game.ridge), game.unit(game.wolves, site=game.ridge)
    battle = game.fight({own: Condition(), prize: economy.BEHEADED}, no_recovery=True)
    economy.close(game, battle, {prize: game.ravens})
    ravens, wolves = battle.combatants.all()
    game.by_gm(battles.set_no_recovery, combatant=wolves, barred=False)
    assert fresh(prize).no_recovery
    game.by_gm(battles.set_no_recovery, combatant=ravens, barred=False)
    assert not fresh(prize).no_recovery


def test_the_design_of_salvage_stays_readable_when_its_old_army_is_hidden_again(game, barons):
    unit, alice = game.unit(site=game.ridge), game.visitor(game.alice)
    battle = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()})
    custom = f"<construction_data>{pack(replace(unit.design.blueprint, model='TLK-X'))}</construction_data>"
    enemy = entity(custom, name="Tollkeeper TLK-X", ejected="true")
    send(game.visitor(game.gm), battle.combatants.first(), unit_list(enemy))
    close_with(game, battle, game.ravens)
    game.by_gm(armies.edit, army=barons, is_hidden=True)
    assert alice.get("campaign:design", game.ravens.units.last().design).status_code == 200


def test_salvage_whose_design_goes_by_another_name_is_offered_once(game, barons):
    unit, gm = game.unit(site=game.ridge), game.visitor(game.gm)
    battle = economy.fight(game, {game.ravens: 1, barons: 2}, {unit: Condition()})
    custom = f"<construction_data>{pack(replace(unit.design.blueprint, model='TLK-X'))}</construction_data>"
    enemy = entity(custom, name="Alias AL-1", ejected="true")
    send(gm, battle.combatants.first(), unit_list(enemy))
    close_with(game, battle, game.ravens)
    send(gm, battle.combatants.first(), unit_list(enemy, entity(id=tag(battle, unit))))
    assert fresh(battle).is_closed


def test_a_long_name_is_cut_to_take_its_number_however_often_it_changes_hands(game):
    name, design = "N" * 200, game.design()
    unit = game.by_gm(
        units.commission, game.ravens, design, site=game.outreach, origin="granted", paid=0, name=name
    )
    for army in (game.wolves, game.ravens) * 2:
        game.by_gm(
            units.commission, army, design, site=game.outreach, origin="granted", paid=0, name=unit.name
        )
        game.by_gm(units.transfer, unit, army)
    assert len(fresh(unit).name) <= 200
