"""Cost, Battle Value and legality, with sums that were done by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from campaign.designs.catalogue.equipment import Appraisal
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.machine import Machine
from campaign.designs.rereading import reread
from campaign.designs.sheet import Slot
from campaign.designs.vehicle.anatomy import ENGINE
from campaign.designs.vehicle.battle_value import value_vehicle
from campaign.designs.vehicle.construction import problems, tons_left
from campaign.designs.vehicle.cost import price_vehicle
from campaign.designs.vehicle.kind import VEHICLE
from campaign.designs.vehicle.samples import sample_vehicles
from tests.support.files.vehicles import EVERY_SHAPE, SUPPORT, TANK, TANK_ARMOR, new_vehicle, tank_with


def test_a_tank_is_priced_line_by_line():
    costing = price_vehicle(TANK)
    assert {line.label: line.amount for line in costing.lines} == {
        "240 Combustion engine (60 t vehicle)": 1_250 * 240 * 60 / 75,
        "Structure, 6 t": 60_000,
        "Controls, 3 t": 30_000,
        "Standard armor, 7.5 t": 75_000,
        "Turrets, 1.5 t": 7_500,
        "2 × Machine Gun": 10_000,
        "AC/10": 200_000,
        "SRM 4": 60_000,
        "2 × AC/10 Ammo": 12_000,
        "SRM 4 Ammo": 27_000,
        "Machine Gun Ammo (half ton)": 500,
    }
    assert (costing.total, costing.unarmed) == (722_000 * 8 // 5, 412_500 * 8 // 5)


def test_a_laser_on_a_combustion_engine_needs_heat_sinks_and_an_amplifier():
    armed = tank_with(Rear_Equipment="Medium Laser")
    assert price_vehicle(armed).total - price_vehicle(TANK).total == (40_000 + 3 * 2_000 + 10_000) * 8 // 5
    assert tons_left(TANK) - tons_left(armed) == Fraction(9, 2)


def test_a_support_vehicle_waits_for_the_gm_to_price_its_chassis_and_engine():
    waiting = price_vehicle(SUPPORT)
    assert (waiting.total, len(waiting.unknown)) == (None, 2)
    priced = price_vehicle(SUPPORT, {each.key: Appraisal(100_000) for each in waiting.unknown})
    assert priced.total == (200_000 + 120 * 300 + 7_500 + 309_500) * 8 // 5


def test_an_unknown_item_leaves_it_with_no_figures_until_the_catalogue_learns_it():
    odd = tank_with(Rear_Equipment="Odd Gadget")
    assert (price_vehicle(odd).total, value_vehicle(odd).unknown) == (None, ("Odd Gadget",))

    spec = odd.to_data()
    spec["sections"][4]["items"] = [{"item": "ISMediumLaser"}]
    again = reread(VEHICLE, spec, ["unlisted:ismediumlaser"], {})
    assert again.successors["unlisted:ismediumlaser"].part.key == "is-medium-laser"


def test_its_battle_value_falls_with_its_armor_speed_and_weapons():
    offense = 123 + 39 + 2 * 5 + 2 * 15 + 5 + 0.5 + 30
    assert value_vehicle(TANK).total == round((120 * 2.5 + 30 * 1.5) * 0.9 * 1.2 + offense * 1.12)

    hurt = Condition(
        {"FR": SectionCondition(armor_lost=20)}, frozenset({Slot("TU", 2)}), effects={"mp_lost": 2}
    )
    slowed = (100 * 2.5 + 30 * 1.5) * 0.9 * 1.1 + (offense - 39 - 5) * 0.77
    assert value_vehicle(TANK, hurt).total == round(slowed)

    stalled = (120 * 2.5 + 30 * 1.5) * 0.9 + offense * 0.44
    assert value_vehicle(TANK, Condition(hits=frozenset({ENGINE}))).total == round(stalled)


def test_its_share_of_speed_follows_motive_damage():
    sheet = new_vehicle().sheet
    shares = [VEHICLE.share_of_speed(TANK, Machine(sheet, Condition(effects={"mp_lost": n}))) for n in (1, 4)]
    assert shares == [Fraction(3, 4), 0]


def test_our_samples_are_legal():
    assert [problems(design) for design in sample_vehicles()] == [[], [], []]


@pytest.mark.parametrize(
    ("design", "problem"),
    [
        (tank_with(Rear_Equipment="SRM 6"), "It is 2.5 t overweight."),
        (tank_with(transporters="insulatedcargobay:4.35:1"), "It is 4.5 t overweight."),
        (tank_with(armor_type=22), "Stealth armor needs an ECM suite."),
        (tank_with(Rear_Equipment="Machine Gun\n" * 11), "It needs 1 more item slot than it has."),
        (tank_with(TANK_ARMOR, "99\n50\n50\n50\n2"), "It has 251 points of armor, and can take at most 250."),
        (
            tank_with("\nTank\n", "\nVTOL\n", "Turret Eq", "Rotor Eq"),
            "A rotor can take at most 2 points of armor.",
        ),
        (replace(TANK, cruise_mp=9), "engine rating of 540"),
        (
            tank_with(omni=1, baseChassisTurretWeight="1.0"),
            "fixed at 1 t, but its equipment needs a turret of 1.5 t",
        ),
        (
            tank_with(Rear_Equipment="Flamer"),
            "A flamer that has no ammunition needs a fusion or fission engine.",
        ),
        (
            tank_with(Rear_Equipment="LRM 5\nISArtemisIV"),
            "Artemis, every launcher",
        ),
    ],
)
def test_a_broken_rule_is_named(design, problem):
    assert problem in " ".join(problems(design))


@pytest.mark.parametrize("design", EVERY_SHAPE)
def test_every_section_is_drawn_with_room_for_its_pips(design):
    machine = new_vehicle(design)
    assert tuple(machine.sheet.diagram.outlines) == design.codes
    for view in VEHICLE.paper_layout(design, machine).drawing.views:
        assert tuple(plate.code for plate in view.plates if plate.pips) == design.codes[1:]
