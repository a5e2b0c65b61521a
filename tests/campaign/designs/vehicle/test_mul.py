import json

import pytest

from campaign.config.cli import main
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.errors import UnreadableFile
from campaign.designs.machine import Machine, State
from campaign.designs.mul import Deployed, Entity, EntityKind, condition_of, read_mul, write_mul
from campaign.designs.mul.names import NameIndex
from campaign.designs.mul.remarks import remarks
from campaign.designs.sheet import Slot
from campaign.designs.vehicle.anatomy import ENGINE, MOTIVE_SYSTEM, SENSORS, TURRET_DRIVES, stabiliser
from campaign.rules.battles.damage import after_battle
from campaign.rules.battles.results import marks_from
from tests.support.files.mul import armor, entity, hit, record, slot, unit_list
from tests.support.files.vehicles import (
    SIX_SIDED,
    STEALTHY,
    TANK,
    TANK_BLK,
    TWO_TURRETS,
    VTOL,
    new_vehicle,
    place,
    vehicle,
)

SHOT_UP = vehicle(
    '<turretlock direction="0"/><tcriticals sensors="2" driver="hit"/>',
    place(0, slot(2, "IS Ammo AC/10", shots=3)),
    place(5, armor(0), armor(4, "Internal"), hit(1, type="Autocannon/10"), '<stabilizer isHit="true"/>'),
    damage=1,
    penalty=3,
)


def only(data):
    (found,) = read_mul(data).entities
    return found


def after(data, design=TANK, before=None, temporary=frozenset()):
    before = before or new_vehicle(design)
    return Machine(before.sheet, after_battle(before, marks_from(only(data), before, temporary)))


def test_everything_that_a_file_says_of_a_tank_is_read():
    condition = after(unit_list(SHOT_UP)).condition
    assert condition.sections == {"TU": SectionCondition(armor_lost=24, structure_lost=2)}
    assert condition.effects == {"mp_lost": 1, "motive_penalty": 3, "sensor_hits": 2}
    assert condition.hits == {Slot("TU", 1), stabiliser("TU"), TURRET_DRIVES["TU"], MOTIVE_SYSTEM, SENSORS}
    assert condition.shots_fired == {Slot("BD", 2): 7}
    assert remarks(only(unit_list(SHOT_UP)), new_vehicle().sheet) == ["Its driver was hit."]


def test_the_speed_that_current_files_repeat_is_no_news():
    assert only(unit_list(vehicle('<movement speed="4"/><dents/>'))).unused == ("<dents>",)


def test_a_devastated_tank_is_a_wreck_though_it_looks_unhurt():
    assert after(record(survivors=vehicle())).state is State.READY
    assert after(record(devastated=vehicle())).state is State.WRECK


def test_a_tracked_platoon_is_no_vehicle_and_an_abandoning_crew_is_no_unit():
    platoon = entity(place(0, armor(22, "Internal")), name="Mechanized Platoon", type="Tracked")
    assert only(unit_list(platoon)).kind is not EntityKind.VEHICLE
    crew = '<entity chassis="Vehicle Crew" model="Okafor" type="Leg"/>'
    assert only(unit_list(crew)).kind is EntityKind.EJECTED_PILOT


@pytest.mark.parametrize(
    ("design", "code", "state"),
    [
        (TANK, "TU", State.DISABLED),
        (TWO_TURRETS, "TU", State.DISABLED),
        (VTOL, "RO", State.DISABLED),
        (SIX_SIDED, "RRLS", State.WRECK),
    ],
)
def test_the_design_says_what_location_5_is(design, code, state):
    machine = after(unit_list(vehicle(place(5, isDestroyed="true"), design=design)), design)
    assert (list(machine.condition.sections), machine.state) == ([code], state)


def test_an_engine_hit_disables_it_and_its_turret_lock_is_no_second_fault():
    machine = after(unit_list(vehicle('<turretlock direction="0"/><tcriticals engine="hit"/>')))
    assert (machine.condition.hits, machine.why_disabled) == ({ENGINE}, "its engine is hit")


def test_motive_damage_is_held_to_what_the_design_can_lose():
    assert after(unit_list(vehicle(damage=7, penalty=9))).condition.effects == {
        "mp_lost": 4,
        "motive_penalty": 6,
    }


def test_stealth_armor_takes_the_first_slot_of_the_body():
    written = write_mul([Deployed(STEALTHY, new_vehicle(STEALTHY))]).decode()
    assert '<slot index="2" type="IS Ammo AC/10"' in written
    assert '<slot index="1"' not in written


def test_bins_that_an_older_file_does_not_number_are_found_by_name():
    bins = place(0, slot("N/A", "IS Ammo SRM-4", shots=20), slot("N/A", "IS Ammo AC/10", shots=4))
    assert after(unit_list(vehicle(bins))).condition.shots_fired == {Slot("BD", 2): 6, Slot("BD", 3): 5}
    twice = place(0, slot(3, "IS Ammo SRM-4", shots=20), slot("N/A", "IS Ammo SRM-4", shots=20))
    assert condition_of(only(unit_list(vehicle(twice))), new_vehicle().sheet).shots_fired == {
        Slot("BD", 3): 5
    }


def test_a_location_that_the_design_lacks_is_named_and_the_rest_is_read():
    data, sheet = unit_list(vehicle(place(1, armor(30)), place(6, armor(3)))), new_vehicle().sheet
    with pytest.raises(UnreadableFile, match="lists location 6, which the design lacks"):
        condition_of(only(data), sheet)
    assert after(data).condition.sections == {"FR": SectionCondition(armor_lost=2)}
    assert remarks(only(data), sheet) == [
        "The file lists location 6, which the design lacks. That location was ignored."
    ]


@pytest.mark.parametrize(
    ("said", "known"), [("Millstone (Standard)", "Millstone"), ("Millstone", "Millstone (Standard)")]
)
def test_standard_is_the_old_name_for_no_model(said, known):
    index = NameIndex([("Millstone MS-2", "other"), (known, "it")])
    assert index.find(only(unit_list(vehicle(name=said)))) == "it"


def test_a_vehicle_that_was_stored_unread_is_not_taken_for_an_unhurt_one():
    assert not Entity.from_data({"chassis": "Millstone", "kind": "vehicle"}).is_supported


def test_kinks_go_into_the_file_and_are_taken_out_of_the_result():
    kinks = frozenset({SENSORS, MOTIVE_SYSTEM, stabiliser("RO")})
    data = write_mul([Deployed(VTOL, new_vehicle(VTOL), temporary_hits=kinks)])
    assert only(data).effects == {"mp_lost": 1, "sensor_hits": 1}
    assert after(data, VTOL, temporary=kinks).state is State.READY
    worse = data.replace(b'damage="1"', b'damage="3"')
    assert after(worse, VTOL, temporary=kinks).condition.effects == {"mp_lost": 2}


def test_parts_that_were_taken_out_go_as_broken_and_come_back_as_they_were():
    new = new_vehicle()
    stripped = Machine(new.sheet, Condition().without(new.sheet.components))
    data = write_mul([Deployed(TANK, stripped)])
    assert only(data).effects == {"mp_lost": 4, "motive_penalty": 6, "sensor_hits": 4}
    assert after(data, before=stripped).condition == stripped.condition


def test_inspect_prints_a_vehicle_and_its_damage(tmp_path, capsys):
    (tmp_path / "tank.blk").write_text(TANK_BLK)
    (tmp_path / "after.mul").write_bytes(unit_list(SHOT_UP))
    files = [str(tmp_path / name) for name in ("tank.blk", "after.mul")]
    assert main(["inspect", "--json", "--designs", str(tmp_path), *files]) == 0
    design, unit = map(json.loads, capsys.readouterr().out.splitlines())
    assert [design[key] for key in ("kind", "tons", "cost", "bv")] == ["vehicle", 60, 1_155_200, 639]
    assert [unit[key] for key in ("kind", "mp_lost", "motive_penalty")] == ["vehicle", 1, 3]
    assert {code: each["armor"] for code, each in unit["sections"].items()} == {
        "BD": None,
        "FR": 32,
        "RS": 24,
        "LS": 24,
        "RR": 16,
        "TU": 0,
    }

    assert main(["inspect", *files]) == 0
    printed = capsys.readouterr().out
    assert "60 t tracked vehicle, 2988" in printed
    assert "armor 0, structure 4, slot 1 hit, stabiliser hit\n  MP lost: 1" in printed
