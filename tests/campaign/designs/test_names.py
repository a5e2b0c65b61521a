import pytest

from campaign.designs.names import NameMatcher, has_words, is_same_design

MAD_CAT = "Mad Cat (Timber Wolf) Prime"
LIBRARY = [MAD_CAT, "Mad Cat III", "Atlas AS7-D", "Atlas AS7-D (Ada)", "Dökkálfar D-1", "Ørn 2", "Ox", "OX+"]
MATCHER = NameMatcher((name, name) for name in LIBRARY)


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("Mad Cat Prime", [MAD_CAT]),
        ("timber wolf prime", [MAD_CAT]),
        ("Timber Wolf (Mad Cat) Prime", [MAD_CAT]),
        ("Madcat Prime", [MAD_CAT]),
        ("AS7-D Atlas", ["Atlas AS7-D"]),
        ("atlas as7d", ["Atlas AS7-D"]),
        ("Atlas AS7-D Ada", ["Atlas AS7-D (Ada)"]),
        ("dokkalfar d1", ["Dökkálfar D-1"]),
        ("Orn 2", ["Ørn 2"]),
        ("ox", ["Ox"]),
        ("Ox+", ["OX+"]),
        ("O-X", ["Ox", "OX+"]),
        ("Mad Cat", []),
        ("Atlas AS7-D (Bea)", []),
        ("!", []),
        ("", []),
    ],
)
def test_a_name_finds_the_designs_with_the_closest_spelling(typed, found):
    assert MATCHER.matches(typed) == found


def test_a_misspelt_name_has_a_nearest_one():
    assert [MATCHER.nearest(typed) for typed in ("Timber Wulf Prime", "Zeus")] == [MAD_CAT, None]


def test_either_name_may_be_the_one_with_two_chassis_names():
    assert is_same_design(MAD_CAT, "Mad Cat Prime")
    assert is_same_design("Mad Cat Prime", MAD_CAT)
    assert not is_same_design("Mad Cat A", MAD_CAT)


@pytest.mark.parametrize(
    ("words", "found"),
    [("dokkalfar", ["Dökkálfar D-1"]), ("prime madcat", [MAD_CAT]), ("ÀDA - as7d", ["Atlas AS7-D (Ada)"])],
)
def test_a_search_ignores_accents_punctuation_and_the_order_of_words(words, found):
    assert [name for name in LIBRARY if has_words(name, words)] == found
