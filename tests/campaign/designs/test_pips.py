from dataclasses import replace
from itertools import combinations, pairwise
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.machine import Machine
from campaign.designs.mech.anatomy import ALL_TONNAGES, armor_limit
from campaign.designs.mech.kind import MECH
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.paper.drawing import Layer
from campaign.designs.paper.pips import PITCHES, PipRows, Pips, has_room, pack
from tests.support.files import unusual
from tests.support.files.mtf import mtf, read
from tests.support.files.real import ZIPS, real_designs


def clearance(point, outline):
    """How far inside the outline the point is, or less than nothing. It shares no code with the packing."""
    (x, y), is_inside, distances = point, False, []
    for (x1, y1), (x2, y2) in pairwise((*outline, outline[0])):
        dx, dy = x2 - x1, y2 - y1
        along = min(max(((x - x1) * dx + (y - y1) * dy) / (dx**2 + dy**2), 0), 1)
        distances.append(dist(point, (x1 + along * dx, y1 + along * dy)))
        is_inside ^= (y1 > y) != (y2 > y) and x < x1 + dx * (y - y1) / dy
    return min(distances) if is_inside else -min(distances)


def assert_inside_and_apart(pips, outline):
    assert all(clearance(centre, outline) > pips.radius for centre in pips.centres)
    assert all(dist(one, other) > 2 * pips.radius for one, other in combinations(pips.centres, 2))


def plates_of(design, condition=None):
    drawing = MECH.paper_layout(design, Machine(mech_sheet(design), condition or Condition())).drawing
    return {
        (marked.view.layer, part.section.code): part for marked in drawing.views for part in marked.plates
    }


def assert_every_point_has_a_pip_inside_its_part(designs):
    packings = set()
    for design in designs:
        plates = plates_of(design)
        for section in mech_sheet(design).sections:
            points = {
                Layer.ARMOR: section.armor,
                Layer.REAR: section.rear,
                Layer.STRUCTURE: section.structure,
            }
            for layer, count in points.items():
                if count is not None:
                    part = plates[layer, section.code]
                    assert len(part.pips.centres) == count, (design.name, layer, section.code)
                    packings.add((part.pips, part.plate.outline))
    assert packings
    for pips, outline in packings:
        assert_inside_and_apart(pips, outline)


@pytest.mark.parametrize("name", ZIPS)
def test_every_pip_of_every_published_mech_lies_inside_its_part(samples, name):
    assert_every_point_has_a_pip_inside_its_part(real_designs(samples, name).values())


@pytest.mark.parametrize("build", [lambda: read(mtf()), unusual.quadvee, unusual.tripod])
@pytest.mark.parametrize("tons", [ALL_TONNAGES[0], 100, ALL_TONNAGES[-1]])
def test_there_is_room_for_the_most_armor_that_the_rules_allow(build, tons):
    design = replace(build(), tons=tons)

    def thickest(section):
        most = armor_limit(section.code, tons, quad=design.is_quad)
        return replace(section, armor=most, rear_armor=section.rear_armor and most // 2)

    assert_every_point_has_a_pip_inside_its_part(
        [replace(design, sections=tuple(map(thickest, design.sections)))]
    )


@given(
    st.lists(st.tuples(st.integers(-15, -1), st.integers(1, 15)), min_size=2, max_size=6),
    st.integers(0, 60),
    st.sampled_from(PITCHES),
)
def test_pips_stay_inside_any_outline_that_has_room(widths, count, pitch):
    left, right = ([(edges[side], 7 * row) for row, edges in enumerate(widths)] for side in (0, 1))
    outline = (*left, *reversed(right))
    if has_room(outline, count, pitch):
        pips = Pips(pack(outline, count, pitch), pitch, 0)
        assert len(pips.centres) == count
        assert_inside_and_apart(pips, outline)


def test_lost_points_are_filled_in_and_so_is_a_limb_that_is_off():
    damage = {"CT": SectionCondition(armor_lost=5, rear_lost=1), "LA": SectionCondition(SectionState.KEPT)}
    plates = plates_of(read(mtf()), Condition(damage))
    filled = {place: part.pips.lost_path.count("M") for place, part in plates.items() if part.pips.lost}
    assert filled == {
        (Layer.ARMOR, "CT"): 5,
        (Layer.REAR, "CT"): 1,
        (Layer.ARMOR, "LA"): read(mtf()).section("LA").armor,
        (Layer.STRUCTURE, "LA"): 8,
    }


def test_a_part_with_more_armor_than_fits_keeps_its_number_and_shrinks_no_other():
    plates = plates_of(read(mtf(hd_armor=99)))
    head, torso = plates[Layer.ARMOR, "HD"], plates[Layer.ARMOR, "CT"]
    assert (head.pips, head.left, torso.pips.pitch) == (None, 99, PITCHES[0])


def test_rows_have_a_pip_for_each_point_and_past_their_limit_none():
    track = PipRows("Armor", left=12, full=31, most_pips=31)
    assert (track.pips.lost_path.count("M"), track.pips.left_path.count("M"), track.rows) == (19, 12, 3)
    assert PipRows("Armor", left=12, full=32, most_pips=31).rows == 0
