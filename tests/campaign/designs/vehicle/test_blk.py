from dataclasses import replace
from fractions import Fraction

import pytest

from campaign.designs.blk.file_format import read_blk
from campaign.designs.errors import UnreadableFile
from campaign.designs.identity import construction_digest
from campaign.designs.tech_base import RulesLevel, TechBase
from campaign.designs.vehicle.blk.writer import write_blk
from campaign.designs.vehicle.design import Bay, VehicleDesign, VehicleFitting
from tests.support.files.vehicles import (
    EVERY_SHAPE,
    SIX_SIDED,
    TANK,
    TANK_ARMOR,
    TANK_BLK,
    TWO_TURRETS,
    VTOL,
    tank_with,
)


def test_a_tank_is_read():
    assert (TANK.name, TANK.tons, TANK.year, TANK.motion) == ("Millstone MS-2", 60, 2988, "Tracked")
    assert (TANK.engine_label, TANK.armor_label) == ("240 Combustion", "Standard, 120 points")
    assert [fitting.item for fitting in TANK.section("TU").items] == ["is-ac-10", "is-srm-4"]


def test_the_number_of_armor_values_and_the_type_of_vehicle_give_its_sections():
    assert TANK.codes == ("BD", "FR", "RS", "LS", "RR", "TU")
    assert VTOL.codes == ("BD", "FR", "RS", "LS", "RR", "RO")
    assert TWO_TURRETS.codes[5:] == ("TU", "FT")
    assert SIX_SIDED.codes == ("BD", "FR", "FRRS", "FRLS", "RRRS", "RRLS", "RR", "TU")


@pytest.mark.parametrize(
    "text",
    [TANK_BLK.replace("\n", "\r\n"), TANK_BLK.replace("\n", "\n\n  "), TANK_BLK.upper(), TANK_BLK.lower()],
)
def test_line_ends_blank_lines_and_letter_case_make_no_difference(text):
    assert construction_digest(read_blk(text.encode())) == construction_digest(TANK)


def test_marks_on_an_item_are_read_in_any_order():
    lines = "Small Laser(ST):OMNI\nCargo:omni:SIZE:1.5\nCommsGear:3\nIS Vehicular Stealth\nOdd Gadget (FL)"
    assert tank_with(Rear_Equipment=lines).section("RR").items == (
        VehicleFitting("is-small-laser", pod=True, mount="ST"),
        VehicleFitting("cargo", pod=True, size=Fraction(3, 2)),
        VehicleFitting("communications-equipment", size=Fraction(3)),
        VehicleFitting("Odd Gadget", facing="FL"),
    )


def test_bays_are_read_and_debris_among_them_is_not():
    lines = "TroopSpace: 4.0:omni\ncargobay:.5:1:2::-1:0\nBattleArmorHandles - troopers:-1"
    assert tank_with(transporters=lines).bays == (
        Bay("troopspace", Fraction(4), pod=True),
        Bay("cargobay", Fraction(1, 2), doors=1, details=":-1:0"),
    )


@pytest.mark.parametrize(
    ("said", "tech_base", "level", "armor"),
    [
        ("IS", TechBase.INNER_SPHERE, RulesLevel.STANDARD, "ferro-fibrous"),
        ("Clan Level 3", TechBase.CLAN, RulesLevel.ADVANCED, "cl-ferro-fibrous"),
        ("Mixed (Clan Chassis) Experimental", TechBase.MIXED, RulesLevel.EXPERIMENTAL, "cl-ferro-fibrous"),
    ],
)
def test_armor_follows_the_chassis_unless_the_file_says_otherwise(said, tech_base, level, armor):
    design = tank_with("IS Level 1", said, armor_type=1)
    assert (design.tech_base, design.rules_level, design.armor) == (tech_base, level, armor)
    assert tank_with("IS Level 1", said, armor_type=1, armor_tech=7).armor == "ferro-fibrous"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (TANK_ARMOR, "32\n24\n24", "has 3 values, and this vehicle must have from 4 to 6"),
        (TANK_ARMOR, TANK_ARMOR + "\n1\n1", "has 7 values"),
        (TANK_ARMOR, "32\n24\n24\n16", "<Turret Equipment>, but its 4 armor values"),
        (TANK_ARMOR, "32\n24\n24\n16\n-1", "armor of a section must be a whole number"),
        ("Tracked", "Burrowing", "<motion_type> of a Tank is one of Tracked"),
        ("60.0", "0", "<tonnage> must be from"),
        ("60.0", "sixty", "<tonnage> must be a number"),
        ("IS Level 1", "Periphery", "<type> must be a tech base"),
        ("Millstone", "", "no <Name>"),
        ("\nTank\n", "\nFixedWingSupport\n", 'unit type "FixedWingSupport"'),
    ],
)
def test_a_refusal_names_its_cause(old, new, cause):
    with pytest.raises(UnreadableFile, match=cause):
        tank_with(old, new)


def test_our_own_file_is_refused_wherever_it_is_cut():
    data = write_blk(TANK).encode().rstrip()
    for length in range(len(data)):
        with pytest.raises(UnreadableFile):
            read_blk(data[:length])


@pytest.mark.parametrize("design", EVERY_SHAPE)
def test_a_design_survives_its_file_and_the_database(design):
    assert read_blk(write_blk(design).encode()) == design
    assert VehicleDesign.from_data(design.to_data()) == design


def test_a_file_is_dated_by_its_newest_part_and_remembers_its_own_year():
    design = tank_with(Rear_Equipment="ISERMediumLaser")
    assert "<year>\n3052\n" in write_blk(design)
    assert read_blk(write_blk(design).encode()).year == 2988


@pytest.mark.parametrize("engine", ["light", "fission"])
def test_an_engine_that_megamek_denies_the_clans_is_written_as_the_inner_spheres(engine):
    design = replace(TANK, tech_base=TechBase.MIXED, clan_chassis=True, engine=engine)
    assert "<clan_engine>\nfalse\n" in write_blk(design)
    assert read_blk(write_blk(design).encode()).engine == engine


def test_a_name_cannot_pass_for_a_tag_or_a_comment():
    written = write_blk(replace(TANK, chassis="</Name>", model="# 2"))
    assert read_blk(written.encode()).name == "(/Name) 2"


def test_a_construction_is_the_same_under_any_name_and_in_any_order():
    shuffled = tank_with("Autocannon/10\nSRM 4", "SRM 4\nAutocannon/10", "MS-2", "Other", "2988", "3000")
    assert construction_digest(shuffled) == construction_digest(TANK)
    assert construction_digest(tank_with("\nSRM 4", "\nSRM 2")) != construction_digest(TANK)
