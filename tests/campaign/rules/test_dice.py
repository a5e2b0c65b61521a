import hashlib
import hmac
from collections import Counter
from fractions import Fraction

import pytest

from campaign.rules import dice
from campaign.rules.refusal import Refusal


def test_a_roll_can_be_checked_by_the_method_on_the_dice_page():
    for number in range(1, 200):
        digest = hmac.new(b"seed", f"{number}:0".encode(), hashlib.sha256).digest()
        by_hand = [byte % 6 + 1 for byte in digest if byte < 252][:2]
        assert list(dice.faces("seed", number, count=2)) == by_hand


def test_dice_have_no_modulo_bias():
    # With 171 sides, a biased die would show each of its first 85 faces twice as often as the rest.
    low = Counter(face <= 85 for face in dice.faces("seed", 1, count=6000, sides=171))
    assert low[True] == pytest.approx(low[False], rel=0.1)


@pytest.mark.parametrize(("target", "ways"), [(2, 36), (3, 35), (7, 21), (9, 10), (12, 1), (13, 0)])
def test_the_odds_on_2d6(target, ways):
    assert dice.chance_of_at_least(target) == Fraction(ways, 36)


@pytest.mark.parametrize("typed", ["3 4", "3,4", "3+4", "34", " 3 , 4 "])
def test_real_dice_are_read_as_people_type_them(typed):
    assert dice.parse_faces(typed, count=2) == (3, 4)


@pytest.mark.parametrize("typed", ["7", "0 4", "3 7", "1 2 3", "three four", "10"])
def test_a_total_or_an_impossible_face_is_refused(typed):
    with pytest.raises(Refusal, match="face of each die"):
        dice.parse_faces(typed, count=2)
