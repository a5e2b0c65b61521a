import json
from random import Random

import pytest

from campaign.designs.identity import construction_digest
from campaign.designs.mech import editing
from campaign.designs.mech.anatomy import TONNAGES
from campaign.designs.mech.construction import cautions, free_slots, problems, slots_left, tons_left
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import EditRefused, System, add, blank_chassis, set_system
from campaign.designs.mech.mtf import write_mtf
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.sheet import Slot
from campaign.designs.tech_base import RulesLevel, TechBase
from tests.support.files.edits import random_edit, slot_of
from tests.support.files.mtf import mtf, read

BLANK = blank_chassis(100)
TOLLKEEPER = read(mtf())


def held(design, code):
    return [fitting and fitting.item for fitting in design.section(code).slots]


def sizes(design, name):
    return [len(item.slots) for item in editing.contents(design) if name in item.name]


@pytest.mark.parametrize("kind", [{}, {"quad": True}, {"clan": True, "omni": True}])
def test_every_blank_chassis_is_legal_and_priced(kind):
    for tons in TONNAGES:
        design = blank_chassis(tons, **kind)

        assert problems(design) == []
        assert price_mech(design).total


@pytest.mark.parametrize("system", System)
def test_every_type_on_the_menu_gives_a_legal_design_at_the_weight_shown(system):
    start = add(blank_chassis(50), "is-guardian-ecm-suite", "RT")
    choices = {choice.key: choice for choice in editing.system_choices(start, system)}
    for key, choice in choices.items():
        design = set_system(start, system, key)

        assert [problem for problem in problems(design) if "weighs" not in problem] == []
        assert read(write_mtf(design)).sections == design.sections
        if system is not System.ENGINE:  # Some engines also bring fewer free heat sinks.
            assert tons_left(start) - tons_left(design) == choice.tons - choices[getattr(start, system)].tons


def test_a_swap_keeps_the_place_and_the_facing():
    design = editing.swap(TOLLKEEPER, slot_of(TOLLKEEPER, "Small Laser"), "is-flamer")

    assert (held(design, "CT")[10], design.section("CT").slots[10].rear) == ("is-flamer", True)


def test_the_heads_free_slot_is_its_fourth():
    design = add(BLANK, "is-small-laser", "HD")

    assert held(design, "HD")[3] == "is-small-laser"
    assert editing.remove(design, Slot("HD", 4)) == BLANK


def test_filler_flows_out_of_the_way_and_nothing_else_stirs():
    endo = set_system(TOLLKEEPER, System.STRUCTURE, "endo-steel")
    design = add(endo, "is-ac-10", "LT")

    assert sum(fitting.item == "structure" for _, fitting in design.fittings()) == 14
    assert construction_digest(editing.remove(design, slot_of(design, "AC/10", "LT"))) == construction_digest(
        endo
    )


def test_a_draft_short_of_slots_says_by_how_many():
    design = set_system(
        set_system(TOLLKEEPER, System.STRUCTURE, "endo-steel"), System.ARMOR, "heavy-ferro-fibrous"
    )

    assert slots_left(design) == slots_left(TOLLKEEPER) - 35 == -3
    assert "The armor fills 18 of the slots, but should fill 21." in problems(design)
    assert problems(set_system(design, System.ARMOR, "standard")) == []


def test_heat_sinks_follow_the_engine():
    assert sizes(editing.set_walk(TOLLKEEPER, 3), "Heat Sink") == [1] * 5
    assert sizes(editing.set_walk(TOLLKEEPER, 6), "Heat Sink") == []
    assert sizes(set_system(TOLLKEEPER, System.HEAT_SINKS, "double"), "Heat Sink") == [3] * 3


def test_one_more_heat_sink_and_one_fewer_moves_none():
    assert editing.set_heat_sinks(editing.set_heat_sinks(TOLLKEEPER, 12), 11).sections == TOLLKEEPER.sections


def test_a_targeting_computer_and_masc_size_themselves():
    design = add(add(add(BLANK, "is-ppc", "RA"), "is-targeting-computer", "RT"), "is-masc", "LT")
    more = add(design, "is-ppc", "LA")

    assert (sizes(design, "Targeting"), sizes(more, "Targeting"), sizes(design, "MASC")) == ([2], [4], [5])
    assert sizes(editing.remove(more, slot_of(more, "PPC")), "Targeting") == [2]


def test_a_large_weapon_splits_where_it_does_not_fit_whole():
    design = add(BLANK, "is-ac-20", "RA+RT")

    assert editing.places_to_move(design, Slot("RA", 5))["LA+LT"] == "Left arm, split with the left torso"
    assert (held(design, "RA").count("is-ac-20"), held(design, "RT").count("is-ac-20")) == (8, 2)
    assert problems(design) == []
    assert {"RA+RT", "RT"} & editing.places_to_move(design, Slot("RA", 5)).keys() == {"RT"}


def test_a_hand_and_its_lower_arm_come_and_go_together():
    design = add(TOLLKEEPER, "hand-actuator", "RA")

    assert held(design, "RA")[2:5] == ["lower-arm-actuator", "hand-actuator", "is-ac-10"]
    assert editing.remove(design, Slot("RA", 3)).sections == TOLLKEEPER.sections


def test_the_header_follows_the_parts():
    design = add(add(BLANK, "jump-jet", "RL"), "cl-er-ppc", "RA")

    assert (design.jump_mp, design.tech_base, design.rules_level) == (1, TechBase.MIXED, RulesLevel.ADVANCED)
    assert editing.remove(design, slot_of(design, "Clan ER PPC")).rules_level is RulesLevel.INTRODUCTORY


def test_an_omnimech_takes_new_items_as_pods():
    design = add(blank_chassis(50, omni=True), "is-ppc", "RT")

    assert [item.pod for item in editing.contents(design) if item.name == "PPC"] == [True]


def test_maximising_armor_stops_at_the_limits_or_the_tonnage():
    laden = editing.maximise_armor(editing.set_walk(BLANK, 4))
    heavy = editing.maximise_armor(add(add(editing.set_walk(BLANK, 4), "is-ac-20", "RT"), "is-ac-10", "LT"))

    assert (laden.armor_points, problems(laden)) == (307, [])
    assert (tons_left(heavy), problems(heavy)) == (0, [])


@pytest.mark.parametrize(
    ("edit", "advice"),
    [
        (lambda d: add(d, "is-ppc", "CT"), "needs 3.* 1 free"),
        (lambda d: add(d, "jump-jet", "LA"), "must go in a torso or a leg"),
        (lambda d: add(d, "is-ppc", "RA+RT"), "eight slots or more"),
        (lambda d: add(d, "is-double-heat-sink", "RT"), "all be of one type"),
        (lambda d: add(d, "nonsense", "RT"), "Choose an item from the list"),
        (lambda d: editing.remove(d, Slot("CT", 1)), "part of the 'Mech itself"),
        (lambda d: editing.turn(d, slot_of(d, "AC/10", "RA")), "the head, a torso or a leg"),
        (lambda d: editing.set_armor(d, "CT", 30, 3), "0 to 32 points"),
        (lambda d: editing.set_walk(d, 9), "1 to 8"),
        (lambda d: editing.set_heat_sinks(d, 9), "10 to 99"),
        (lambda d: editing.rename(d, chassis=" ", model="X"), "Give the chassis a name"),
        (lambda d: blank_chassis(52), "in steps of 5"),
    ],
)
def test_a_refused_edit_says_what_would_be_allowed(edit, advice):
    with pytest.raises(EditRefused, match=advice):
        edit(TOLLKEEPER)


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (
            lambda d: add(editing.remove(d, Slot("LA", 4)), "is-hatchet", "LA"),
            "The Hatchet in the left arm needs a hand actuator there.",
        ),
        (lambda d: set_system(d, System.ARMOR, "stealth"), "Stealth armor needs an ECM suite."),
        (
            lambda d: add(set_system(d, System.MYOMER, "triple-strength"), "is-masc", "RT"),
            "MASC works only with standard myomer.",
        ),
        (
            lambda d: add(d, "is-artemis-iv-fcs", "RT"),
            "The Artemis IV FCS in the right torso needs an LRM, SRM or MML launcher of its own there.",
        ),
    ],
)
def test_nonsense_is_illegal(edit, problem):
    assert problem in problems(edit(TOLLKEEPER))


def test_ammunition_for_nothing_is_legal_but_remarked_on():
    design = editing.swap(TOLLKEEPER, slot_of(TOLLKEEPER, "AC/10", "RA"), "is-ac-5")

    assert problems(design) == []
    assert cautions(design) == ["The AC/5 has no ammunition.", "It has no weapon that fires the AC/10 Ammo."]


@pytest.mark.parametrize("seed", range(16))
def test_random_edits_keep_a_design_storable_and_exportable(seed):
    random, design = Random(seed), sample_mechs()[seed]
    for _ in range(60):
        design = random_edit(design, random)
        again = read(write_mtf(design))

        assert min(free_slots(design).values()) >= 0
        assert MechDesign.from_data(json.loads(json.dumps(design.to_data()))) == design
        assert again.sections == design.sections
        assert slots_left(design) >= 0 or problems(design)
        if slots_left(design) >= 0:
            assert construction_digest(again) == construction_digest(design)
            assert price_mech(again).total == price_mech(design).total
