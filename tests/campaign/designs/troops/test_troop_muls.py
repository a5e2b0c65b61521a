"""Squads and platoons in a MUL, both ways."""

import pytest

from campaign.designs.catalogue.equipment import NO_APPRAISALS
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.errors import UnreadableFile
from campaign.designs.kinds import kind_of
from campaign.designs.machine import Machine
from campaign.designs.mul import Entity, EntityKind, condition_of, read_mul
from campaign.designs.mul.describe import describe
from campaign.designs.mul.names import NameIndex, goes_by
from campaign.designs.sheet import Slot
from tests.support.files.mul import armor, record, slot, unit_list
from tests.support.files.troops import at, casualties, gun_platoon, platoon, squad, suits, troop_entity

GUNS_OF_OLD = at(1, armor(0, "Internal"))
NOBODY_LEFT = Condition({"PL": SectionCondition(SectionState.DESTROYED)})


def sheet_of(design):
    return kind_of(design).sheet(design, NO_APPRAISALS)


def read(entity):
    return read_mul(unit_list(entity)).entities[0]


@pytest.mark.parametrize(
    ("entity", "kind"),
    [
        (troop_entity(squad()), EntityKind.SQUAD),
        (troop_entity(squad(), type="VTOL"), EntityKind.SQUAD),
        (troop_entity(squad(), model="[Lancer]", size=4), EntityKind.SQUAD),
        (troop_entity(squad(), model="[Lancer]", size=4, type="VTOL"), EntityKind.SQUAD),
        (troop_entity(squad(), at(1, armor(3)), model="[Lancer]"), EntityKind.SQUAD),
        (troop_entity(squad(), at(1, isDestroyed="true"), model="[Lancer]"), EntityKind.SQUAD),
        (troop_entity(squad(), at(1, " Trooper 1 ", armor(3)), model="", type="VTOL"), EntityKind.SQUAD),
        (troop_entity(platoon(), GUNS_OF_OLD, type="Jump", size=1), EntityKind.PLATOON),
        (troop_entity(platoon(), at(0, armor(4, "Internal")), type="Jump", size=6), EntityKind.PLATOON),
        (troop_entity(platoon(), at(0, " Troopers ", armor(4, "Internal"))), EntityKind.PLATOON),
        (troop_entity(platoon(), GUNS_OF_OLD, type="Tracked"), EntityKind.PLATOON),
        (troop_entity(platoon(), at(0, armor(4, "Internal")), type="Hover"), EntityKind.PLATOON),
        (troop_entity(gun_platoon(), at(1, slot(2, "IS Ammo AC/5", shots=3))), EntityKind.PLATOON),
        (troop_entity(platoon(), '<motive damage="0" penalty="0"/>', type="Tracked"), EntityKind.VEHICLE),
        (troop_entity(platoon(), at(1, armor(4)), type="Tracked"), EntityKind.VEHICLE),
        (
            '<entity chassis="Vehicle Crew" model="Ola" type="Leg"><pilot size="4"/></entity>',
            EntityKind.EJECTED_PILOT,
        ),
        (f'<entity chassis="Pilot" model="Ola" type="Leg">{GUNS_OF_OLD}</entity>', EntityKind.EJECTED_PILOT),
    ],
)
def test_what_an_entity_lists_tells_its_kind(entity, kind):
    assert read(entity).kind is kind


@pytest.mark.parametrize(
    ("design", "entity", "condition"),
    [
        (squad(), troop_entity(squad(), at(2, armor(3)), model="[Lancer]", type="VTOL"), suits(0, 5)),
        (platoon(), troop_entity(platoon(), type="Tracked", hits="Dead"), NOBODY_LEFT),
        (platoon(), troop_entity(platoon(), at(1, isDestroyed="true"), type="Tracked"), Condition()),
    ],
)
def test_the_design_outweighs_a_wrong_guess_at_the_kind(design, entity, condition):
    guess = read(entity)
    assert guess.kind is EntityKind.VEHICLE
    assert goes_by(guess, design.name)

    said = condition_of(Entity.from_data(guess.to_data()).taken_as(kind_of(design)), sheet_of(design))
    assert said == condition


def test_only_a_vehicle_has_a_motive_system():
    assert read(troop_entity(platoon(), type="Tracked")).possible_kinds == (
        "vehicle",
        "battle armor",
        "infantry",
    )
    assert read(troop_entity(platoon(), "<motive/>", type="Tracked")).possible_kinds == ("vehicle",)


def test_a_squads_losses_are_read_trooper_by_trooper_and_a_bin_by_its_name():
    bin_elsewhere = at(0, slot(1, "BA-SRM1 Ammo", shots=1))
    empty_suit = at(4, armor(8), armor(0, "Internal"))
    entity = read(
        troop_entity(
            squad(), bin_elsewhere, at(1, armor(6)), at(2, armor(0)), at(3, isDestroyed="true"), empty_suit
        )
    )
    assert condition_of(entity, sheet_of(squad())) == suits(2, 8, None, None).with_shots_fired(
        Slot("SQ", 3), 2
    )


def test_the_field_guns_zero_is_no_damage():
    entity = read(troop_entity(platoon(), at(0, armor(22, "Internal")), GUNS_OF_OLD))
    assert condition_of(entity, sheet_of(platoon())) == casualties(2)


@pytest.mark.parametrize("design", [squad(), platoon()])
def test_troops_that_are_devastated_or_dead_have_nobody_left(design):
    devastated = read_mul(record(devastated=troop_entity(design))).entities[0]
    for entity in (devastated, read(troop_entity(design, hits="Dead"))):
        assert Machine(sheet_of(design), condition_of(entity, sheet_of(design))).is_wiped_out


def test_a_squad_is_found_under_its_old_name_by_its_size():
    names = [f"Marrowgate Battle Armor {model}" for model in ("[Lancer](Sqd4)", "[Lancer](Sqd5)", "(Sqd4)")]
    index = NameIndex(zip(names, names, strict=True))
    assert index.find(read(troop_entity(squad(), model="[Lancer]", size=5))) == names[1]
    assert index.find(read(troop_entity(squad(), model="[Lancer]"))) == names[0]
    assert index.find(read(troop_entity(squad(), model="(Standard)", size=4))) == names[2]
    assert index.find(read(troop_entity(squad(), model="[Lancer]", size=6))) is None
    assert goes_by(read(troop_entity(squad())), "Marrowgate Battle Armor [Lancer]")
    assert not goes_by(read(troop_entity(squad())), names[1])


def test_a_location_that_the_design_lacks_is_named():
    with pytest.raises(UnreadableFile, match="location T5, which the design lacks"):
        condition_of(read(troop_entity(squad(), at(5, armor(2)))), sheet_of(squad()))
    assert "location 7. A squad's locations go from 0 to 6" in read(troop_entity(squad(), at(7))).problem


def test_inspect_gives_the_kind_and_the_troopers_left():
    def told(entity, design):
        said = describe("a.mul", read(entity), design).as_json()
        return said["kind"], said["troopers"]

    hurt = troop_entity(squad(), at(2, isDestroyed="true"))
    assert told(hurt, squad()) == told(hurt, None) == ("battle armor", 3)
    assert told(troop_entity(platoon(), at(0, armor(5, "Internal"))), None) == ("infantry", 5)
    assert told(troop_entity(platoon()), None) == ("infantry", None)
    assert told(troop_entity(gun_platoon()), gun_platoon()) == ("infantry", 24)
