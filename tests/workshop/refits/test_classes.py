from dataclasses import replace

import pytest

from campaign.designs.mech import editing
from campaign.designs.mech.editing import System, add, blank_chassis, set_system
from campaign.designs.plain.design import PlainComponent, PlainDesign, PlainSection
from campaign.designs.sheet import Category
from campaign.rules.refusal import Refusal
from tests.support.files.edits import mech, slot_of
from tests.support.files.mtf import carrying, mtf, read
from workshop.rules.refits import fee_saver, final_cost, plan_refit

TOLLKEEPER = read(mtf())


@pytest.mark.parametrize(
    ("old", "new", "refit_class"),
    [
        (["is-medium-laser"], ["is-medium-pulse-laser"], "A"),
        (["is-medium-laser"], ["is-er-medium-laser"], "A"),
        (["is-ac-10", "is-ac-10-ammo LT"], ["is-lb-10-x-ac", "is-lb-10-x-ac-ammo LT"], "A"),
        (["is-machine-gun", "is-machine-gun-ammo"], ["is-small-pulse-laser"], "B"),
        (["is-ac-10", "is-ac-10-ammo"], ["is-er-large-laser"], "B"),
        (["is-er-large-laser"], ["is-lrm-10", "is-lrm-10-ammo"], "C"),
    ],
)
def test_c1_the_books_weapon_swaps(old, new, refit_class):
    assert [change.refit_class for change in plan_refit(mech(*old), mech(*new)).changes] == [refit_class]


@pytest.mark.parametrize(
    ("old", "new", "refit_class"),
    [
        (["is-ppc", "is-case"], [], "A"),
        (["is-ppc", "is-srm-6"], ["is-mrm-10", "is-large-laser"], "A"),
        (["is-ppc", "is-srm-2"], ["is-lrm-15", "is-small-laser"], "B"),
        (["is-srm-2", "is-srm-2-ammo LT"], ["is-large-laser"], "B"),
        (["is-medium-laser"], ["is-large-laser"], "C"),
        (["is-medium-laser"], ["is-medium-laser LT"], "C"),
        (["is-medium-laser"], ["is-tag"], "C"),
        (["is-srm-2"], ["is-srm-2", "is-srm-2-ammo"], "C"),
        (["is-medium-laser"], ["is-small-laser LT"], "D"),
        (["is-ppc"], ["is-guardian-ecm-suite"], "D"),
        (["is-ppc"], ["is-c3-slave"], "D"),
        (["is-ppc"], ["is-case"], "E"),
    ],
)
def test_c1_equipment_gets_the_lowest_class_that_covers_it(old, new, refit_class):
    assert plan_refit(mech(*old), mech(*new)).refit_class == refit_class


@pytest.mark.parametrize(
    ("edit", "refit_class"),
    [
        (lambda d: editing.set_heat_sinks(d, 10), "A"),
        (lambda d: set_system(d, System.ARMOR, "ferro-fibrous"), "C"),
        (lambda d: editing.set_armor(d, "CT", 20, 12), "C"),
        (lambda d: editing.set_heat_sinks(d, 14), "C"),
        (lambda d: editing.turn(d, slot_of(d, "Small Laser")), "C"),
        (lambda d: add(d, "lower-arm-actuator", "RA"), "D"),
        (lambda d: set_system(d, System.HEAT_SINKS, "double"), "D"),
        (lambda d: editing.set_walk(d, 5), "D"),
        (lambda d: set_system(d, System.MYOMER, "triple-strength"), "E"),
        (lambda d: set_system(d, System.ENGINE, "xl"), "F"),
        (lambda d: set_system(d, System.GYRO, "compact"), "F"),
        (lambda d: set_system(d, System.COCKPIT, "small"), "F"),
        (lambda d: set_system(d, System.STRUCTURE, "endo-steel"), "F"),
    ],
)
def test_c1_one_edit_to_the_mech_is_one_change(edit, refit_class):
    assert [change.refit_class for change in plan_refit(TOLLKEEPER, edit(TOLLKEEPER)).changes] == [
        refit_class
    ]


def test_c1_pods_alone_are_class_a():
    old = mech("is-medium-laser", "is-srm-2", omni=True)
    new = mech("is-ac-20 LT", "is-medium-laser LA", "is-guardian-ecm-suite", omni=True)

    assert plan_refit(old, new).refit_class == "A"


def test_c1_slot_order_and_filler_are_no_change():
    endo = set_system(TOLLKEEPER, System.STRUCTURE, "endo-steel")
    shuffled = add(endo, "is-ac-10", "LT")
    shuffled = editing.remove(shuffled, slot_of(shuffled, "AC/10", "LT"))

    assert shuffled.sections != endo.sections
    assert plan_refit(endo, shuffled).refit_class is None
    assert plan_refit(carrying("SRM 4", "Flamer"), carrying("Flamer", "SRM 4")).refit_class is None


def test_c1_a_change_is_put_in_a_players_words():
    [change] = plan_refit(mech("is-ac-10 RA", "is-ac-10-ammo"), mech("is-ppc RA")).changes

    assert change.text == "Swap AC/10 and AC/10 Ammo for PPC in the right arm"
    assert change.sections == ("RA", "RT")


@pytest.mark.parametrize("other", [blank_chassis(95), mech(quad=True), mech(chassis="Other")])
def test_c1_another_tonnage_or_chassis_is_refused(other):
    with pytest.raises(Refusal, match="Choose a 100 t biped New 'Mech"):
        plan_refit(mech(), other)


def test_c1_a_clan_mech_is_one_chassis_under_either_name():
    assert plan_refit(mech(chassis="Stoat (Ermine)"), mech(chassis="Ermine")).changes == ()


def test_c1_the_new_design_must_be_legal():
    with pytest.raises(Refusal, match=r"7 t over .*50 t"):
        plan_refit(TOLLKEEPER, add(TOLLKEEPER, "is-ppc", "RT")).require_allowed()


def test_the_fee_saver_offers_the_design_without_the_costly_changes():
    old, cheap = mech("is-ppc", "is-tag LT"), mech("is-large-laser")
    saver = fee_saver(plan_refit(old, editing.set_walk(add(cheap, "is-flamer", "LA"), 3)))

    assert [change.text for change in saver.leave_out] == [
        "Change the engine from 200 Fusion to 300 Fusion",
        "Add Flamer to the left arm",
    ]
    assert saver.refit_class == "A"
    assert plan_refit(cheap, saver.refit.new).changes == ()


def test_the_fee_saver_offers_no_illegal_design():
    new = editing.swap(TOLLKEEPER, slot_of(TOLLKEEPER, "Small Laser"), "is-medium-laser")

    assert fee_saver(plan_refit(TOLLKEEPER, editing.set_armor(new, "LA", 0))).refit is None


@pytest.mark.parametrize(
    "new", [["is-large-laser"], ["is-ppc", "is-flamer"], ["is-flamer", "is-tag LA", "is-tag RA", "is-tag LT"]]
)
def test_the_fee_saver_is_silent_with_no_fee_nothing_left_or_too_much_to_drop(new):
    assert fee_saver(plan_refit(mech("is-ppc"), mech(*new))) is None


GUN = PlainComponent(3, 2, "Cannon", Category.BALLISTIC, 5)
RADIO = PlainComponent(4, 1, "Radio", price=1)
TANK = PlainDesign("Tank").with_section(PlainSection(2, "Turret")).with_component(GUN).with_component(RADIO)


@pytest.mark.parametrize(
    ("new", "refit_class", "cost"),
    [
        (TANK.without(4), "A", 19),
        (TANK.with_component(replace(GUN, name="Big cannon", price=8)), "A", 23),
        (TANK.with_component(replace(GUN, name="Laser", category=Category.ENERGY, price=4)), "B", 19),
        (TANK.with_component(replace(RADIO, name="Radar", price=3)), "C", 22),
        (TANK.with_component(replace(GUN, section=1)), "C", 20),
        (TANK.with_component(PlainComponent(5, 1, "Shells", Category.AMMO, 2)), "D", 22),
    ],
)
def test_c1_plain_designs(new, refit_class, cost):
    refit = plan_refit(TANK, new)

    assert (refit.refit_class, final_cost(refit, 20)) == (refit_class, cost)


def test_c1_a_plain_design_keeps_its_sections():
    with pytest.raises(Refusal, match="Hull and Turret"):
        plan_refit(TANK, TANK.without(2))


def test_c1_a_plain_design_cannot_become_another_vehicle_that_happens_to_have_the_same_hull():
    backfire = PlainDesign("Backfire")
    assert plan_refit(backfire.variant("Backfire Rearmed"), backfire).changes == ()
    with pytest.raises(Refusal, match="Choose a variant of the Backfire"):
        plan_refit(backfire, PlainDesign("Guderian"))


def test_the_fee_saver_serves_plain_designs():
    new = TANK.with_component(replace(GUN, name="Mortar")).with_component(PlainComponent(5, 1, "Winch"))

    assert {c.name for c in fee_saver(plan_refit(TANK, new)).refit.new.components} == {"Mortar", "Radio"}
