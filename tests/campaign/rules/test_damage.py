import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine, State
from campaign.designs.plain.design import plain_sheet
from campaign.designs.sheet import Role, Slot
from campaign.rules.battles.damage import after_battle, lapse_rolls
from campaign.rules.refusal import Refusal
from tests.support.files.designs import TANK, new_machine

DESTROYED = SectionCondition(SectionState.DESTROYED)


def report(machine, *hits, **sections):
    marked = Condition(dict(machine.condition.sections) | sections, frozenset(map(Slot.parse, hits)))
    return Machine(machine.sheet, after_battle(machine, marked))


def state_of(machine, code):
    return machine.condition.section(code).state


def test_r5_an_arm_lost_through_its_side_torso_is_kept_with_its_contents():
    machine = report(new_machine(), RT=DESTROYED)
    cannon = machine.sheet.by_slot[Slot("RA", 3)]
    assert state_of(machine, "RA") is SectionState.KEPT
    assert machine.is_intact(cannon)
    assert not machine.is_usable(cannon)


def test_r5_what_a_destroyed_section_held_is_lost():
    machine = report(new_machine(), LA=DESTROYED)
    lost = [c.name for c in machine.sheet.components if machine.is_absent(c)]
    assert lost == [
        "Upper arm actuator",
        "Lower arm actuator",
        "Hand actuator",
        "Medium Laser",
        "Medium Laser",
    ]


def test_r5_a_limb_blown_off_is_missing_unless_recovered():
    machine = report(
        new_machine(), LA=SectionCondition(SectionState.MISSING), RA=SectionCondition(SectionState.KEPT)
    )
    assert machine.is_absent(machine.sheet.by_slot[Slot("LA", 5)])
    assert not machine.is_absent(machine.sheet.by_slot[Slot("RA", 3)])


def test_a_section_with_no_structure_left_is_destroyed():
    assert (
        state_of(report(new_machine(), LL=SectionCondition(structure_lost=12)), "LL")
        is SectionState.DESTROYED
    )


@pytest.mark.parametrize(
    ("design", "hits", "state"),
    [("Lamplighter LMP-6", 3, State.DISABLED), ("Corposant Prime", 2, State.DAMAGED)],
)
def test_r5_engine_slots_in_a_lost_side_torso_are_engine_hits(design, hits, state):
    machine = report(new_machine(design), LT=DESTROYED)
    engine = next(c for c in machine.sheet.components if c.role is Role.ENGINE)
    assert (machine.hits_on(engine), machine.may_roll_for(engine), machine.state) == (hits, True, state)


@pytest.mark.parametrize(
    ("hits", "sections", "state", "why"),
    [
        ((), {}, State.READY, None),
        (("CT-1", "CT-2", "CT-4", "CT-5"), {}, State.DAMAGED, None),
        (("CT-1", "CT-2", "CT-3"), {}, State.DISABLED, "its engine has 3 hits"),
        (("HD-3",), {}, State.DISABLED, "its cockpit is hit"),
        ((), {"HD": DESTROYED}, State.DISABLED, "its head is gone"),
        ((), {"CT": DESTROYED}, State.WRECK, "its centre torso is gone"),
    ],
)
def test_what_disables_a_mech_and_what_wrecks_it(hits, sections, state, why):
    machine = report(new_machine(), *hits, **sections)
    assert (machine.state, machine.why_disabled) == (state, why)


def test_a_plain_design_is_disabled_by_a_vital_hit_and_wrecked_with_its_core():
    tank = Machine(plain_sheet(TANK))
    assert report(tank, "S1-3").why_disabled == "its power plant is hit"
    assert report(tank, S2=DESTROYED).state is State.DAMAGED
    assert report(tank, S1=DESTROYED).state is State.WRECK


def test_r2_a_new_hit_gives_no_second_try_at_a_component_that_already_failed():
    hit_once = report(new_machine(), "RA-3")
    failed = Machine(hit_once.sheet, lapse_rolls(hit_once))
    assert hit_once.awaits_rolls
    assert not report(failed, "RA-3", "RA-4").awaits_rolls


def test_a_report_cannot_mend_anything():
    worn = report(new_machine(), CT=SectionCondition(armor_lost=10), LA=DESTROYED)
    with pytest.raises(Refusal, match="battle with 14 armor"):
        report(worn, CT=SectionCondition(armor_lost=9))
    with pytest.raises(Refusal, match=r"left arm .* destroyed before"):
        report(worn, LA=SectionCondition())
    half_empty = Machine(worn.sheet, Condition(shots_fired={Slot("RT", 1): 5}))
    with pytest.raises(Refusal, match="battle with 5 shots"):
        after_battle(half_empty, Condition())


def test_impossible_damage_is_refused():
    with pytest.raises(Refusal, match="nothing that can take a hit"):
        report(new_machine(), "LA-12")
    with pytest.raises(Refusal, match="cannot be blown off"):
        report(new_machine(), LT=SectionCondition(SectionState.MISSING))


@given(st.data())
def test_any_condition_survives_storage_and_a_quiet_battle(data):
    machine = new_machine("Lamplighter LMP-6")
    hittable = [str(slot) for slot, component in machine.sheet.by_slot.items() if component.hittable]
    wear = st.builds(SectionCondition, armor_lost=st.integers(0, 3), structure_lost=st.integers(0, 20))
    sections = data.draw(st.dictionaries(st.sampled_from([s.code for s in machine.sheet.sections]), wear))
    machine = report(machine, *data.draw(st.sets(st.sampled_from(hittable))), **sections)
    assert Condition.from_data(json.loads(json.dumps(machine.condition.to_data()))) == machine.condition
    assert after_battle(machine, machine.condition) == machine.condition
