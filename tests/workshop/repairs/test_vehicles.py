"""U3: a vehicle is marked, mended and sold as a 'Mech is."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import tasks
from campaign.battles.selectors import unlisted_enemies
from campaign.battles.selectors.results import BattleResults
from campaign.designs.vehicle.anatomy import ENGINE, MOTIVE_SYSTEM, SENSORS, stabiliser
from campaign.models import Design
from campaign.rules.refusal import Refusal
from tests.support.campaigns.arming import arm, carried, from_the_fixers
from tests.support.campaigns.game import fresh
from tests.support.files.mul import armor, entity, record, send, tag, unit_list
from tests.support.files.vehicles import HOVERCRAFT, TANK, TANK_BLK, VTOL, place, vehicle
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from tests.workshop.repairs.repairing import (
    DESTROYED,
    FAIL,
    PASS,
    change_site,
    damaged,
    inspect,
    order,
    quote,
    report,
    tick,
    why_not,
)

ROLL, FIT = f"roll-{MOTIVE_SYSTEM}", f"fit-{MOTIVE_SYSTEM}"


@pytest.fixture
def tank(game):
    game.house_rules(typed_dice=True)
    return game.design(mech=TANK)


def slowed(**effects):
    return replace(report(), effects=effects)


def test_u3_the_motive_system_has_one_roll_however_often_it_was_hit(game, tank):
    unit = damaged(game, slowed(mp_lost=3, motive_penalty=5), design=tank)
    assert (unit.state, unit.awaits_rolls, list(inspect(game, unit).tasks)) == ("damaged", True, [ROLL, FIT])
    assert inspect(game, unit).tasks[ROLL].fault == "cruising speed 1 of 4, driving penalty 5 of 6"

    assert order(game, unit, ROLL, dice={ROLL: PASS}).total == 0
    assert (fresh(unit).state, fresh(unit).damage) == ("ready", {})


def test_u3_after_a_failed_roll_it_is_bought_at_the_campaigns_own_rate(game, tank):
    unit = damaged(game, slowed(mp_lost=1), design=tank)
    order(game, unit, ROLL, dice={ROLL: FAIL})
    game.fight({unit: slowed(mp_lost=2)})
    assert list(inspect(game, unit).tasks) == [FIT]
    assert quote(game, {unit: tick(FIT)}).total == 200 * 60

    game.house_rules(vehicle_part_rate=50)
    assert order(game, unit, FIT).total == 50 * 60
    assert fresh(unit).damage == {}


def test_u3_a_field_store_marks_up_that_rate(game, tank):
    change_site(game, game.ridge, markup=50)
    unit = damaged(game, report(str(stabiliser("TU"))), design=tank, at=game.ridge)
    assert quote(game, {unit: tick(f"fit-{stabiliser('TU')}")}).total == 200 * 60 * 3 // 2


def test_u3_its_roll_lapses_when_it_fights_again_and_a_battle_mends_nothing(game, tank):
    unit = damaged(game, slowed(sensor_hits=2), design=tank)
    game.fight({unit: slowed(sensor_hits=2)})
    assert list(inspect(game, unit).tasks) == [f"fit-{SENSORS}"]
    with pytest.raises(Refusal, match="sensor damage started the battle with 2"):
        game.fight({unit: slowed(sensor_hits=1)})


def test_u3_an_engine_hit_disables_it_until_that_is_mended(game, tank):
    unit = damaged(game, report(str(ENGINE)), design=tank)
    assert unit.state == "disabled"
    assert order(game, unit, f"fit-{ENGINE}").total == 240_000
    assert fresh(unit).state == "ready"


@pytest.mark.parametrize(("design", "code", "price"), [(TANK, "TU", 7_500), (VTOL, "RO", 80_000)])
def test_u3_a_turret_or_a_rotor_is_a_section_that_outreach_replaces(game, design, code, price):
    design, lost = game.design(mech=design), report(**{code: DESTROYED})
    afield, home = damaged(game, lost, design=design, at=game.ridge), damaged(game, lost, design=design)
    assert (afield.state, why_not(game, afield, f"section-{code}")) == (
        "disabled",
        "a new section can be fitted only at Outreach",
    )
    assert quote(game, {home: tick(f"section-{code}")}).total == price

    order(game, home, " ".join(inspect(game, home).tasks))
    assert fresh(home).state == "ready"


@pytest.mark.parametrize("code", ["BD", "FR", "LS", "RR"])
def test_u3_losing_any_other_section_wrecks_it(game, tank, code):
    assert damaged(game, report(**{code: DESTROYED}), design=tank).state == "wreck"


def test_u3_the_fixers_sell_it_unarmed_and_it_is_armed_from_the_list(game):
    design = game.design(mech=HOVERCRAFT)
    unit = from_the_fixers(game, design)
    assert (carried(unit), design.normal_cost) == ([], design.cost - 187_000 * 3 // 2)
    assert arm(game, unit) == 187_000
    assert sorted(carried(unit)) == ["Medium Laser", "Medium Laser", "SRM 6", "SRM 6 Ammo"]


def test_u3_a_clan_weapon_that_is_not_sold_gives_way_to_one_that_is(game):
    clan = replace(HOVERCRAFT.section("FR").items[0], item="cl-lrm-20")
    unit = from_the_fixers(game, game.design(mech=HOVERCRAFT.with_items({"FR": [clan]})))
    arm(game, unit)
    assert not any("Clan" in name for name in carried(unit))
    assert any(each.is_armament for each in fresh(unit).machine.sheet.components_in("FR"))


def test_u3_it_is_uploaded_bought_marked_by_hand_and_repaired(game, settings, tmp_path):
    settings.MEDIA_ROOT, gm, alice = tmp_path, game.visitor(game.gm), game.visitor(game.alice)
    gm.post("campaign:upload", uploads=[SimpleUploadedFile("tank.blk", TANK_BLK.encode())])
    tasks.tick()
    design = Design.objects.get(name=TANK.name)
    page = alice.read("campaign:design", design)
    assert "Cruise/flank/jump 4/6/0" in page
    assert "for its tonnage and the way it moves × 1.6" in page
    assert b"<UnitType>\nTank" in alice.get("campaign:download_design", design).content

    unit = game.unit(design=design)
    game.battle(unit)
    sheet = form_on(alice.get("campaign:mark_damage", unit.fieldings.get()), "campaign:mark_damage")
    marks = {"armor-FR": 20, "effect-mp_lost": 3, "effect-motive_penalty": 2}
    marked = alice.send(sheet, **marks)
    assert "cruising speed 4 → 3; driving penalty 0 → 2" in words(marked)
    alice.send(form_on(marked, "campaign:report"))
    assert "Cruising speed 3/4 · driving penalty 2/6" in alice.read("campaign:unit", unit)
    assert "MP lost 1 Driving +2" in alice.read("campaign:print_unit", unit)
    assert "Motive system (body)" in alice.read("workshop:repair_unit", unit)

    correction = form_on(gm.get("campaign:correct_condition", unit), "campaign:correct_condition")
    gm.send(correction, reason="Misread", **{"effect-mp_lost": 4, "effect-motive_penalty": 0})
    assert (fresh(unit).condition.hits, fresh(unit).awaits_rolls) == (frozenset(), False)


def test_u3_a_result_file_marks_its_sheet(game, tank):
    alice, hurt, gone = game.visitor(game.alice), game.unit(design=tank), game.unit(design=tank)
    battle = game.battle(hurt, gone)
    side = battle.combatants.get(army=game.ravens)
    assert alice.get("campaign:download_force", side).content.count(b'type="Tracked"') == 2

    survivor = vehicle(place(5, armor(9)), damage=1, id=tag(battle, hurt))
    send(alice, side, record(survivors=survivor, devastated=vehicle(id=tag(battle, gone))))
    alice.send(form_on(alice.get("campaign:report", side), "campaign:report"))
    assert (fresh(hurt).condition.effects, fresh(hurt).condition.section("TU").armor_lost) == (
        {"mp_lost": 1},
        15,
    )
    assert fresh(gone).state == "wreck"


def test_u3_an_enemy_tank_is_salvage_and_is_not_taken_for_a_mech_of_its_name(game):
    mech, unit = game.design(), game.unit()
    tank = game.design(mech=replace(TANK, chassis="Tollkeeper", model="TLK-5A"))
    battle = game.battle(unit)
    enemy = vehicle('<tcriticals engine="hit"/>', name=mech.name, id="7")
    send(game.visitor(game.gm), battle.combatants.first(), unit_list(entity(id=tag(battle, unit)), enemy))
    (fallen,) = unlisted_enemies.fallen(BattleResults(fresh(battle)))
    assert (fallen.remains.design, fallen.misfortune) == (tank, "disabled")
