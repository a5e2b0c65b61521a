import json
from dataclasses import replace
from fractions import Fraction
from random import Random
from xml.etree.ElementTree import fromstring

import pytest

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.identity import construction_digest
from campaign.designs.machine import Machine
from campaign.designs.mech import editing
from campaign.designs.mech.arsenal import MechArsenal
from campaign.designs.mech.battle_value import value_mech
from campaign.designs.mech.construction import problems, weight
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.movement import movement_left
from campaign.designs.mech.mtf import write_mtf
from campaign.designs.mul import Deployed, EntityKind, condition_of, read_mul, write_mul
from campaign.designs.mul.entities import Crew
from campaign.designs.mul.remarks import remarks
from campaign.designs.sale_limits import SaleLimits
from campaign.designs.sheet import Slot
from campaign.rules.battles.results import understates
from tests.support.files.mtf import carrying, mtf, read
from tests.support.files.mul import entity, hit, unit_list
from tests.support.files.unusual import (
    UNUSUAL,
    industrial,
    lam,
    primitive,
    quadvee,
    superheavy,
    tripod,
    ultralight,
)

SECOND_BIN = Slot("RT", 13)


def lines(design):
    return {line.label: line.amount for line in price_mech(design).lines}


def through_a_mul(design, condition, crew=None):
    data = write_mul([Deployed(design, Machine(mech_sheet(design), condition), crew=crew)])
    [read_back] = read_mul(data).entities
    return fromstring(data)[0], read_back


@pytest.mark.parametrize("build", UNUSUAL)
def test_it_is_legal_has_its_figures_and_survives_storage_and_export(build):
    design = build()

    assert problems(design) == []
    assert None not in (price_mech(design).total, value_mech(design).total)
    assert MechDesign.from_data(json.loads(json.dumps(design.to_data()))) == design
    assert read(write_mtf(design)) == design
    assert mech_sheet(design).diagram.outlines.keys() == set(design.section_codes)


@pytest.mark.parametrize("build", UNUSUAL)
def test_damage_to_any_section_goes_to_megamek_and_back(build):
    design, random = build(), Random(1)
    sheet = mech_sheet(design)
    targets = [
        slot for slot, component in sheet.by_slot.items() if component.hittable and not component.shares
    ]
    hits = frozenset().union(*map(sheet.struck_with, random.sample(targets, 12)))
    condition = Condition({section.code: SectionCondition(armor_lost=1) for section in sheet.sections}, hits)

    _, read_back = through_a_mul(design, condition)

    assert (read_back.design, condition_of(read_back, sheet)) == (design, condition)


@pytest.mark.parametrize("build", UNUSUAL)
def test_the_editor_can_add_and_remove_a_weapon(build):
    design = build()
    armed = editing.add(design, "is-er-small-laser", "LT")
    [laser] = [item for item in editing.contents(armed) if item.name == "ER Small Laser"]

    assert weight(armed) - weight(design) in (Fraction(1, 2), 1)  # A combustion engine adds an amplifier.
    assert construction_digest(editing.remove(armed, laser.slots[0])) == construction_digest(design)


@pytest.mark.parametrize("build", [tripod, superheavy, lam, quadvee])
def test_the_editor_leaves_the_systems_of_the_rarest_frames_alone(build):
    assert editing.system_choices(build(), editing.System.ENGINE) == []
    with pytest.raises(editing.EditRefused, match="cannot change the systems"):
        editing.set_system(build(), editing.System.GYRO, "compact")


def test_a_tripod_pays_for_three_legs_and_a_heavier_structure():
    billed = lines(tripod())

    assert billed["3 × Foot actuator (50 t 'Mech)"] == 3 * 120 * 50
    assert billed["Standard structure (50 t 'Mech)"] == 400 * 50 * Fraction("1.2")
    assert mech_sheet(tripod()).section("CL").part.price == (24_000 + 100_000) // 10


def test_a_tripod_hobbles_on_two_legs():
    machine = Machine(mech_sheet(tripod()), Condition({"CL": SectionCondition(SectionState.DESTROYED)}))

    assert movement_left(machine, tripod()).run == 1


@pytest.mark.parametrize(("build", "crew_type"), [(tripod, "tripod"), (quadvee, "quadvee")])
def test_a_cockpit_for_two_goes_to_megamek_with_both_seats_filled(build, crew_type):
    pilot = Crew("Ada", "7", gunnery=3, hits=2)
    element, read_back = through_a_mul(build(), Condition(), pilot)

    assert element.find("crew").get("crewType") == crew_type
    assert [(seat.get("gunnery"), seat.get("hits")) for seat in element.find("crew")] == [
        ("3", "2"),
        ("3", None),
    ]
    assert read_back.crew == pilot


@pytest.mark.parametrize(
    "unit",
    [
        '<entity chassis="A" type="Tracked"><crew crewType="quadvee"/></entity>',
        '<entity chassis="A" type="Aerodyne"><pilot gunneryAero="4"/></entity>',
    ],
)
def test_a_mech_that_ended_its_game_converted_is_still_a_mech(unit):
    assert read_mul(unit_list(unit)).entities[0].kind is EntityKind.MECH


def test_a_tripods_result_does_not_fit_a_biped():
    leg = f'<location index="8"><breached/>{hit(1)}</location>'
    [result] = read_mul(unit_list(entity(leg, type="Tripod"))).entities

    assert "location CL, which the design lacks" in remarks(result, mech_sheet(read(mtf())))[-1]


def test_a_biped_whose_file_lists_an_empty_centre_leg_is_a_biped():
    assert read(mtf() + "Center Leg:\n-Empty-\n") == read(mtf())


def test_a_superheavy_halves_its_slots_and_pays_more_for_its_frame():
    design = superheavy()
    billed, sheet = lines(design), mech_sheet(design)

    assert (design.engine, len(sheet.by_slot[Slot("RA", 3)].slots)) == ("xl", 4)
    assert (billed["Standard structure (150 t 'Mech)"], billed["Standard myomer (150 t 'Mech)"]) == (
        600_000,
        1_800_000,
    )
    assert billed["2 × Foot actuator (150 t 'Mech)"] == 2 * 240 * 150
    assert [sheet.section(code).structure for code in ("HD", "CT", "RT", "RA")] == [4, 45, 32, 25]


def test_two_bins_in_one_slot_are_bought_and_emptied_apart_but_hit_together():
    design = superheavy()
    sheet = mech_sheet(design)
    [result] = read_mul(unit_list(entity(f'<location index="2">{hit(1, shots=4)}</location>'))).entities
    condition = condition_of(result, sheet)

    assert lines(design)["2 × AC/10 Ammo"] == 12_000
    assert (condition.hits, condition.shots_fired) == ({Slot("RT", 1), SECOND_BIN}, {Slot("RT", 1): 6})
    assert "Mark the second by hand" in remarks(result, sheet)[0]
    assert sheet.distinct_name(sheet.by_slot[SECOND_BIN]) == "AC/10 Ammo in slot 1, second bin"


def test_a_file_that_cannot_show_a_second_bins_shots_is_not_said_to_lack_damage():
    fired = Condition(shots_fired={SECOND_BIN: 3})
    _, result = through_a_mul(superheavy(), fired)

    assert not understates(result, Machine(mech_sheet(superheavy()), fired))


@pytest.mark.parametrize("number", [1, 13])
def test_taking_out_either_of_two_bins_leaves_the_other_in_their_slot(number):
    design, other = superheavy(), Slot("RT", 14 - number)
    component = mech_sheet(design).by_slot[Slot("RT", number)]
    rebuilt, moves = MechArsenal({}, SaleLimits(clan_goods=False), design).rebuilt({component: None})

    assert weight(editing.remove(design, component.slot)) == weight(rebuilt) == weight(design) - 1
    assert moves[other] == Slot("RT", 1)


def test_only_a_superheavy_can_share_a_slot():
    design = carrying("IS Ammo SRM-4|IS Ammo SRM-4", "Heat Sink", "Heat Sink")

    assert problems(design) == ["Only a superheavy 'Mech can have two items in one slot."]


@pytest.mark.parametrize(("kind", "percent", "tons"), [("Standard", 75, 5), ("Bimodal", 65, 8)])
def test_a_lams_conversion_gear_goes_by_its_structure_and_equipment(kind, percent, tons):
    design = lam(kind)
    label = f"Conversion gear, {percent}% of the structure and equipment"
    costing = price_mech(design)

    assert lines(design)[label] == (20_000 + 2 * 40_000) * percent // 100
    assert costing.total - costing.unarmed == 80_000 * (100 + percent) // 100 * costing.multiplier
    assert weight(design) - weight(replace(design, body=read(mtf()).body)) == tons


def test_a_quadvees_tracks_are_one_item_in_four_legs():
    [tracks] = [component for component in mech_sheet(quadvee()).components if component.name == "Tracks"]

    assert (len(tracks.slots), tracks.part.price, tracks.part.tons) == (4, 66_667, 5)
    assert lines(quadvee())["QuadVee cockpit"] == 375_000


def test_an_industrialmech_has_a_lower_multiplier_and_is_cheaper_for_having_no_heat_sinks():
    design = industrial()

    assert price_mech(design).multiplier == Fraction(9, 8)
    assert lines(design)["Heat sinks, 0 Single"] == -20_000
    assert lines(design)["Liquid Storage (0.5 t)"] == 0


def test_a_primitive_engine_is_a_fifth_larger_than_its_speed_needs():
    design = primitive()

    assert (design.walk_mp, editing.set_walk(design, 3).engine_rating) == (4, 180)
    assert lines(design)["Standard gyro (engine rating 205 to 300), for a primitive 'Mech"] == 600_000


def test_an_ultralight_has_its_own_structure():
    assert [section.structure for section in mech_sheet(ultralight()).sections] == [3, 5, 4, 4, 2, 2, 3, 3]
