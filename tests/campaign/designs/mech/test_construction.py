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
        ({"engine": "250 Fusion Engine"}, "It weighs 55 t, which is 5 t over its 50 t."),
        (
            {"engine": "190 Fusion Engine"},
            "The engine is rated 190, which is not a multiple of the 'Mech's 50 t.",
        ),
        ({"engine": "200 XL Engine"}, "The engine fills 6 of the slots and should fill 12."),
        ({"structure": "Endo Steel"}, "The structure fills 0 of the slots and should fill 14."),
        ({"hd_armor": 10}, "The head has 10 points of armor; the most is 9."),
        ({"rtc_armor": 9}, "The centre torso has 33 points of armor; the most is 32."),
        ({"heat_sinks": "9 Single"}, "It has 9 heat sinks; its engine comes with 10."),
        ({"heat_sinks": "12 Single"}, "4 of its 12 heat sinks need slots, and 3 have them."),
        ({"heat_sinks": "11 Double"}, "Its heat sinks must all be of one type: Double Heat Sink."),
    ],
)
def test_a_header_that_breaks_a_rule_is_told_which(values, problem):
    assert problem in problems(read(mtf(**values)))


@pytest.mark.parametrize(
    ("slots", "problem"),
    [
        (["Jump Jet"] * 5, "It has 5 jump jets; the most is its walking MP, 4."),
        (["Jump Jet", *["Improved Jump Jet"] * 2], "It mixes standard and improved jump jets."),
        (["PPC"] * 2, "The PPC at LT-1 takes 3 slots, not 2."),
        (["ISTargeting Computer"], "The Targeting Computer at LT-1 takes 4 slots, not 1."),
    ],
)
def test_equipment_that_breaks_a_rule_is_told_which(slots, problem):
    assert problem in problems(carrying(*slots))


def test_a_hand_needs_a_lower_arm():
    design = read(with_slots(mtf(), "Left Arm", "Shoulder", "Upper Arm Actuator", "Hand Actuator"))

    assert "The left arm lacks its lower arm actuator." in problems(design)
