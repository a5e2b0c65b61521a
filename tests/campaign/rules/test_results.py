from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.designs.catalogue.equipment import NO_APPRAISALS
from campaign.designs.catalogue.munitions import munitions_for
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.kinds import kind_of
from campaign.designs.machine import Machine, unarmed
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mul import Deployed, Entity, read_mul, write_mul
from campaign.designs.sheet import Slot
from campaign.designs.vehicle.anatomy import ENGINE, TURRET_DRIVES
from campaign.rules.battles.damage import after_battle
from campaign.rules.battles.results import marks_from, understates, wear
from tests.support.files.designs import new_machine
from tests.support.files.mul import armor, destroyed, entity, hit, location, slot, unit_list
from tests.support.files.troops import EVERY_FORMATION
from tests.support.files.unusual import UNUSUAL
from tests.support.files.vehicles import EVERY_SHAPE

NEW = new_machine()
FAMILIES = {
    "mechs": sample_mechs(),
    "unusual mechs": [build() for build in UNUSUAL],
    "vehicles": EVERY_SHAPE,
    "troops": EVERY_FORMATION,
}


def any_section(draw, section):
    states = ["present"] * 3 + ["destroyed"] + ["missing", "kept"] * section.is_limb
    most = (section.armor, section.rear or 0, max(section.structure - 1, 0))
    state = SectionState(draw(st.sampled_from(states)))
    return SectionCondition(state, *(draw(st.integers(0, points)) for points in most))


def any_slots(draw, slots, **size):
    return draw(st.frozensets(st.sampled_from(slots), **size)) if slots else frozenset()


def with_any_shots(draw, before, marks):
    """A file has no place for a slot's second bin, and cannot tell two bins that have swapped munitions."""
    carried = {component.name for component in before.sheet.components}
    for component in (c for c in before.sheet.components if before.shots_left(c) and not c.shares):
        others = [each.key for each in munitions_for(component) if each.name not in carried]
        if others and draw(st.booleans()):
            marks = marks.with_munition(component, draw(st.sampled_from(others)))
        full = Machine(before.sheet, marks).shots_left(component)
        marks = marks.with_shots_fired(component.slot, draw(st.integers(0, full)))
    return marks


@st.composite
def battered(draw, designs):
    """One of the designs, armed or not, before and after a battle in which anything may have happened."""
    design = draw(st.sampled_from(designs))
    sheet = kind_of(design).sheet(design, NO_APPRAISALS)
    is_bare = kind_of(design).is_dealt_in_by_fixers and draw(st.sampled_from([False, False, True]))
    before = Machine(sheet, unarmed(sheet) if is_bare else Condition())
    targets = sorted(
        slot for slot, c in sheet.by_slot.items() if c.hittable and not (c.shares or before.is_absent(c))
    )
    hits = {struck for slot in any_slots(draw, targets) for struck in sheet.struck_with(slot)}
    # A file cannot tell a turret that was locked by a hit from one that the engine's hit locked.
    marks = Condition(hits=frozenset(hits - set(TURRET_DRIVES.values()) if ENGINE in hits else hits))
    for section in sheet.sections:
        if section.is_troops or not sheet.troopers:
            marks = marks.with_section(section.code, any_section(draw, section))
    # Nor does it list what was hit in a section that is gone.
    marks = replace(
        marks, hits=frozenset(s for s in marks.hits if not marks.section(s.section).state.is_gone)
    )
    for effect in sheet.effects:
        marks = marks.with_effect(effect, draw(st.integers(0, effect.points)))
    marks = with_any_shots(draw, before, marks)
    after = Machine(sheet, after_battle(before, marks))
    spared = {ENGINE, *marks.hits, *after.condition.hits, *marks.shots_fired, *marks.munitions}
    return design, before, after, any_slots(draw, targets, max_size=3) - spared


def through_a_file(design, machine, kinks):
    [sent] = read_mul(write_mul([Deployed(design, machine, temporary_hits=kinks)])).entities
    return Entity.from_data(sent.to_data())


@pytest.mark.parametrize("family", FAMILIES)
@settings(max_examples=40)
@given(data=st.data())
def test_any_condition_of_any_kind_survives_the_mul_both_ways(family, data):
    design, before, after, kinks = data.draw(battered(FAMILIES[family]))
    sent = through_a_file(design, after, kinks)
    assert (sent.design, sent.unit_kind) == (design, kind_of(design))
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
