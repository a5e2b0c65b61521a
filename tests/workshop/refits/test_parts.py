"""The bill of parts, the damage that a refit carries over, and the price."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine, unarmed
from campaign.designs.mech import editing
from campaign.designs.mech.editing import System, add, set_system
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.sheet import Category, Part, Role, Slot
from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from tests.support.files.edits import random_edit, slot_of
from tests.support.files.mtf import carrying, mtf, read
from workshop.rules.refits import fee_lines, fee_saver, final_cost, list_price_lines, plan_refit

OLD = read(mtf())
CANNON, LASER, BIN = slot_of(OLD, "AC/10", "RA"), slot_of(OLD, "Medium Laser"), slot_of(OLD, "AC/10 Ammo")


def named(parts):
    return {part.name: count for part, count in parts.items()}


def hit(*slots):
    return Condition(hits=frozenset(slots), new_hits=frozenset(slots))


def test_c4_a_class_c_refit_to_a_5_000_000_unit_with_130_000_of_equipment():
    parts = {Part("gun", "Gun", Category.ENERGY, 1, 65_000): 2}

    assert Quote((*fee_lines(5_000_000, percent=20), *list_price_lines(parts))).total == 1_130_000


def test_c4_an_engine_and_its_gyro_are_equipment_at_their_lines():
    bill = plan_refit(OLD, editing.set_walk(OLD, 5)).bill

    assert [line.amount for line in list_price_lines(bill.needed)] == [833_334, 900_000]
    assert [part.price for part in bill.to_stores] == [666_667, 600_000]


def test_c4_heat_sinks_inside_the_engine_are_parts_too():
    bill = plan_refit(OLD, set_system(OLD, System.HEAT_SINKS, "double")).bill

    assert (named(bill.needed), named(bill.to_stores)) == ({"Double Heat Sink": 11}, {"Single Heat Sink": 11})


def test_c4_armor_is_bought_and_kept_in_whole_tons():
    thinner = editing.set_armor(OLD, "RL", 0)
    off, on = plan_refit(OLD, thinner).bill, plan_refit(thinner, OLD).bill

    assert (named(off.to_stores), named(on.needed)) == ({"Standard armor": 1}, {"Standard armor": 2})
    assert list(map(str, off.scrapped)) == ["Standard armor (8 points, short of a whole ton)"]


def test_c4_an_unknown_price_refuses_and_names_the_item():
    refit = plan_refit(carrying(), carrying("Gizmo"))

    with pytest.raises(Refusal, match="no price for Gizmo"):
        final_cost(refit)
    with pytest.raises(Refusal, match="no price for Gizmo"):
        list_price_lines(refit.bill.needed)


def test_refit_then_refit_back_is_supplied_from_the_stores():
    old = add(OLD, "is-machine-gun-ammo-half-ton", "RT")
    new = set_system(editing.swap(editing.remove(OLD, BIN), CANNON, "is-ppc"), System.STRUCTURE, "endo-steel")
    there, back = plan_refit(old, new).bill, plan_refit(new, old).bill

    assert (back.needed, back.to_stores) == (there.to_stores, there.needed)
    assert sorted(part.price for part in there.to_stores) == [500, 6_000, 20_000, 200_000]


def test_c1_moving_a_weapon_leaves_the_shoulder_damaged():
    refit = plan_refit(OLD, editing.move(OLD, CANNON, "RT"), hit(Slot("RA", 1), Slot("RA", 4)))

    assert (refit.refit_class, refit.bill.needed, refit.bill.to_stores) == ("C", {}, {})
    assert refit.condition_after == hit(Slot("RA", 1), Slot("RT", 5))


def test_c1_shots_fired_follow_a_bin_that_shifts():
    fired = Condition(shots_fired={slot_of(OLD, "SRM 4 Ammo"): 7})
    refit = plan_refit(OLD, editing.remove(OLD, Slot("LT", 1)), fired)

    assert refit.condition_after.shots_fired == {Slot("LT", 1): 7}


def test_c1_damaged_parts_and_bins_that_are_not_full_are_scrapped():
    condition = replace(hit(LASER), shots_fired={BIN: 1})
    refit = plan_refit(OLD, editing.remove(editing.remove(OLD, LASER), BIN), condition)

    assert sorted(map(str, refit.bill.scrapped)) == ["AC/10 Ammo (not full)", "Medium Laser (damaged)"]
    assert (refit.bill.to_stores, refit.condition_after) == ({}, Condition())


def test_c1_an_empty_mount_gives_nothing_and_the_others_stay_empty():
    refit = plan_refit(OLD, editing.swap(OLD, CANNON, "is-ppc"), unarmed(mech_sheet(OLD)))
    machine = Machine(mech_sheet(refit.new), refit.condition_after)

    assert (refit.bill.to_stores, refit.bill.scrapped) == ({}, ())
    assert [c.name for c in machine.sheet.components if c.is_armament and machine.is_usable(c)] == ["PPC"]


def test_c1_a_broken_heat_sink_is_not_mended_by_hiding_it_in_the_engine():
    bill = plan_refit(OLD, editing.set_walk(OLD, 6), hit(slot_of(OLD, "Single Heat Sink"))).bill

    assert named(bill.needed)["Single Heat Sink"] == 1
    assert list(map(str, bill.scrapped)) == ["Single Heat Sink (damaged)"]


def test_c1_damaged_armor_is_not_mended_for_free():
    stripped = Condition({"LA": SectionCondition(armor_lost=16)})
    off = plan_refit(OLD, editing.set_armor(OLD, "LA", 0), stripped)
    on = plan_refit(off.new, OLD, off.condition_after)
    ferro = plan_refit(OLD, set_system(OLD, System.ARMOR, "ferro-fibrous"), stripped)

    assert (off.bill.to_stores, named(on.bill.needed)) == ({}, {"Standard armor": 1})
    assert (named(ferro.bill.to_stores), ferro.condition_after) == ({"Standard armor": 9}, stripped)


def test_c1_a_lost_section_cannot_be_touched():
    lost = Condition({"RA": SectionCondition(SectionState.DESTROYED)})

    assert plan_refit(OLD, editing.remove(OLD, LASER), lost).problems == ()
    with pytest.raises(Refusal, match="lost right arm"):
        plan_refit(OLD, editing.remove(OLD, CANNON), lost).require_allowed()


def on_board(design, condition):
    """How many of each part the unit has, by the record sheet, and how many of those are worn."""
    machine, held, worn = Machine(mech_sheet(design), condition), Counter(), Counter()
    sinks = sum(c.role is Role.HEAT_SINK for c in machine.sheet.components)
    for c in machine.sheet.components:
        if c.role is not Role.FILLER and not machine.is_absent(c):
            key = "sink" if c.role is Role.HEAT_SINK else c.part.key + "-half-ton" * c.half_ton
            held[key] += 1
            worn[key] += bool(machine.hits_on(c)) or machine.shots_left(c) < c.shots
    held["sink"] += design.heat_sinks - sinks
    return held, +worn


def counted(parts):
    kept = [part for part in parts if not part.key.startswith(("armor:", "structure:", "myomer:"))]
    return Counter("sink" if part.key.endswith("heat-sink") else part.key for part in kept)


@pytest.mark.parametrize("seed", range(16))
def test_no_run_of_refits_creates_a_part_heals_one_or_loses_one_unrecorded(seed):
    random, design = Random(seed), sample_mechs()[seed]
    components = [c for c in mech_sheet(design).components if c.hittable]
    fired = {c.slot: 1 for c in components if c.shots and random.random() < 0.5}
    condition = replace(
        hit(*(random.choice(c.slots) for c in random.sample(components, 8))), shots_fired=fired
    )
    condition = condition.without(random.sample([c for c in components if c.is_armament], 1))
    for _ in range(15):
        new = design
        for _ in range(3):
            new = random_edit(new, random)
        refit = plan_refit(design, new, condition)
        bill, saver = refit.bill, fee_saver(refit)
        (had, worn), (has, still_worn) = on_board(design, condition), on_board(new, refit.condition_after)
        scrapped = counted(scrap.part for scrap in bill.scrapped)

        assert had + counted(Counter(bill.needed).elements()) == (
            has + counted(Counter(bill.to_stores).elements()) + scrapped
        )
        assert worn == still_worn + scrapped
        assert not (saver and saver.refit and saver.refit.refit_class.needs_factory)
        design, condition = new, refit.condition_after


@pytest.mark.parametrize("seed", range(5))
def test_no_run_of_armor_refits_that_ends_where_it_began_gains_a_ton(seed):
    random, design, stores = Random(seed), OLD, Counter()
    for step in range(20, -1, -1):
        new = set_system(design, System.ARMOR, random.choice(["standard", "ferro-fibrous"]))
        new = editing.set_armor(new, random.choice(["RL", "LL"]), random.randint(0, 24)) if step else OLD
        bill, design = plan_refit(design, new).bill, new
        stores.update(bill.to_stores)
        stores.subtract(bill.needed)

    assert max(stores.values()) <= 0


def test_c1_a_refit_keeps_the_count_of_an_unsized_bin_and_an_engines_lasting_roll():
    engine = frozenset({Slot("CT", 1)})
    before = Condition(hits=engine, lost_with_torso=engine, unsized_bins={slot_of(OLD, "SRM 4 Ammo"): 7})
    after = plan_refit(OLD, editing.remove(OLD, Slot("LT", 1)), before).condition_after

    assert (after.unsized_bins, after.lost_with_torso) == ({Slot("LT", 1): 7}, engine)


def test_r7_a_counted_bin_of_unknown_size_does_not_go_to_the_stores_as_a_full_ton():
    bin_ = slot_of(OLD, "SRM 4 Ammo")
    bill = plan_refit(OLD, editing.remove(OLD, bin_), Condition(unsized_bins={bin_: 1})).bill

    assert (bill.to_stores, [scrap.reason for scrap in bill.scrapped]) == ({}, ["not full"])
