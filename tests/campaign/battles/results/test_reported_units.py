from itertools import permutations

from campaign.designs.mech.kind import MECH
from campaign.designs.mul import Entity, read_mul
from campaign.designs.mul.entities import Crew
from campaign.rules.battles.matching import FieldedUnit, match
from campaign.rules.battles.reported_units import keyed, reported_units
from tests.support.files.designs import new_machine
from tests.support.files.mul import armor, entity, hit, location, unit_list

SHEET = new_machine().sheet
FIRST, SECOND = "stormcrow-1", "stormcrow-2"


def seen(*files):
    return reported_units((f"{len(text)}.mul", read_mul(unit_list(text)).entities) for text in files)


def fielded(tag, *, army=1, pilot="Rook", answer=""):
    return FieldedUnit(tag, army, "Tollkeeper TLK-5A", MECH, pilot, SHEET, answer)


def pilots(entrants, *files):
    matching = match(entrants, seen(*files))
    found = {tag: each.entity.crew.name for tag, each in matching.found.items()}
    return found, [each.entity.crew.name for each in matching.unfielded]


def test_the_latest_account_of_a_unit_counts_in_any_order():
    files = [entity(location("LA", armor(left)), id=7) for left in (12, 3, 8)]
    for order in permutations(files):
        assert [each.entity.location("LA").armor for each in seen(*order)] == [3]


def test_twins_with_no_ids_in_one_file_are_two_units():
    assert len(seen(entity() * 2, entity() * 2)) == 2


def test_units_have_the_keys_that_the_first_release_stored():
    tagged = Entity("Tollkeeper", "TLK-5A", external_id=FIRST)
    twin = Entity("Tollkeeper", "TLK-5A", game_id="7", crew=Crew(name="Rook"))
    keys = [key for key, _ in keyed([tagged, twin, twin])]
    assert keys == ["6daefebf3cbdcd21", "85b8da2d2d4d7e5e", "1899c733e1aae5b0"]


def test_a_pilot_who_is_hit_after_ejecting_keeps_those_wounds():
    mech = entity(pilot="Rook", hits=2, ejected="true", externalId=70)
    on_foot = entity(name="Pilot Rook", type="Leg", pilot="Rook", hits=4, externalId=70)
    assert [each.entity.crew.hits for each in seen(mech, on_foot) if each.entity.is_supported] == [4]


def test_our_id_outweighs_the_pilots_name():
    files = entity(id=FIRST, pilot="Ada") + entity(id=9, pilot="Rook")
    assert pilots([fielded(FIRST)], files) == ({FIRST: "Ada"}, ["Rook"])


def test_without_ids_the_only_one_of_its_name_is_taken_and_of_two_the_pilot_decides():
    assert pilots([fielded(FIRST)], entity(pilot="Ada")) == ({FIRST: "Ada"}, [])
    assert pilots([fielded(FIRST)], entity(pilot="Ada"), entity(pilot="rook")) == ({FIRST: "rook"}, ["Ada"])


def test_namesakes_are_not_guessed_at_and_one_answer_settles_both():
    files = entity(pilot="Ada"), entity(pilot="Bea")
    assert pilots([fielded(FIRST), fielded(SECOND, army=2)], *files) == ({}, [])
    answered = fielded(FIRST, answer=seen(*files)[1].key)
    assert pilots([answered, fielded(SECOND, army=2)], *files) == ({FIRST: "Bea", SECOND: "Ada"}, [])


def test_a_namesake_with_no_id_is_asked_about_when_the_army_played_with_our_file():
    files = entity(id=FIRST, pilot="Rook"), entity(pilot="Ada")
    assert pilots([fielded(FIRST), fielded(SECOND)], *files) == ({FIRST: "Rook"}, [])
    assert pilots([fielded(FIRST), fielded(SECOND, answer="destroyed")], *files) == ({FIRST: "Rook"}, ["Ada"])


def test_a_namesake_that_does_not_fit_the_design_is_another_unit():
    assert pilots([fielded(FIRST)], entity(location("LA", hit(9)), pilot="Ada")) == ({}, ["Ada"])
