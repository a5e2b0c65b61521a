"""V1 and V2. The Tollkeeper weighs 50 t, runs at 6 MP and has eleven single heat sinks."""

from dataclasses import replace
from fractions import Fraction

import pytest

from campaign.designs.battle_value.tables import movement_modifier, speed_factor, with_skills
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.kinds import kind_of
from campaign.designs.machine import unarmed
from campaign.designs.mech.battle_value import value_mech
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.sheet import Slot
from tests.support.files.designs import TANK
from tests.support.files.mtf import carrying, mtf, read
from tests.support.files.unusual import ARM, industrial, lam, rebuilt, superheavy

TOLLKEEPER = read(mtf())
SINKS = ("Heat Sink", "Heat Sink")  # Those that its left torso has to keep.


def lines(rating):
    return [(line.label, float(line.amount)) for line in (*rating.lines, *rating.factors)]


def amounts(rating, word):
    return [amount for label, amount in lines(rating) if word in label]


def hit(*slots):
    return Condition(hits=frozenset(map(Slot.parse, slots)))


def test_v1_a_battle_value_is_shown_line_by_line():
    value = value_mech(TOLLKEEPER)

    assert lines(value.defense) == [
        ("Standard armor, 169 points", 422.5),
        ("Standard structure, 83 points", 124.5),
        ("Gyro", 25),
        ("AC/10 Ammo in the right torso, which can explode", -15),
        ("AC/10 Ammo in the right torso, which can explode", -15),
        ("SRM 4 Ammo in the left torso, which can explode", -15),
        ("Target modifier of +2", 1.2),
    ]
    assert lines(value.offense) == [
        ("AC/10", 123),
        ("Medium Laser", 46),
        ("Medium Laser", 46),
        ("SRM 4", 39),
        ("Small Laser, halved for being in the weaker firing arc", 4.5),
        ("Ammunition for the AC/10", 30),
        ("Ammunition for the SRM 4", 5),
        ("Tonnage", 50),
        ("Speed factor for 6 MP", 1.12),
    ]
    assert (value.defense.value, value.offense.value, value.total) == (
        Fraction("632.4"),
        Fraction("384.72"),
        1017,
    )


@pytest.mark.parametrize(
    ("slots", "values", "name"),
    [
        (["Tea Urn"], {}, "Tea Urn"),
        ([], {"armor": "Quilted"}, "Quilted armor"),
        ([], {"cockpit": "Sunroof Cockpit"}, "Sunroof cockpit"),
        ([], {"nocrit": "Tea Urn:CT"}, "Tea urn"),
    ],
)
def test_v1_anything_unknown_is_named_and_leaves_it_missing(slots, values, name):
    value = value_mech(carrying(*slots, **values))

    assert (value.total, value.unknown) == (None, (name,))


def test_v1_an_item_that_lacks_only_a_price_does_not():
    assert amounts(value_mech(carrying(*["ChainDrapeCape"] * 6)).offense, "Speed factor for 5 MP") == [1]


def test_v1_every_kind_can_be_asked_and_a_plain_design_has_none():
    assert [kind_of(d).battle_value(d, Condition()).total for d in (TOLLKEEPER, TANK)] == [1017, None]


def test_the_weapon_that_reaches_the_heat_allowance_counts_in_full_and_later_ones_half():
    offense = value_mech(carrying(*["PPC"] * 9, *SINKS)).offense

    assert amounts(offense, "PPC") == [176, 176, 88]
    assert ("AC/10, halved for going over the heat limit of 15", 61.5) in lines(offense)


def test_the_front_is_halved_where_the_rear_is_better_armed_but_never_an_arm():
    offense = value_mech(carrying("Small Laser", *["Large Laser (R)"] * 2, heat_sinks="20 Single")).offense

    assert [amounts(offense, name) for name in ("Large", "Small", "Medium")] == [[123], [9, 4.5], [46, 46]]


@pytest.mark.parametrize(
    ("slots", "name", "values"),
    [
        (["LRM 5", "LRM 5", "ISArtemisIV"], "LRM 5", [54, 45]),
        (["Light PPC", "Light PPC", "PPC Capacitor"], "Light PPC", [132]),
        (["ISTargeting Computer"] * 4, "AC/10", [153.75, 30]),
        (["Machine Gun", "Machine Gun", "ISMGA"], "Machine Gun", [6.7, 5, 5]),
        (["Medium Laser", "Machine Gun", *["IS Ammo MG - Full"] * 6], "Machine Gun", [5, 5]),
        (["IS Ammo LRM-20"], "LRM 20", [0]),
        (["Triple Strength Myomer"] * 6, "Tonnage", [75]),
        (["ISMASC"] * 3, "Speed factor for 8 MP", [1.37]),
        ([*["ISMASC"] * 3, "Supercharger"], "Speed factor for 10 MP", [1.63]),
        (["Jump Jet"] * 3, "Speed factor for 8 MP", [1.37]),
    ],
)
def test_what_raises_or_caps_the_offensive_rating(slots, name, values):
    assert amounts(value_mech(carrying(*slots, heat_sinks="20 Double")).offense, name) == values


@pytest.mark.parametrize(
    ("slots", "values", "name", "expected"),
    [
        (["IS Ammo SRM-4", "ISCASE"], {}, "left torso", []),
        (["IS Ammo SRM-4", "ISCASE"], {"engine": "200 XL Engine"}, "left torso", [-15]),
        (["IS Ammo SRM-4", "ISCASEII"], {"engine": "200 XL Engine"}, "left torso", []),
        (["IS Ammo SRM-4"], {"techbase": "Mixed (Clan Chassis)"}, "explode", []),
        (["ISGaussRifle"] * 7, {}, "Gauss", [-7]),
        ([], {"engine": "200 XL Engine"}, "structure", [62.25]),
        ([], {"armor": "Hardened"}, "armor", [845]),
        (["ISModularArmor"], {}, "armor", [447.5]),
        (["ISAntiMissileSystem", *["ISAMS Ammo"] * 3], {}, "nti-", [32, 32, -15, -15, -15]),
        (["Medium Laser (armored)"], {}, "Component armor", [2.3]),
        (["Mek Null Signature System"] * 7, {}, "Target modifier of +4", [1.4]),
    ],
)
def test_what_raises_or_lowers_the_defensive_rating(slots, values, name, expected):
    assert amounts(value_mech(carrying(*slots, **values)).defense, name) == expected


def test_triple_strength_myomer_doubles_a_hatchet():
    hatchet = [*ARM, "Lower Arm Actuator", "Hand Actuator", *["Hatchet"] * 4]
    designs = (rebuilt(mtf(), left_arm=hatchet, left_torso=myomer) for myomer in ([], ["TSM"] * 6))

    assert [amounts(value_mech(design).offense, "Hatchet") for design in designs] == [[15], [30]]


def test_a_small_cockpit_lowers_the_whole():
    assert value_mech(replace(TOLLKEEPER, cockpit="small")).total == 966


def test_unusual_mechs_have_rules_of_their_own():
    assert amounts(value_mech(industrial()).offense, "No advanced fire control") == [0.9]
    assert amounts(value_mech(lam()).defense, "Target modifier of +6") == [1.6]
    assert amounts(value_mech(lam("Bimodal")).defense, "Target modifier of +2") == [1.2]
    assert amounts(value_mech(superheavy()).defense, "AC/10 Ammo") == [-15]


def test_v2_lost_armor_and_structure_count_point_for_point():
    condition = Condition({"CT": SectionCondition(armor_lost=10, rear_lost=2, structure_lost=4)})

    assert value_mech(TOLLKEEPER, condition).defense.subtotal == 527 - 12 * 2.5 - 4 * 1.5


@pytest.mark.parametrize("condition", [hit("RA-9"), Condition({"RA": SectionCondition(SectionState.KEPT)})])
def test_v2_a_weapon_that_is_hit_or_off_the_unit_drops_out_and_its_ammunition_is_worthless(condition):
    assert amounts(value_mech(TOLLKEEPER, condition).offense, "AC/10") == [0]


@pytest.mark.parametrize(("fired", "worth", "penalties"), [(9, 30, 2), (10, 15, 1)])
def test_v2_a_bin_counts_in_full_until_it_is_empty(fired, worth, penalties):
    value = value_mech(TOLLKEEPER, Condition(shots_fired={Slot("RT", 1): fired}))

    assert (amounts(value.offense, "for the AC/10"), len(amounts(value.defense, "AC/10"))) == (
        [worth],
        penalties,
    )


def test_v2_a_bin_is_valued_and_emptied_as_the_munition_that_it_holds():
    loaded = Condition(munitions={Slot("RT", 1): "is-precision-ac-10-ammo"}, shots_fired={Slot("RT", 1): 5})

    assert amounts(value_mech(TOLLKEEPER, loaded).offense, "for the AC/10") == [15]


def test_v2_engine_hits_and_lost_heat_sinks_lower_the_heat_allowance():
    offense = value_mech(TOLLKEEPER, hit("CT-1", "LT-3")).offense

    assert ("SRM 4, halved for going over the heat limit of 9", 19.5) in lines(offense)


def test_v2_a_damaged_leg_slows_it_and_a_damaged_gyro_changes_nothing():
    assert amounts(value_mech(TOLLKEEPER, hit("LL-1")).offense, "Speed factor for 3 MP") == [0.77]
    assert value_mech(TOLLKEEPER, hit("CT-4", "CT-5")).total == 1017


def test_v2_a_gauss_rifle_can_explode_once_destroyed_but_not_once_taken_out():
    design = carrying(*["ISGaussRifle"] * 7)

    assert amounts(value_mech(design, hit("LT-1")).defense, "Gauss") == [-7]
    assert amounts(value_mech(design, unarmed(mech_sheet(design))).defense, "explode") == []


def test_v2_a_wreck_still_has_a_value():
    gone = dict.fromkeys(TOLLKEEPER.section_codes, SectionCondition(SectionState.DESTROYED))

    assert value_mech(TOLLKEEPER, Condition(gone)).total == 25 + 22


@pytest.mark.parametrize(
    ("skills", "value"), [((4, 5), 1017), ((3, 4), 1342), ((0, 0), 2461), ((8, 8), 651), ((5, 2), 1149)]
)
def test_v2_the_pilots_skills_multiply_it(skills, value):
    assert with_skills(value_mech(TOLLKEEPER).total, *skills) == value


@pytest.mark.parametrize("skills", [(-1, 5), (4, 9)])
def test_a_skill_off_the_table_is_an_error(skills):
    with pytest.raises(ValueError, match="from 0 to 8"):
        with_skills(1000, *skills)


def test_the_tables_for_speed():
    assert [movement_modifier(mp) for mp in (2, 3, 5, 7, 9, 10, 17, 18, 25)] == [0, 1, 2, 3, 3, 4, 4, 5, 6]
    assert [movement_modifier(mp, airborne=True) for mp in (0, 1, 5)] == [0, 1, 3]
    assert [100 * speed_factor(speed) for speed in (0, 3, 5, 8, 15)] == [44, 77, 100, 137, 230]
