from dataclasses import astuple

import pytest

from campaign.designs.condition import Condition
from campaign.designs.mech.firepower import firepower
from campaign.designs.mech.movement import movement
from campaign.designs.mech.state import MechState
from campaign.designs.sheet import Slot
from tests.support.files.mtf import carrying, mtf, read


def in_left_torso(*slots):
    return next(weapon for weapon in firepower(carrying(*slots)).weapons if weapon.slot == Slot("LT", 1))


def test_each_weapon_has_its_heat_damage_ranges_and_shots():
    figures = firepower(read(mtf()))

    assert [
        (w.item.name, w.rear, w.heat, w.attack.damage, w.attack.ranges, w.shots_left) for w in figures.weapons
    ] == [
        ("Small Laser", True, 1, "3", (None, 1, 2, 3), None),
        ("SRM 4", False, 3, "2/Msl", (None, 3, 6, 9), 25),
        ("AC/10", False, 3, "10", (None, 5, 10, 15), 20),
        ("Medium Laser", False, 3, "5", (None, 3, 6, 9), None),
        ("Medium Laser", False, 3, "5", (None, 3, 6, 9), None),
    ]
    assert (figures.damage, figures.weapon_heat, figures.heat_made, figures.heat_sunk) == (31, 13, 15, 11)


@pytest.mark.parametrize(
    ("slots", "damage", "heat"),
    [
        (["ISUltraAC5"] * 5, 10, 2),
        (["ISRotaryAC2"] * 3, 12, 6),
        (["ISSNPPC"] * 2, 10, 10),
        (["CLHAG20"] * 6, 20, 4),
        (["CLPlasmaCannon"], 0, 7),
        ([*["PPC"] * 3, "PPC Capacitor"], 15, 15),
        ([*["ISMML3"] * 2, "IS Ammo MML-3 LRM"], 3, 2),
        ([*["ISMML3"] * 2, "IS Ammo MML-3 SRM"], 6, 2),
        (["Hatchet"] * 4, 10, 0),
    ],
)
def test_the_most_that_a_weapon_does_in_a_turn(slots, damage, heat):
    weapon = in_left_torso(*slots)

    assert (weapon.most_damage, weapon.most_heat) == (damage, heat)


def test_a_munition_on_board_gives_a_weapon_another_line():
    [(name, attack)] = in_left_torso(*["ISLBXAC10"] * 6, "IS LB 10-X Cluster Ammo").other_attacks

    assert (name, attack.damage, attack.ranges.long, attack.to_hit) == (
        "LB 10-X Cluster Ammo",
        "10",
        18,
        "-1",
    )


def test_what_is_hit_or_out_of_ammunition_keeps_its_line_but_adds_nothing():
    hits = frozenset(map(Slot.parse, ["RA-3", "LT-3", "CT-1"]))
    figures = firepower(read(mtf()), Condition(hits=hits, shots_fired={Slot("LT", 2): 25}))

    assert [weapon.can_fire for weapon in figures.weapons] == [True, False, False, True, True]
    assert (figures.damage, figures.heat_made, figures.heat_sunk) == (13, 7 + 2 + 5, 10)


def test_an_unknown_item_leaves_the_totals_missing_and_the_known_weapons_listed():
    figures = firepower(carrying("Tea Urn"))

    assert (figures.damage, figures.heat_made, figures.heat_sunk, figures.unknown) == (
        None,
        None,
        None,
        ("Tea Urn",),
    )
    assert len(figures.weapons) == 4


@pytest.mark.parametrize(
    ("slots", "values", "expected"),
    [
        (["ISMASC"] * 3, {}, (4, 6, 0, 8, 0)),
        (["Jump Jet"] * 2 + ["ISPartialWing"] * 8, {}, (4, 6, 4, None, 0)),
        (["UMU"] * 3, {"jump_mp": 3}, (4, 6, 0, None, 3)),
        (["ISModularArmor", "Jump Jet", "Jump Jet"], {}, (3, 5, 1, None, 0)),
        ([], {"armor": "Hardened"}, (4, 5, 0, None, 0)),
        (["Pogo Stick"], {"jump_mp": 2}, (4, 6, 2, None, 0)),
    ],
)
def test_equipment_changes_how_it_moves(slots, values, expected):
    assert astuple(movement(MechState(carrying(*slots, **values)))) == expected
