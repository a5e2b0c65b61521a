from dataclasses import replace
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine, unarmed
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mul import Deployed, read_mul, write_mul
from campaign.designs.sheet import Slot
from campaign.rules.battles.damage import after_battle
from campaign.rules.battles.results import marks_from, understates, wear
from tests.support.files.designs import new_machine
from tests.support.files.mul import armor, destroyed, entity, hit, location, slot, unit_list

NEW = new_machine()
DESIGNS = {design.name: design for design in sample_mechs()}


@st.composite
def battered(draw):
    """One of our designs, armed or not, before and after a battle in which anything may have happened."""
    name = draw(st.sampled_from(list(DESIGNS)))
    sheet = new_machine(name).sheet
    before = Machine(sheet, draw(st.sampled_from([Condition(), Condition(), unarmed(sheet)])))
    targets = sorted(slot for slot, c in sheet.by_slot.items() if c.hittable and not before.is_absent(c))
    marks = Condition(hits=draw(st.frozensets(st.sampled_from(targets))))
    for section in sheet.sections:
        states = ["present"] * 3 + ["destroyed"] + ["missing", "kept"] * section.is_limb
        most = (section.armor, section.rear or 0, section.structure - 1)
        lost = SectionCondition(
            SectionState(draw(st.sampled_from(states))), *(draw(st.integers(0, points)) for points in most)
        )
        marks = marks.with_section(section.code, lost)
    for component in sheet.components:
        if shots := before.shots_left(component):
            marks = marks.with_shots_fired(component.slot, draw(st.integers(0, shots)))
    kinks = draw(st.frozensets(st.sampled_from(targets), max_size=3))
    return name, before.condition, after_battle(before, marks), kinks - marks.hits - set(marks.shots_fired)


def through_a_file(design, machine, kinks):
    return read_mul(write_mul([Deployed(design, machine, temporary_hits=kinks)])).entities[0]


@settings(max_examples=60)
@given(battered())
def test_any_condition_survives_export_and_import(case):
    name, *conditions, kinks = case
    design, (before, after) = DESIGNS[name], (replace(new_machine(name), condition=c) for c in conditions)
    sent = through_a_file(design, after, kinks)
    assert after_battle(after, marks_from(sent, after, kinks)) == after.condition
    assert not understates(sent, after)

    # Onto the unit as it was, the file alone brings the damage. It cannot say that a limb was recovered.
    marks = marks_from(sent, before, kinks)
    for section in before.sheet.sections:
        if is_off := sent.location(section.code).is_blown_off:
            marks = marks.with_section(
                section.code, replace(marks.section(section.code), state=after.section_state(section))
            )
        assert is_off == (after.section_state(section) in ("kept", "missing"))
    rebuilt = after_battle(before, marks)
    assert rebuilt == after.condition


def read(*inside, **options):
    return read_mul(unit_list(entity(*inside, **options))).entities[0]


def test_k3_kinks_hits_come_out_again_and_real_hits_on_the_same_weapon_stay():
    kinks = frozenset({Slot("RA", 3), Slot("RT", 1)})
    said = read(location("RA", hit(3), slot(4, isDestroyed="true"), hit(9)), location("RT", hit(1, shots=0)))
    assert marks_from(said, NEW, kinks) == Condition(hits=frozenset({Slot("RA", 9)}))


def test_a_unit_that_was_played_fresh_keeps_the_damage_it_went_in_with():
    old = Condition({"LA": SectionCondition(armor_lost=10)}, shots_fired={Slot("RT", 1): 4})
    before = Machine(NEW.sheet, old)
    said = read(location("LA", armor(15), armor(7, "Internal")), location("RT", slot(1, shots=9)))
    assert marks_from(said, before) == old.with_section(
        "LA", SectionCondition(armor_lost=10, structure_lost=1)
    )
    assert understates(said, before)


def test_of_two_accounts_of_a_unit_the_later_shows_more_wear():
    game = [
        read(location("RT", slot(1, shots=10))),
        read(location("RT", slot(1, shots=8))),
        read(location("RT", slot(1, shots=8), armor(9))),
        read(location("RT", slot(1, shots=8), armor(2))),
        read(location("RT", slot(1, shots=8), armor(2)), hits=1),
        read(destroyed("RT"), hits=1),
    ]
    assert all(wear(earlier) < wear(later) for earlier, later in pairwise(game))
