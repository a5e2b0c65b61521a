from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine
from campaign.designs.mech.editing import System, set_system
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.plain.design import PlainComponent, PlainDesign, plain_sheet
from campaign.designs.sheet import Slot
from tests.support.files.mtf import mtf, read
from workshop.rules.kinks import chance_in_use, lost_in_use, next_try_week, piloting_roll, roll_kinks

DESIGN = read(mtf())
GONE = SectionCondition(SectionState.DESTROYED)
ONE_HIT, TWO_HITS = (4, 4), (5, 5)
HEAD, CENTRE, RIGHT_ARM, RIGHT_LEG = (6, 6), (3, 4), (1, 2), (2, 3)


def slots(*names):
    return tuple(map(Slot.parse, names))


def machine(*hits, **sections):
    return Machine(mech_sheet(DESIGN), Condition(sections, frozenset(slots(*hits))))


def kinks(unit, *rolls):
    coming = list(rolls)
    result = roll_kinks(unit, lambda purpose, count, sides: coming.pop(0))
    assert coming == []
    return result


@pytest.mark.parametrize(("total", "hits"), [(2, 0), (7, 0), (8, 1), (9, 1), (10, 2), (11, 2), (12, 3)])
def test_k1_the_number_of_hits_and_k2_the_shutdown(total, hits):
    result = kinks(machine(), (total // 2, total - total // 2), *[RIGHT_ARM, (1,)] * hits)

    assert result.hits == slots("RA-1", "RA-2", "RA-3")[:hits]
    assert result.shut_down == (total == 12)


def test_k1_each_hit_rolls_its_own_location():
    assert kinks(machine(), TWO_HITS, RIGHT_LEG, (4,), (1, 1), (11,)).hits == slots("RL-4", "CT-11")


def test_k1_a_hit_on_a_lost_arm_passes_to_the_torso():
    assert kinks(machine(RA=GONE), ONE_HIT, RIGHT_ARM, (3,)).hits == slots("RT-3")


def test_k1_a_hit_is_lost_if_its_section_runs_out_partway():
    assert kinks(machine("RL-1", "RL-2", "RL-3"), TWO_HITS, RIGHT_LEG, RIGHT_LEG).hits == slots("RL-4")


def test_k1_a_cockpit_hit_or_third_engine_hit_is_rolled_again():
    assert kinks(machine(), ONE_HIT, HEAD, (3,), RIGHT_ARM, (1,)).hits == slots("RA-1")
    assert kinks(machine("CT-1"), TWO_HITS, CENTRE, (1,), CENTRE, (1,), HEAD, (1,)).hits == slots(
        "CT-2", "HD-1"
    )


def test_k1_ends_even_if_the_dice_keep_naming_the_cockpit():
    result = roll_kinks(machine(), lambda purpose, count, sides: HEAD if count == 2 else (3,))

    assert len(result.hits) == 3
    assert Slot("HD", 3) not in result.hits


def test_k1_a_plain_design_is_hit_evenly_but_never_fatally():
    parts = (
        PlainComponent(2, 1, "Motor", is_vital=True),
        PlainComponent(3, 1, "Gun"),
        PlainComponent(4, 1, "Radio"),
    )

    assert kinks(Machine(plain_sheet(PlainDesign("Jeep", components=parts))), (6, 6), (2,)).hits == slots(
        "S1-4", "S1-3"
    )
    assert kinks(Machine(plain_sheet(PlainDesign("Cart"))), (6, 6)).hits == ()


def test_k1_hits_only_what_can_be_hit_and_never_disables():
    random = Random(1)
    for sheet in list(map(mech_sheet, sample_mechs())) * 30:
        result = roll_kinks(
            Machine(sheet), lambda _, n, sides: tuple(random.randint(1, sides) for _ in range(n))
        )

        assert all(sheet.by_slot[slot].hittable for slot in result.hits)
        assert Machine(sheet, Condition(hits=frozenset(result.hits))).why_disabled is None


@pytest.mark.parametrize(
    ("unit", "kink_hits", "target"),
    [
        (machine(), (), 5),
        (machine("RA-1", "RA-2"), (), 5),
        (machine(), slots("CT-4"), 8),
        (machine("RL-2"), slots("RL-4", "LL-3"), 8),
        (machine("RL-2", "RL-3", "RL-4"), slots("RL-1"), 7),
        (machine(LL=GONE), (), 10),
        (replace(machine(), sheet=mech_sheet(set_system(DESIGN, System.COCKPIT, "small"))), (), 6),
    ],
)
def test_k2_the_piloting_target(unit, kink_hits, target):
    assert piloting_roll(unit, 5, kink_hits).target == target


@pytest.mark.parametrize(
    ("fabricated", "last_try", "week"),
    [
        (False, None, 6),
        (False, 6, 7),
        (False, 9, 10),
        (True, None, 7),
        (True, 7, 9),
        (True, 8, 10),
        (False, 2, 6),
    ],
)
def test_k4_the_next_try_of_a_unit_delivered_in_week_5(fabricated, last_try, week):
    assert next_try_week(delivered_week=5, last_try_week=last_try, fabricated=fabricated) == week


def test_k5_the_roll_must_be_less_than_the_games_played():
    assert (lost_in_use(6, games=7), lost_in_use(7, games=7)) == (True, False)
    assert [chance_in_use(games) for games in (1, 2, 3, 8, 13)] == [
        0,
        0,
        Fraction(1, 36),
        Fraction(21, 36),
        1,
    ]
