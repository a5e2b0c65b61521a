import re

import pytest

from campaign.designs.catalogue.systems import ENGINES
from campaign.designs.mech.construction import free_slots, problems, weight
from tests.support.files.mtf import carrying, mtf, read, with_slots


@pytest.mark.parametrize(
    ("engine", "rating", "tons"),
    [
        ("fusion", 10, 0.5),
        ("fusion", 160, 6),
        ("fusion", 300, 19),
        ("fusion", 400, 52.5),
        ("cl-xl", 375, 19.5),
        ("fission", 50, 5),
    ],
)
def test_engine_weights(engine, rating, tons):
    assert ENGINES[engine].tons(rating) == tons


def test_weight_and_free_slots_follow_the_equipment():
    empty, armed = carrying(), carrying("PPC", "PPC", "PPC")

    assert weight(armed) - weight(empty) == 7
    assert (free_slots(empty)["LT"], free_slots(armed)["LT"]) == (12, 9)


@pytest.mark.parametrize(
    ("values", "problem"),
    [
        ({"engine": "250 Fusion Engine"}, "55 t.* 5 t over.* 50 t"),
        ({"engine": "190 Fusion Engine"}, "190.* multiple.* 50 t"),
        ({"engine": "200 XL Engine"}, "engine fills 6 .* 12"),
        ({"structure": "Endo Steel"}, "structure fills 0 .* 14"),
        ({"hd_armor": 10}, "head has 10 .* 9"),
        ({"rtc_armor": 9}, "centre torso has 33 .* 32"),
        ({"heat_sinks": "9 Single"}, "9 heat sinks.* 10"),
        ({"heat_sinks": "12 Single"}, "4 of its 12 heat sinks.* 3"),
        ({"heat_sinks": "11 Double"}, "one type.* Double Heat Sink"),
    ],
)
def test_a_header_that_breaks_a_rule_is_told_which(values, problem):
    assert any(re.search(problem, said) for said in problems(read(mtf(**values))))


@pytest.mark.parametrize(
    ("slots", "problem"),
    [
        (["Jump Jet"] * 5, "5 jump jets.* 4.* walking MP"),
        (["Jump Jet", *["Improved Jump Jet"] * 2], "It mixes standard and improved jump jets."),
        (["PPC"] * 2, "PPC in the left torso takes 3 .* 2"),
        (["ISTargeting Computer"], "Targeting Computer in the left torso takes 4 .* 1"),
    ],
)
def test_equipment_that_breaks_a_rule_is_told_which(slots, problem):
    assert any(re.search(problem, said) for said in problems(carrying(*slots)))


def test_a_hand_needs_a_lower_arm():
    design = read(with_slots(mtf(), "Left Arm", "Shoulder", "Upper Arm Actuator", "Hand Actuator"))

    assert "left arm is missing its lower arm actuator" in " ".join(problems(design))
