"""Pages use each kind's own words, and a group that has only ’Mechs is not shown the rest."""

import pytest

from tests.support.files.mtf import mtf, read
from tests.support.files.troops import squad
from tests.support.files.vehicles import TANK

ONLY_FOR_MIXED_FORCES = [
    ("campaign:rules", "U2 Crews"),
    ("campaign:rules", "U3 Repairing a vehicle"),
    ("campaign:rules", "U5 Refits and kinks"),
    ("campaign:house_rules", "Price of a vehicle’s systems"),
]


@pytest.mark.parametrize(("route", "text"), ONLY_FOR_MIXED_FORCES)
def test_what_concerns_vehicles_appears_with_the_first_of_them(game, route, text):
    gm = game.visitor(game.gm)
    game.design(mech=read(mtf()))
    assert text not in gm.read(route)
    game.design(mech=TANK)
    assert text in gm.read(route)


@pytest.mark.parametrize("route", ["campaign:army", "campaign:pilots", "campaign:hire"])
def test_a_mixed_army_is_offered_crews_as_well_as_pilots(game, route):
    alice = game.visitor(game.alice)
    assert "or crew" not in alice.read(route, game.ravens) + alice.read("campaign:market")
    game.by_gm(lambda act: game.design(mech=TANK))
    assert "Hire a pilot or crew" in alice.read(route, game.ravens)
    assert "Hire a pilot or crew" in alice.read("campaign:market")


@pytest.mark.parametrize(
    ("designs", "badge"),
    [
        ([read(mtf())], "1 without a pilot "),
        ([TANK, squad()], "2 without a crew"),
        ([TANK, read(mtf())], "2 without a pilot or crew"),
    ],
)
def test_an_army_says_whom_its_empty_units_need(game, designs, badge):
    for design in designs:
        game.unit(design=game.design(mech=design), piloted=False)
    assert badge in game.visitor(game.alice).read("campaign:armies")


def test_a_tank_is_described_without_what_only_a_mech_has(game):
    alice, design = game.visitor(game.alice), game.design(mech=TANK)
    page = alice.read("campaign:design", design)
    assert " Movement Cruises 4" in page
    assert "with a 4/5 crew" in page
    assert "Section Armor Structure" in page
    assert "Body" not in alice.read("campaign:compare", design, game.design(mech=squad()))
    assert "consciousness" in alice.read("campaign:print_unit", game.unit())
    assert "consciousness" not in alice.read("campaign:print_unit", game.unit(design=design))


def test_a_squads_weapons_have_no_column_for_heat(game):
    assert "Weapon Dmg" in game.visitor(game.alice).read("campaign:design", game.design(mech=squad()))


def test_a_tanks_crew_bails_out_where_a_pilot_ejects(game):
    tank = game.unit(design=game.design(mech=TANK))
    game.battle(tank)
    sheet = game.visitor(game.alice).read("campaign:mark_damage", tank.fieldings.get())
    assert f"{tank.pilot} bailed out" in sheet
