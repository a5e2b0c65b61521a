"""Squads and platoons as designs: their files, costs and Battle Values."""

from fractions import Fraction

import pytest

from campaign.designs.blk.file_format import read_blk
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisal
from campaign.designs.condition import Condition
from campaign.designs.errors import UnreadableFile
from campaign.designs.identity import construction_digest
from campaign.designs.kinds import file_format_of, kind_of
from campaign.designs.machine import Machine, State
from campaign.designs.sheet import Slot
from campaign.designs.troops.samples import sample_platoon, sample_squad
from tests.support.files.troops import (
    PLATOON_FILE,
    SQUAD_FILE,
    casualties,
    gun_platoon,
    platoon,
    squad,
    suits,
)


def costing(design, appraisals=NO_APPRAISALS):
    return kind_of(design).cost(design, appraisals)


def value(design, condition=None):
    return kind_of(design).battle_value(design, condition or Condition()).total


def machine(design, condition):
    return Machine(kind_of(design).sheet(design, NO_APPRAISALS), condition)


def test_a_squad_costs_one_suit_and_its_training_times_its_troopers():
    lines = {line.label: line.amount for line in costing(sample_squad()).lines}
    assert lines == {
        "Medium suit": 100_000,
        "2 jumping MP": 150_000,
        "Standard armor, 8 at 10,000 a point": 80_000,
        "BA Manipulators (Battle Claw)": 10_000,
        "Training": 150_000,
        "BA Recoilless Rifle (Light)": 1_000,
        "SRM 1": 5_000,
    }
    assert costing(sample_squad()).total == 4 * 496_000
    assert costing(squad(type="Clan Level 2")).total == 4 * (374_000 + 200_000 + 6_000)


def test_a_platoon_costs_its_troopers_multiplied_and_then_its_guns_without_their_ammunition():
    troopers = 21 * 2_000 * 80**0.5 + 3 * 2_000 * 1_000**0.5 + 24 * 330
    assert costing(sample_platoon()).total == round(troopers * 1.6) == 917_306
    assert costing(gun_platoon()).total == round(troopers * 3.2) + 2 * 125_000
    assert costing(platoon(antimek=5, specialization=64 + 2 + 1)).total == round(troopers * 1.6 * 5 * 5 * 3)
    assert costing(platoon(augmentation="dermal_armor")).total == 917_306 + 24 * 1_500_000


def test_the_old_and_new_forms_of_a_platoons_kit_and_training_are_one_design():
    new = platoon(Troopers__Equipment="Clan Armor Kit (All)\nAntiMekGear")
    assert platoon(Troopers__Equipment=None, armorKit="ClanKit", antimek=5) == new
    assert (new.divisor, new.has_anti_mech_gear) == (2, True)


def test_v2_a_squad_is_worth_its_survivors_with_their_own_armor():
    offense = (12 + 15 + 12 + Fraction("0.06")) * Fraction("0.65")
    assert value(squad()) == round((21 * Fraction("1.2") + offense) * Fraction("5.2")) == 263
    assert value(squad(), suits(None, 8, 4, 0)) == round((11 * Fraction("1.2") + offense) * Fraction("3.6"))


def test_v2_a_platoon_is_worth_its_survivors_and_its_guns_with_what_they_have_to_fire():
    assert (value(platoon()), value(platoon(), casualties(12))) == (100, 50)
    emptied = Condition().with_shots_fired(Slot("PL", 2), 20).with_shots_fired(Slot("PL", 4), 19)
    assert value(gun_platoon()) - value(gun_platoon(), emptied) == round(9 * 0.77)


def test_an_unknown_weapon_leaves_no_figure_until_the_gm_prices_it():
    design = platoon(Secondary="Thunder Stick")
    (unknown,) = costing(design).unknown
    assert (costing(design).total, value(design), unknown.name) == (None, None, "Thunder Stick")
    assert costing(design, {unknown.key: Appraisal(1_000)}).total == costing(platoon()).total


def test_a_beast_mounted_platoon_is_left_to_the_gm():
    design = platoon(motion_type="Beast:Horse")
    assert (costing(design).total, costing(design).unknown, value(design)) == (None, (), None)


@pytest.mark.parametrize(
    ("design", "condition", "state", "left"),
    [
        (squad(), suits(), State.READY, 4),
        (squad(), suits(8, 8, 8, 8), State.DAMAGED, 4),
        (squad(), suits(None, None, None), State.DAMAGED, 1),
        (squad(), suits(None, None, None, None), State.WRECK, 0),
        (platoon(), casualties(23), State.DAMAGED, 1),
        (platoon(), casualties(24), State.WRECK, 0),
    ],
)
def test_troops_fight_on_to_the_last(design, condition, state, left):
    assert (machine(design, condition).state, machine(design, condition).troopers_left) == (state, left)


@pytest.mark.parametrize(
    "design",
    [
        squad(),
        squad(type="Mixed (Clan Chassis) Advanced", Trooper__2__Equipment="Odd Gun:SSWM:RA\nBAMEA:SIZE:1.5"),
        gun_platoon(armordivisor="1.5", sneakir="true", specialization=512, antimek=6),
        platoon(motion_type="Beast:Horse", Troopers__Equipment="Vibro-Shovel", quirks="easy_maintain"),
    ],
)
def test_a_design_comes_back_from_its_file_and_from_the_database(design):
    assert read_blk(file_format_of(design).write(design).encode()) == design
    assert type(design).from_data(design.to_data()) == design


@pytest.mark.parametrize("text", [SQUAD_FILE, PLATOON_FILE])
def test_line_ends_letter_case_and_encoding_make_no_difference(text):
    design = read_blk(text.encode())
    assert read_blk(text.replace("\n", "\r\n\r\n").encode("utf-16")) == design
    assert construction_digest(read_blk(text.upper().encode())) == construction_digest(design)


def test_a_size_in_the_old_name_of_a_storage_is_kept():
    design = squad(Trooper__1__Equipment="Mission Equipment Storage (5kg):Body")
    assert "Mission Equipment Storage:Body:SIZE:5\n" in file_format_of(design).write(design)


def test_the_construction_is_not_the_name_nor_the_order_of_equipment():
    shuffled = (
        "BABattleClaw:LA\nLegAttack\nBA-SRM1 Ammo:Shots3#:Body\nISBASRM1:Body\nISBALightRecoillessRifle:RA"
    )
    assert construction_digest(squad(Model="Other", Squad__Equipment=shuffled)) == construction_digest(
        squad()
    )
    others = (squad(), squad(armor=7), squad(Trooper__Count=5), platoon(), platoon(squadn=2), gun_platoon())
    assert len(set(map(construction_digest, others))) == len(others)


def test_the_library_lists_a_whole_squads_damage_and_armor():
    summary = kind_of(squad()).summary(squad())
    assert (summary.damage, summary.armor, summary.jump_mp) == (4 * (2 + 2), 32, 2)


@pytest.mark.parametrize(
    ("read", "blocks", "cause"),
    [
        (squad, {"armor": "8\n8\n8"}, "one <armor> value, for each suit, and this file has 3"),
        (squad, {"Trooper__Count": 7}, "<Trooper Count> must be a whole number from 1 to 6"),
        (squad, {"weightclass": None}, "no <weightclass>"),
        (squad, {"motion_type": "Hover"}, 'must be one of Leg, Jump, VTOL, UMU, not "Hover"'),
        (squad, {"armor_type": 5}, "<armor_type> must be a whole number from 28 to 38"),
        (squad, {"Squad__Equipment": "ISBASRM1:Tail"}, '"ISBASRM1:Tail" is not an item followed by marks'),
        (squad, {"Squad__Equipment": "BA-SRM1 Ammo:Shots999#"}, "number of shots"),
        (squad, {"Squad__Equipment": "ISBASRM1\n" * 101}, "over the limit of 100 lines"),
        (platoon, {"squadn": 4}, "30 troopers at most, not 4 squads of 8"),
        (platoon, {"secondn": 9}, "<secondn> must be a whole number from 0 to 8"),
        (platoon, {"Primary": None}, "no <Primary>"),
        (platoon, {"armordivisor": 0}, "<armordivisor> must be from 0.1 to 10"),
        (platoon, {"type": "Martian"}, "<type> must be a tech base and level"),
    ],
)
def test_a_bad_file_names_its_cause(read, blocks, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(**blocks)
