"""What MegaMek was seen to refuse of unusual 'Mechs, and of equipment that comes only with an upload."""

from dataclasses import replace

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.mech.construction import problems
from campaign.designs.mech.dates import year_for_file
from campaign.designs.mech.design import Fitting
from campaign.designs.mech.editing import EditRefused, System, add, move, remove, set_system
from campaign.designs.mech.sizing import sized
from tests.support.files.edits import mech, slot_of
from tests.support.files.unusual import industrial, lam, primitive, quadvee, superheavy


def uploaded(design, key, code="RT"):
    """With an item that the editor does not offer."""
    section = design.section(code)
    slots = (Fitting(key),) * sized(catalogue()[key], Fitting(key), design, code).slots
    filled = replace(section, slots=section.slots + slots)
    return replace(design, sections=tuple(filled if each is section else each for each in design.sections))


def without(design, name, section=None):
    return remove(design, slot_of(design, name, section))


def said(design):
    return " ".join(problems(design))


def handless():
    return without(mech(), "Hand", "RA")


@pytest.mark.parametrize(
    ("build", "system", "key", "problem"),
    [
        (industrial, System.GYRO, "compact", "needs a standard gyro"),
        (industrial, System.MYOMER, "triple-strength", "a BattleMech's triple-strength myomer"),
        (primitive, System.ENGINE, "xl", "cannot have an XL"),
        (primitive, System.ENGINE, "cl-xl", "cannot have an XL"),
        (primitive, System.STRUCTURE, "endo-steel", "standard or industrial structure"),
        (primitive, System.MYOMER, "triple-strength", "cannot have triple-strength myomer"),
        (primitive, System.ARMOR, "standard", "needs primitive armor"),
    ],
)
def test_an_unusual_mech_cannot_take_every_system(build, system, key, problem):
    assert problem not in said(build())
    assert problem in said(set_system(build(), system, key))


@pytest.mark.parametrize(
    ("build", "key", "place", "problem"),
    [
        (industrial, "is-masc", "RT", "An IndustrialMech cannot carry"),
        (industrial, "improved-jump-jet", "RT", "An IndustrialMech cannot carry"),
        (industrial, "is-c3-slave", "RT", "without advanced fire control"),
        (industrial, "is-beagle-active-probe", "RT", "without advanced fire control"),
        (superheavy, "jump-jet", "RT", "A superheavy 'Mech cannot carry"),
        (superheavy, "is-masc", "RT", "A superheavy 'Mech cannot carry"),
        (lam, "is-retractable-blade", "RA", "A LAM cannot carry"),
        (lam, "is-ac-20", "RA+RT", "A LAM cannot split"),
    ],
)
def test_an_unusual_mech_cannot_carry_everything(build, key, place, problem):
    assert problem in said(add(build(), key, place))


def test_advanced_fire_control_lets_an_industrialmech_join_a_network():
    assert problems(add(replace(industrial(), cockpit="industrial-afc"), "is-c3-slave", "RT")) == []


def test_a_lam_keeps_its_lower_arms_and_three_jump_jets():
    three_jets = without(lam(), "Jump Jet")

    assert problems(three_jets) == []
    assert problems(without(three_jets, "Jump Jet")) == ["A LAM needs a jump MP of at least 3."]
    assert problems(without(lam(), "Lower arm", "RA")) == ["A LAM needs a lower arm actuator in each arm."]


def test_only_an_industrialmech_has_industrial_fittings():
    tanked = uploaded(industrial(), "extended-fuel-tank")

    assert "Tank" not in said(tanked)
    assert "Only an IndustrialMech" in said(set_system(tanked, System.STRUCTURE, "standard"))
    assert "combustion or fuel cell" in said(set_system(tanked, System.ENGINE, "fusion"))
    assert "Only an IndustrialMech" in said(replace(mech(), myomer="industrial-triple-strength"))


@pytest.mark.parametrize("key", ["chainsaw", "claw", "salvage-arm", "wrecking-ball"])
def test_a_tool_takes_the_place_of_a_hand_on_a_lower_arm(key):
    design = uploaded(handless(), key, "RA")

    assert problems(design) == []
    assert "cannot have a hand actuator" in said(add(design, "hand-actuator", "RA"))
    assert "needs a lower arm actuator" in said(without(design, "Lower arm", "RA"))


def test_a_quad_carries_its_tools_without_arms():
    assert problems(uploaded(mech(quad=True), "chainsaw")) == []


@pytest.mark.parametrize("key", ["is-mace", "is-chain-whip", "is-small-vibroblade"])
def test_a_held_weapon_needs_a_hand(key):
    assert "hand" not in said(uploaded(mech(), key, "LA"))
    assert "needs a hand actuator" in said(uploaded(handless(), key, "RA"))


@pytest.mark.parametrize(
    ("weapon", "key"),
    [
        ("is-ppc", "ppc-capacitor"),
        ("is-mrm-10", "is-apollo-mrm-fcs"),
        ("cl-lrm-5", "cl-artemis-v-fcs"),
        ("is-medium-laser", "laser-insulator"),
        ("is-medium-laser", "is-risc-laser-pulse-module"),
    ],
)
def test_an_attachment_needs_its_weapon_in_the_same_section(weapon, key):
    assert problems(uploaded(mech(weapon), key)) == []
    assert "of its own there" in said(uploaded(mech(f"{weapon} LT"), key))


def test_apollo_is_on_every_mrm_launcher_or_on_none():
    assert "every one of them" in said(uploaded(mech("is-mrm-10", "is-mrm-10 LT"), "is-apollo-mrm-fcs"))


@pytest.mark.parametrize(
    ("key", "rival"),
    [
        ("is-null-signature-system", "is-c3-slave"),
        ("is-void-signature-system", "is-targeting-computer"),
        ("cl-nova-cews", "is-c3i-computer"),
        ("umu", "jump-jet"),
        ("is-risc-emergency-coolant-system", "coolant-pod"),
        ("actuator-enhancement-system", "is-masc"),
    ],
)
def test_some_items_cannot_share_a_mech(key, rival):
    assert "on the same 'Mech" not in said(uploaded(mech(), key))
    assert "on the same 'Mech" in said(uploaded(mech(f"{rival} LT"), key))


@pytest.mark.parametrize(
    ("key", "system", "right", "wrong", "problem"),
    [
        ("is-supercharger", System.ENGINE, "xl", "fusion", "needs part of the engine there"),
        ("is-improved-heavy-gauss-rifle", System.ENGINE, "fission", "fuel-cell", "fusion or fission"),
        ("ram-plate", System.STRUCTURE, "reinforced", "standard", "needs a reinforced structure"),
        ("head-turret", System.COCKPIT, "torso-mounted", "small", "needs a torso-mounted cockpit"),
        ("cl-harjel-ii", System.ARMOR, "cl-ferro-fibrous", "reactive", "or ferro-fibrous armor"),
        ("actuator-enhancement-system", System.MYOMER, "standard", "triple-strength", "does not work"),
    ],
)
def test_some_items_depend_on_a_system(key, system, right, wrong, problem):
    assert problem not in said(uploaded(set_system(mech(), system, right), key))
    assert problem in said(uploaded(set_system(mech(), system, wrong), key))


def test_a_void_signature_system_needs_an_ecm_suite():
    assert "ECM" in said(uploaded(mech(), "is-void-signature-system"))
    assert "ECM" not in said(uploaded(mech("is-guardian-ecm-suite"), "is-void-signature-system"))


@pytest.mark.parametrize(
    ("key", "place"),
    [
        ("ejection-seat", "LT"),
        ("salvage-arm", "LT"),
        ("modular-armor", "HD"),
        ("vehicular-grenade-launcher", "LA"),
    ],
)
def test_the_editor_does_not_move_an_item_to_where_it_cannot_go(key, place):
    design = uploaded(mech(), key)

    with pytest.raises(EditRefused, match="must go in"):
        move(design, slot_of(design, catalogue()[key].full_name), place)


@pytest.mark.parametrize(
    ("design", "year"),
    [
        (uploaded(mech(), "harjel"), 3115),
        (uploaded(mech(clan=True), "harjel"), 3059),
        (mech("coolant-pod"), 3049),
        (mech("coolant-pod", clan=True), 3074),
        (set_system(mech(), System.ARMOR, "heat-dissipating"), 3111),
        (set_system(mech(clan=True), System.ARMOR, "heat-dissipating"), 3126),
        (quadvee(), 3125),
    ],
)
def test_a_file_is_dated_by_when_its_own_side_had_the_part(design, year):
    assert year_for_file(design) == year
