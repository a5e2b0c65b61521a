"""U5: refits, fabrication and kinks for vehicles."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from campaign.designs.blk.file_format import read_blk
from campaign.designs.condition import Condition
from campaign.designs.errors import EditRefused
from campaign.designs.machine import Machine
from campaign.designs.sheet import Slot
from campaign.designs.vehicle import editing
from campaign.designs.vehicle.anatomy import MOTIVE_SYSTEM, SENSORS, TURRET_DRIVES, stabiliser
from campaign.designs.vehicle.blk.writer import write_blk
from campaign.designs.vehicle.construction import tons_left
from campaign.designs.vehicle.state import VehicleState
from campaign.rules.refusal import Refusal
from tests.support.campaigns.factory import fabricate, quirk, refit
from tests.support.campaigns.game import fresh
from tests.support.files.vehicles import EVERY_SHAPE, HOVERCRAFT, SUPPORT, TANK, VTOL, new_vehicle, tank_with
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words
from workshop.rules.kinks import piloting_roll, roll_kinks
from workshop.rules.refits import plan_refit
from workshop.rules.refits.fee_saver import fee_saver
from workshop.rules.vehicle.editor import VehicleEditor

GUN, MISSILES, MACHINE_GUN = Slot("TU", 1), Slot("TU", 2), Slot("FR", 1)
EDITOR = VehicleEditor(TANK, {})
OMNI = tank_with(omni=1, baseChassisTurretWeight="1.5")


@pytest.mark.parametrize(
    ("new", "refit_class"),
    [
        (EDITOR.remove(MACHINE_GUN), "A"),
        (EDITOR.swap(MISSILES, "is-srm-2"), "A"),
        (EDITOR.swap(GUN, "is-large-laser"), "B"),
        (
            EDITOR.swap(MISSILES, "is-srm-6"),
            "C",
        ),  # It takes two slots of a 'Mech's, where the old one took one.
        (EDITOR.move(MACHINE_GUN, "TU"), "C"),
        (EDITOR.set_armor({"FR": 30, "RR": 18}, {}, "", maximise=False), "C"),
        (EDITOR.add_all(["is-machine-gun"], "RR"), "D"),
        (EDITOR.set_systems(3, {}, None), "D"),
        (tank_with(transporters="troopspace:0.5"), "D"),
        (EDITOR.add_all(["is-case"], "FR"), "E"),
        (EDITOR.set_systems(None, {"engine": "fusion"}, None), "F"),
    ],
)
def test_u5_a_change_has_the_class_that_it_would_on_a_mech(new, refit_class):
    assert [change.refit_class for change in plan_refit(TANK, new).changes] == [refit_class]


def test_u5_an_omnis_pods_are_class_a():
    new = editing.add(editing.move(OMNI, MACHINE_GUN, "RR"), ["is-machine-gun"], "LS")
    assert plan_refit(OMNI, new).refit_class == "A"


def test_u5_heat_sinks_amplifiers_and_the_turret_follow_a_weapon_and_are_paid_for():
    bill = plan_refit(TANK, EDITOR.swap(GUN, "is-large-laser")).bill
    assert {part.name: count for part, count in bill.needed.items()} == {
        "Large Laser": 1,
        "Turret (1 t)": 1,
        "Single Heat Sink": 8,
        "Power amplifier (half ton)": 1,
    }
    assert {part.name for part in bill.to_stores} == {"AC/10", "Turret (1.5 t)"}


def test_u5_a_turret_is_added_or_removed_at_class_d():
    bare = editing.remove(editing.remove(TANK, GUN), GUN)
    casemate = editing.set_turret(bare, has_one=False)
    assert [plan_refit(*pair).refit_class for pair in ((TANK, casemate), (casemate, TANK))] == ["D", "D"]
    with pytest.raises(EditRefused, match="what is in the turret"):
        editing.set_turret(TANK, has_one=False)


def test_u5_a_chassis_needs_a_name_that_its_file_can_hold():
    with pytest.raises(EditRefused, match="Give the chassis a name"):
        EDITOR.rename("MS-3", chassis="# #")


def test_u5_damage_stays_through_a_refit():
    hits = frozenset({MISSILES, MOTIVE_SYSTEM, stabiliser("TU")})
    after = plan_refit(TANK, EDITOR.remove(GUN), Condition(hits=hits, effects={"mp_lost": 1})).condition_after
    assert (after.hits, after.effects) == (hits - {MISSILES} | {GUN}, {"mp_lost": 1})


def test_u5_the_fee_saver_leaves_out_the_costly_change():
    cheap = EDITOR.swap(MISSILES, "is-srm-2")
    assert (
        fee_saver(plan_refit(TANK, editing.move(cheap, MACHINE_GUN, "RR"))).refit.new.sections
        == cheap.sections
    )


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        (TANK, HOVERCRAFT, "tonnage"),
        (TANK, tank_with("Tracked", "Wheeled"), "another type of vehicle"),
        (TANK, OMNI, "another type of vehicle"),
        (TANK, SUPPORT, "another type of vehicle"),
        (SUPPORT, SUPPORT, "support vehicles cannot"),
    ],
)
def test_u5_what_no_refit_can_do(old, new, why):
    with pytest.raises(Refusal, match=why):
        plan_refit(old, new)


def test_u5_all_the_armor_that_fits_leaves_no_half_ton():
    plated = editing.maximise_armor(TANK, {})
    assert (plated.armor_points, tons_left(plated)) == (128, 0)


def test_u5_a_clan_weapon_makes_it_a_mixed_design():
    mixed = EDITOR.swap(MISSILES, "cl-srm-4")
    assert "<type>\nMixed (IS Chassis) Advanced\n" in write_blk(mixed)


@pytest.mark.parametrize(
    "design", [each for each in EVERY_SHAPE if not each.is_support], ids=lambda each: each.type_label
)
def test_u5_any_run_of_edits_gives_a_design_that_can_be_quoted_and_downloaded(design):
    random, editor = Random(1), VehicleEditor(design, {})
    for _ in range(25):
        code, slot = random.choice(editor.design.codes), random.choice(editor.contents()).slots[0]
        key = random.choice(editor.choices("FR")).key
        edit, *given = random.choice(
            [
                *((editor.add_all, [key], code), (editor.swap, slot, key), (editor.move, slot, code)),
                (editor.set_systems, random.randint(1, 6), {"turret": random.choice(["one", "none"])}, None),
            ]
        )
        with suppress(EditRefused):
            editor = VehicleEditor(edit(*given), {})
        assert read_blk(write_blk(editor.design).encode()) == editor.design
        planned = plan_refit(design, editor.design)
        assert planned.work or not planned.bill.needed


def test_u5_the_editors_pages_change_a_tank_and_the_factory_refits_it(game):
    alice, unit = game.visitor(game.alice), game.unit(design=game.design(mech=TANK))
    alice.post("workshop:refit_from", unit, unit.design)
    draft = unit.drafts.get()
    alice.send(form_on(alice.get("workshop:draft_systems", draft), "workshop:draft_systems"), walk=3)
    page = alice.send(
        form_on(alice.get("workshop:draft_armor", draft), "workshop:draft_armor"), maximise="yes"
    )
    assert "Change the engine from 240 Combustion to 180 Combustion" in words(page)
    assert "Change the armor from 120 to 250 points" in words(page)
    assert "Machine Gun" in alice.read("workshop:draft_add", draft, "RR", words="machine gun")
    assert "Move it to" in alice.read("workshop:draft_item", draft, "FR", 1)
    assert read_blk(alice.get("workshop:download_draft", draft).content).cruise_mp == 3

    refit(game, unit, blueprint=fresh(draft).blueprint)
    game.advance()
    assert (fresh(unit).design.blueprint.cruise_mp, fresh(unit).state, bool(quirk(unit))) == (
        3,
        "ready",
        True,
    )


def test_u5_a_vtol_is_fabricated_with_kinks(game):
    design, funds = game.design(mech=VTOL), game.funds()
    fabricate(game, design)
    game.advance()
    assert game.funds() == funds - 492_222 - 123_056
    assert quirk(game.ravens.units.get())


ONE_HIT, FRONT, LEFT, TURRET = (4, 4), (3, 4), (4, 5), (5, 5)


def kinks(machine, *rolls):
    coming = list(rolls)
    result = roll_kinks(machine, lambda purpose, count, sides: coming.pop(0))
    assert coming == []
    return result.hits


@pytest.mark.parametrize(
    ("design", "rolls", "hit"),
    [
        (TANK, [FRONT, (4, 5)], SENSORS),
        (TANK, [FRONT, (5, 6), (2,)], Slot("FR", 2)),
        (TANK, [TURRET, (3, 3)], stabiliser("TU")),
        (TANK, [TURRET, (4, 5)], TURRET_DRIVES["TU"]),
        (VTOL, [TURRET, (3, 4)], MOTIVE_SYSTEM),
        # A driver, a lost turret, no effect, and a side whose cargo and jam give way to a stunned crew.
        (TANK, [FRONT, (3, 3), TURRET, (6, 6), FRONT, (1, 1), LEFT, (3, 3), FRONT, (4, 5)], SENSORS),
        (replace(VTOL, cruise_mp=1), [TURRET, (3, 4), TURRET, (4, 5)], stabiliser("RO")),
    ],
)
def test_u5_a_kink_is_rolled_on_the_vehicles_own_tables(design, rolls, hit):
    assert kinks(new_vehicle(design), ONE_HIT, *rolls) == (hit,)


@pytest.mark.parametrize("design", EVERY_SHAPE, ids=lambda each: each.type_label)
def test_u5_no_kink_disables_or_strands_it(design):
    random, new = Random(2), new_vehicle(design)
    for _ in range(100):
        hits = roll_kinks(
            new, lambda _, count, sides: tuple(random.randint(1, sides) for _ in range(count))
        ).hits
        condition = Condition().with_temporary_hits(new.sheet, hits)
        assert not Machine(new.sheet, condition).why_disabled
        assert VehicleState(design, condition).movement.cruise


def test_k2_counts_the_driving_penalty_and_a_flight_stabiliser():
    machine = Machine(new_vehicle(VTOL).sheet, Condition(effects={"motive_penalty": 2}))
    assert piloting_roll(machine, 5, [stabiliser("RO")]).target == 10
