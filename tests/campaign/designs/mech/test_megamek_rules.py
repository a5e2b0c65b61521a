"""What MegaMek's loader and lobby were seen to refuse, and so must be illegal here or written its way."""

import re
from dataclasses import replace

import pytest

from campaign.config.cli import main
from campaign.designs.catalogue import systems
from campaign.designs.catalogue.equipment import every_item
from campaign.designs.mech import editing
from campaign.designs.mech.construction import problems, weight
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.dates import year_for_file
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import (
    EditRefused,
    System,
    add,
    blank_chassis,
    equipment_choices,
    set_system,
)
from campaign.designs.mech.mtf import write_mtf
from campaign.designs.mul.embedding import Unpacker, pack
from tests.support.files.edits import mech, slot_of
from tests.support.files.mtf import carrying, mtf, read, with_slots

TOLLKEEPER = read(mtf())
WITH_ER_LASER = editing.swap(TOLLKEEPER, slot_of(TOLLKEEPER, "Medium Laser"), "is-er-medium-laser")
ARM = ["Shoulder", "Upper Arm Actuator", "Lower Arm Actuator", "Hand Actuator"]


def era(text):
    return int(re.search(r"(?m)^Era:(\d+)$", text)[1])


def held(design, code):
    return [fitting.item for fitting in design.section(code).slots]


@pytest.mark.parametrize(
    ("design", "year"),
    [
        (TOLLKEEPER, TOLLKEEPER.year),
        (WITH_ER_LASER, 3052),
        (replace(WITH_ER_LASER, year=3060), 3060),
        (set_system(TOLLKEEPER, System.ENGINE, "compact"), 3055),
        (mech(), 2463),
        (mech(omni=True), 3052),
        (mech("improved-jump-jet"), 3070),
        (mech("improved-jump-jet", clan=True), 3055),
        (set_system(mech(clan=True), System.COCKPIT, "small"), 3080),
    ],
)
def test_a_file_is_dated_no_earlier_than_its_newest_part_and_comes_back_with_its_own_year(design, year):
    assert era(write_mtf(design)) == era(Unpacker().unpack(pack(design)).decode()) == year
    assert read(write_mtf(design)).year == design.year


def test_a_date_that_somebody_has_changed_in_our_file_is_believed():
    assert read(write_mtf(WITH_ER_LASER).replace("Era:3052", "Era:3080")).year == 3080


def test_every_system_that_the_editor_offers_has_a_date():
    undated = {
        key
        for system in System
        for key in system.types
        if year_for_file(set_system(mech(), system, key)) == year_for_file(mech())
    }

    assert undated == {systems.STANDARD, "fusion", "single", "combustion", "fuel-cell"}


@pytest.mark.parametrize("key", ["is-ppc", "is-lb-10-x-ac", "is-gauss-rifle", "is-ac-20"])
def test_a_large_gun_in_an_omnimechs_arm_takes_the_lower_arm_and_hand_away(key):
    design = mech(f"{key} RA", omni=True)

    assert held(design, "RA")[:3] == ["shoulder", "upper-arm-actuator", key]
    assert (len(held(design, "LA")), problems(design)) == (4, [])
    with pytest.raises(EditRefused, match="cannot have a hand actuator"):
        add(design, "hand-actuator", "RA")


def test_swapping_or_moving_a_gun_into_that_arm_does_the_same():
    design = mech("is-medium-laser RA", "is-flamer RA", "is-ppc", omni=True)
    swapped = editing.swap(design, slot_of(design, "Medium Laser"), "is-light-ppc")
    moved = editing.move(design, slot_of(design, "PPC"), "RA")

    assert held(swapped, "RA")[2:] == ["is-light-ppc", "is-light-ppc", "is-flamer"]
    assert held(moved, "RA")[2] == "is-medium-laser"


def test_other_arms_keep_their_actuators():
    for design in (mech("is-ppc RA"), mech("is-large-laser RA", omni=True)):
        assert "hand-actuator" in held(design, "RA")


@pytest.mark.parametrize(
    ("design", "problem"),
    [
        (
            read(with_slots(mtf(config="Biped Omnimech"), "Left Arm", *ARM, *["PPC"] * 3)),
            "that holds the PPC cannot have a lower arm or hand actuator",
        ),
        (carrying("ISAntiPersonnelPod"), "must go in a leg"),
        (
            set_system(mech(clan=True), System.ENGINE, "fission"),
            "A Clan chassis cannot take a fission engine",
        ),
        (mech("is-c3i-computer", "is-c3i-computer LT"), "any other C3 computer"),
        (mech("is-c3i-computer", "is-c3-slave LT"), "any other C3 computer"),
        (mech("is-lrm-5", "is-artemis-iv-fcs", "is-srm-2 LT"), "every one of them must have it"),
        (mech("is-lrm-5", "is-artemis-iv-fcs", "cl-artemis-iv-fcs"), "launcher of its own"),
        (
            set_system(
                replace(mech(), extras=(systems.FULL_HEAD_EJECTION,)), System.COCKPIT, "torso-mounted"
            ),
            "ejection system needs a standard or small cockpit",
        ),
        (set_system(mech("is-flamer"), System.ENGINE, "fuel-cell"), "A flamer needs a fusion"),
    ],
)
def test_what_megamek_refuses_is_illegal(design, problem):
    assert problem in " ".join(problems(design))


def test_energy_weapons_need_power_amplifiers_without_a_reactor():
    bare = set_system(mech(), System.ENGINE, "combustion")

    assert weight(add(bare, "is-ppc", "RT")) - weight(bare) == 7 + 1


def test_cargo_is_written_with_its_size():
    assert "Cargo:SIZE:1.0" in write_mtf(carrying("Cargo")).splitlines()


def test_heat_sinks_that_go_into_an_omnimechs_engine_count_as_its_base_chassis():
    design = replace(editing.set_walk(blank_chassis(100, omni=True), 3), fixed_heat_sinks=10)

    assert "Base Chassis Heat Sinks:12" in write_mtf(editing.set_heat_sinks(design, 14))


def patchwork():
    text = re.sub(r"(?m)^(?!RT[LRC])(\w+ Armor:)", r"\1Standard(IS/Clan):", mtf(armor="Patchwork"))
    text = text.replace("LA Armor:Standard(IS/Clan)", "LA Armor:Reactive(Inner Sphere)")
    return read(with_slots(text, "Left Arm", *ARM, "IS Reactive", "IS Reactive"))


def test_patchwork_armor_keeps_the_type_and_slots_of_each_section():
    design = MechDesign.from_data(add(patchwork(), "is-ac-2", "LA").to_data())
    lines = write_mtf(design).splitlines()

    assert {"LA Armor:Reactive(Inner Sphere):16", "HD Armor:Standard(Inner Sphere):9"} <= set(lines)
    assert lines.count("IS Reactive") == 2
    with pytest.raises(EditRefused, match="too few slots"):
        add(design, "is-lb-10-x-ac", "LA")


def test_patchwork_that_was_stored_without_its_types_is_not_called_legal():
    assert "types of its patchwork armor" in " ".join(problems(replace(patchwork(), patches=())))


def test_a_clan_one_shot_launcher_is_weighed_and_priced():
    design = read(mtf("corposant-prime").replace("CLERSmallLaser", "CLSRM2 (OS)"))

    assert problems(design) == ["It weighs 70.5 t, which is 0.5 t over its limit of 70 t."]
    assert not price_mech(design).unknown


def test_inspect_tells_how_to_export_a_solaris_skunk_werks_file(tmp_path, capsys):
    saved = tmp_path / "not-a-mul.ssw"
    saved.write_text('<?xml version="1.0" encoding="UTF-8"?>\n<mech name="Tollkeeper" tons="50"/>\n')

    assert main(["inspect", str(saved)]) == 1
    assert "which that program can export as an MTF" in capsys.readouterr().out


@pytest.mark.parametrize(
    "key", ["is-null-signature-system", "is-supercharger", "long-tom", "cl-ba-er-medium-laser"]
)
def test_the_editor_does_not_offer_what_it_cannot_check(key):
    assert key in every_item()
    assert key not in {choice.key for choice in equipment_choices(mech())}
    with pytest.raises(EditRefused, match="not on the equipment list"):
        mech(f"{key} LT")


def test_a_section_takes_one_case_ii():
    assert problems(mech("is-case-ii LA", "is-case-ii RA")) == []
    assert problems(mech("is-case-ii LA", "is-case-ii LA")) == ["The left arm can have only one CASE II."]
