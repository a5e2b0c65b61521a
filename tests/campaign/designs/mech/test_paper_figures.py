"""The figures that a 'Mech's printed sheet gives."""

import pytest

from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine
from campaign.designs.mech.kind import MECH
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.paper.cluster_hits import CLUSTER_HITS
from campaign.designs.sheet import Slot
from tests.support.files import unusual
from tests.support.files.mtf import carrying, mtf, read


def paper(design=None, hits="", lost="", **condition):
    design = design or read(mtf())
    sections = {code: SectionCondition(SectionState.DESTROYED) for code in lost.split()}
    condition = Condition(sections, hits=frozenset(map(Slot.parse, hits.split())), **condition)
    return MECH.paper_layout(design, Machine(mech_sheet(design), condition))


def rows(layout, place="LT"):
    """As “name | heat | damage | ranges | to hit”."""

    def text(shot):
        ranges = "/".join(str(hexes or "-") for hexes in shot.ranges)
        return f"{shot.name} | {shot.heat} | {shot.damage} | {ranges} | {shot.to_hit}".rstrip(" |")

    lines = (line for line in layout.weapons.lines if line.place == place)
    return [text(shot) for line in lines for shot in (line.shot, *line.other_shots)]


def fitted(*keys, **values):
    """With each of these items of the catalogue in its left torso."""
    items = (catalogue()[key] for key in keys)
    return carrying(*(item.spellings[0] for item in items for _ in range(item.slots or 1)), **values)


def modifiers(layout):
    return {line.place: line.shot.to_hit for line in layout.weapons.lines}


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (["is-ppc"], ["PPC | 10 | 10 | 3/6/12/18"]),
        (["is-medium-pulse-laser"], ["Medium Pulse Laser | 4 | 6 | -/2/4/6 | −2"]),
        (
            ["is-lb-10-x-ac", "is-lb-10-x-cluster-ammo", "is-targeting-computer"],
            [
                "LB 10-X AC | 2 | 10 | -/6/12/18 | −1",
                "with LB 10-X Cluster Ammo | 2 | 1/Pellet | -/6/12/18 | −1",
            ],
        ),
        (
            ["is-large-vsp-laser", "is-targeting-computer"],
            ["Large VSP Laser | 10 | 11/9/7 | -/4/8/15 | −4/−3/−2"],
        ),
        (
            ["is-mml-5", "is-mml-5-lrm-ammo", "is-mml-5-srm-ammo", "is-mml-5-srm-inferno-ammo"],
            [
                "MML 5 | 3 | 1/Msl | 6/7/14/21",
                "with MML 5 SRM Ammo | 3 | 2/Msl | -/3/6/9",
                "with MML 5 SRM Inferno Ammo | 3 | 2 heat/Msl | -/3/6/9",
            ],
        ),
        (
            ["is-snub-nose-ppc", "ppc-capacitor"],
            [
                "Snub-Nose PPC + PPC Capacitor | 10 | 10/8/5 | -/9/13/15",
                "charged | 15 | 15/13/10 | -/9/13/15",
            ],
        ),
        (
            ["is-medium-laser", "is-risc-laser-pulse-module"],
            ["Medium Laser + RISC Laser Pulse Module | 3 | 5 | -/3/6/9", "pulsed | 5 | 5 | -/3/6/9 | −2"],
        ),
        (["is-mrm-10"], ["MRM 10 | 4 | 1/Msl | -/3/8/15 | +1"]),
        (["is-mrm-10", "is-apollo-mrm-fcs"], ["MRM 10 + Apollo MRM FCS | 4 | 1/Msl | -/3/8/15"]),
        (
            ["cl-lrm-10", "cl-artemis-v-fcs", "cl-lrm-10-artemis-v-capable-ammo"],
            [
                "Clan LRM 10 + Artemis V FCS | 4 | 1/Msl | -/7/14/21",
                "with LRM 10 Artemis V-capable Ammo | 4 | 1/Msl | -/7/14/21 | −1",
            ],
        ),
        (
            ["is-ac-5", "is-armor-piercing-ac-5-ammo", "is-flechette-ac-5-ammo"],
            [
                "AC/5 | 1 | 5 | 3/6/12/18",
                "with Armor-Piercing AC/5 Ammo | 1 | 5 | 3/6/12/18 | +1",
                "with Flechette AC/5 Ammo | 1 | special | 3/6/12/18",
            ],
        ),
    ],
)
def test_a_weapons_line_and_what_a_munition_or_an_attachment_changes(keys, expected):
    assert rows(paper(fitted(*keys))) == expected


def test_weapons_that_are_alike_share_a_line_until_one_is_hit():
    design = carrying(*["Small Laser"] * 3, "Small Laser (R)")
    lines = [line for line in paper(design, hits="LT-2").weapons.lines if line.place.startswith("LT")]
    assert [(line.count, line.place, line.fault) for line in lines] == [
        (2, "LT", ""),
        (1, "LT", "out"),
        (1, "LT (R)", ""),
    ]


def test_a_weapon_has_no_ammo_only_if_no_bin_could_be_for_it():
    def fault(*slots):
        return next(line.fault for line in paper(carrying(*slots)).weapons.lines if line.place == "LT")

    assert (fault("SRM 2"), fault("SRM 2", "IS Ammo SRM-2"), fault("SRM 2", "Tea Ammo")) == (
        "no ammo",
        "",
        "",
    )


@pytest.mark.parametrize(
    ("hits", "left_arm", "right_arm"),
    [
        ("", "", ""),
        ("LA-2", "+1", ""),
        ("LA-2 LA-3", "+2", ""),
        ("LA-1 LA-2", "+4", ""),
        ("HD-2", "+2", "+2"),
    ],
)
def test_hits_on_an_arm_or_the_sensors_are_in_the_modifier(hits, right_arm, left_arm):
    by_place = modifiers(paper(hits=hits))
    assert (by_place["RA"], by_place["LA"]) == (right_arm, left_arm)


def test_the_notes_say_what_is_in_the_modifier_and_when_it_cannot_fire():
    included = "A ranged weapon’s “To hit” includes +2 for its sensors; +4 for its right arm."
    assert paper(hits="RA-1 HD-2").weapons.notes == [included]
    assert paper(hits="HD-2 HD-5").weapons.notes == ["Its sensors are out, so it cannot fire."]


@pytest.mark.parametrize(
    ("cockpit", "modifier"),
    [("Industrial Cockpit", "+1"), ("Primitive Industrial Cockpit", "+2"), ("Standard", "")],
)
def test_an_industrial_cockpit_aims_badly_but_swings_as_well_as_any(cockpit, modifier):
    by_place = modifiers(paper(carrying(*["Chainsaw"] * 5, structure="IS Industrial", cockpit=cockpit)))
    assert (by_place["LA"], by_place["LT"]) == (modifier, "")


@pytest.mark.parametrize(
    ("keys", "sizes"),
    [
        (["is-lrm-15", "is-lrm-15-ammo"], [15]),
        (["is-lrm-15"], []),
        (["is-streak-srm-2", "is-streak-srm-2-ammo"], []),
        (["is-rotary-ac-2", "is-rotary-ac-2-ammo"], [2, 3, 4, 5, 6]),
        (["is-lb-10-x-ac", "is-lb-10-x-cluster-ammo"], [10]),
    ],
)
def test_only_the_cluster_rows_that_it_rolls_on_are_printed(keys, sizes):
    assert list(paper(fitted(*keys)).weapons.cluster_hits) == sizes


def test_the_cluster_table_has_a_whole_row_for_every_rack():
    racks = {item.rack for item in catalogue().values() if item.is_fired and "/Msl" in item.attack.damage}
    assert racks <= CLUSTER_HITS.keys()
    for size, hits in CLUSTER_HITS.items():
        assert (len(hits), hits[-1], list(hits)) == (11, size, sorted(hits))


def test_each_one_shot_launcher_that_works_has_a_round_to_strike_off():
    ((place, rounds),) = paper(fitted(*["is-rocket-launcher-10"] * 3), hits="LT-1").loaded_rounds
    assert (place, rounds.label, rounds.left) == ("LT", "Rocket Launcher 10", 2)


def test_the_heat_scale_shows_every_effect_from_its_level_upwards():
    def at(level):
        by_level = ([step for count, step in e.spans for _ in range(count)] for e in paper().heat_effects)
        return [steps[level - 1] for steps in by_level]

    assert at(4) == ["", "", "", "", ""]
    assert at(8) == ["−1", "+1", "", "", ""]
    assert at(14) == ["−2", "+2", "4+", "", ""]
    assert at(19) == ["−3", "+3", "6+", "4+", "1 a turn"]
    assert at(25) == ["−5", "+4", "8+", "6+", "1 a turn"]
    assert at(30) == ["−5", "+4", "Off", "8+", "2 a turn"]


def test_heat_from_moving_goes_by_the_engine():
    assert paper(unusual.lam(), hits="CT-1").heat_sources == {
        "Walking": 1,
        "Running": 2,
        "Longest jump": 4,
        "Engine hits": 5,
    }
    assert paper(read(mtf(engine="200 XXL Engine"))).heat_sources == {
        "Standing": 2,
        "Walking": 4,
        "Running": 6,
    }
    assert paper(unusual.industrial(), hits="CT-1").heat_sources == {}


def test_a_hit_heat_sink_sheds_nothing():
    whole, hit = (paper(unusual.lam(), hits=hits) for hits in ("", "RT-5"))
    assert (hit.sinks.left, hit.sinks.full, hit.cooling) == (
        whole.sinks.left - 1,
        whole.sinks.full,
        whole.cooling - 1,
    )


def test_the_system_boxes_go_by_what_is_fitted_and_count_a_lost_torso():
    def tracks(layout):
        return {track.name: (track.boxes, track.hits) for track in layout.hit_tracks}

    assert tracks(paper(unusual.superheavy(), lost="LT LA"))["Engine"] == (("+5", "+10", "Out"), 2)
    assert tracks(paper(unusual.industrial()))["Engine"] == (("", "", "Out"), 0)
    assert tracks(paper(read(mtf(gyro="Heavy Duty Gyro")), hits="CT-4"))["Gyro"] == (("+1", "+3", "Out"), 1)
    assert ("Avionics" in tracks(paper(unusual.lam())), "Avionics" in tracks(paper())) == (True, False)


@pytest.mark.parametrize(
    ("build", "damage", "expected"),
    [
        (unusual.tripod, {"hits": "CL-2"}, {"Walk": "3", "Run": "5", "Jump": "0"}),
        (unusual.lam, {"hits": "RT-3"}, {"Jump": "3", "AirMech": "9/14", "Thrust": "3/5"}),
        (unusual.lam, {"lost": "RT RA"}, {"Jump": "2", "AirMech": "0/0", "Thrust": "0/0"}),
        (lambda: unusual.lam("Bimodal"), {}, {"AirMech": None, "Thrust": "4/6"}),
        (unusual.quadvee, {"hits": "LL-1"}, {"Walk": "2", "As a vehicle": "4/6"}),
        (unusual.quadvee, {"hits": "LL-6"}, {"Walk": "4", "As a vehicle": "2/3"}),
        (unusual.quadvee, {"lost": "HD"}, {"Walk": "0", "As a vehicle": "0"}),
        (lambda: carrying(*["ISMASC"] * 3), {}, {"Run": "6 [8]"}),
    ],
)
def test_movement_as_it_stands_in_each_form(build, damage, expected):
    now = {speed.label: speed.now for speed in paper(build(), **damage).speeds}
    assert {label: now.get(label) for label in expected} == expected


def test_a_remark_says_where_a_circle_is_not_one_point_of_damage():
    assert paper().remarks == {}
    hardened = paper(read(mtf(armor="Hardened(Inner Sphere)")))
    assert hardened.remarks == {"Hardened armor": "each circle takes 2 points of damage"}
