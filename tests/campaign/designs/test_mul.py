import base64
import gzip
import json
from dataclasses import replace

import pytest
from defusedxml.ElementTree import fromstring

from campaign.config.cli import main
from campaign.designs.condition import Condition, SectionCondition, SectionState
from campaign.designs.errors import UnreadableFile
from campaign.designs.machine import Machine, unarmed
from campaign.designs.mech.samples import sample_mechs
from campaign.designs.mul import Deployed, Entity, EntityKind, condition_of, read_mul, write_mul
from campaign.designs.mul.entities import Crew
from campaign.designs.mul.names import NameIndex
from campaign.designs.sheet import Slot
from tests.support.files.designs import new_machine, sample_mtf
from tests.support.files.mul import (
    EJECTED_COCKPIT,
    armor,
    destroyed,
    entity,
    hit,
    location,
    record,
    slot,
    unit_list,
)

TOLLKEEPER = next(mech for mech in sample_mechs() if mech.model == "TLK-5A")
SHEET = new_machine().sheet


def read(*inside, **options):
    return read_mul(unit_list(entity(*inside, **options))).entities[0]


def marked(*inside):
    return condition_of(read(*inside), SHEET)


def embedded(data):
    return f"<construction_data>\n\t{base64.b64encode(gzip.compress(data)).decode()}\n</construction_data>"


def exported(condition, **options):
    root = fromstring(write_mul([Deployed(TOLLKEEPER, Machine(SHEET, condition), **options)]))
    return {
        place.get("index"): place.get("isDestroyed")
        or [(child.tag, *child.attrib.values()) for child in place]
        for place in root.iter("location")
    }


def test_points_are_those_left_and_more_than_the_design_has_are_ignored():
    torso = location("RT", armor("Destroyed"), armor(5, "Internal"), armor(2, "Rear"), slot(2, shots=3))
    assert marked(torso, location("HD", armor(99), armor("N/A", "Rear"))) == Condition(
        {"RT": SectionCondition(armor_lost=18, rear_lost=4, structure_lost=7)}, shots_fired={Slot("RT", 2): 7}
    )


def test_either_flag_is_a_hit_but_an_ejection_is_no_cockpit_hit():
    arm = location("LA", slot(1, isHit="true", isDestroyed="false"), slot(5, isDestroyed="true"), slot(6))
    assert marked(EJECTED_COCKPIT, arm).hits == {Slot("LA", 1), Slot("LA", 5)}
    assert marked(location("HD", hit(3))).hits == {Slot("HD", 3)}


def test_r5_an_arm_that_went_with_its_torso_is_kept_and_one_blown_off_is_missing():
    off = "<blownOff/>" + slot(1, isMissing="true") + slot(4, "Empty")
    condition = marked(destroyed("RT"), location("RA", off), location("LA", off))
    assert [condition.section(code).state for code in ("RA", "LA")] == ["kept", "missing"]
    assert not condition.hits


def test_a_slot_is_found_by_its_name_where_the_file_has_the_section_in_another_order():
    torso = location("LT", hit(4, type="SRM 4"), slot(1, "IS Ammo SRM-4", shots=20))
    assert marked(torso) == Condition(hits=frozenset({Slot("LT", 1)}), shots_fired={Slot("LT", 2): 5})


def test_a_record_gives_every_section_and_a_devastated_unit_is_a_wreck():
    read_back = read_mul(record(survivors=entity(id=1), retreated=entity(id=2), devastated=entity(id=3)))
    wrecks = [Machine(SHEET, condition_of(each, SHEET)).is_wreck for each in read_back.entities]
    assert (read_back.is_record, wrecks) == (True, [False, False, True])


@pytest.mark.parametrize(
    ("options", "kind"),
    [
        ({"type": None}, EntityKind.MECH),
        ({"type": "Leg", "name": "Pilot Ada"}, EntityKind.EJECTED_PILOT),
        ({"type": "Leg", "name": "MechWarrior Ada"}, EntityKind.EJECTED_PILOT),
        ({"type": "Jump"}, EntityKind.PLATOON),
        ({"type": "Tracked"}, EntityKind.VEHICLE),
        ({"type": "Tripod"}, EntityKind.MECH),
    ],
)
def test_kinds_are_told_apart(options, kind):
    assert read(**options).kind is kind


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_again_by_an_editor_reads_the_same(encoding):
    text = "\r\n" + unit_list(entity(pilot="Zoë Müller", hits="Dead")).decode()
    assert read_mul(text.encode(encoding)).entities[0].crew == Crew("Zoë Müller", hits=6)


LAUGHS = b'<!DOCTYPE unit [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><unit>&b;</unit>'
OUTSIDE = b'<!DOCTYPE unit [<!ENTITY a SYSTEM "other.mul">]><unit>&a;</unit>'
BAD_FILES = {
    "is empty": b" \n",
    "it is not XML": sample_mtf(),
    "not a MegaMek unit list": b"<html></html>",
    "incomplete at line 2": unit_list(entity())[:-20],
    "declares a document type": LAUGHS,
    "or XML entities": OUTSIDE,
    "limit of 5 MB": b" " * (5 * 2**20 + 1),
    "limit of 1,000 units": unit_list(entity() * 1001),
    "TLK-5A: Its embedded design is over the limit of 2 MB": unit_list(entity(embedded(b" " * 3 * 2**20))),
    "limit of 20 MB in all": unit_list(entity(embedded(b" " * 2**21)) * 11),
}
BAD_UNITS = {
    "has no chassis": b"<unit><entity/></unit>",
    "embedded design is damaged": unit_list(entity("<construction_data>AAAA</construction_data>")),
    "no section at location 8": unit_list(entity('<location index="8"/>')),
    "Location 1 is listed twice": unit_list(entity(destroyed("CT") * 2)),
    'slot must be a whole number from 1 to 12, not "13"': unit_list(entity(location("CT", hit(13)))),
    'points left must be a whole number from 0 to 2000, not "-4"': unit_list(
        entity(location("CT", armor(-4)))
    ),
    'must be true or false, not "maybe"': unit_list(entity(location("CT", slot(1, isHit="maybe")))),
    "hits on its pilot": unit_list(entity(hits=7)),
}


@pytest.mark.parametrize("cause", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_mul(BAD_FILES[cause])


@pytest.mark.parametrize("cause", BAD_UNITS)
def test_a_unit_that_cannot_be_read_says_why_and_the_others_are_read(cause):
    sound = entity(location("CT", armor(20)))
    bad, good = read_mul(BAD_UNITS[cause].replace(b"</unit>", f"{sound}</unit>".encode())).entities
    assert (cause in bad.problem, bad.is_supported, good.location("CT").armor) == (True, False, 20)


def test_mekbay_numbers_a_quads_legs_from_9():
    legs = (f'<location index="{number}">{armor(number)}</location>' for number in range(9, 13))
    quad = read(*legs, type="Quad")
    assert [quad.location(code).armor for code in ("RA", "LA", "RL", "LL")] == [9, 10, 11, 12]


@pytest.mark.parametrize(
    ("saved", "name"),
    [
        ("Rook & Wren", "Rook & Wren"),
        ("R&D; <3", "R&D; <3"),
        ("&quot;Ace&quot; &amp; Zo&#235;", '"Ace" & Zoë'),
        ("Zero\N{ZERO WIDTH SPACE}width", "Zerowidth"),
    ],
)
def test_a_name_is_read_however_little_of_it_megamek_escaped(saved, name):
    assert read(pilot=saved).crew.name == name


def test_a_mech_called_pilot_is_no_pilot_on_foot():
    assert read(name="Pilot PLT-1").is_supported


@pytest.mark.parametrize(
    ("munition", "left", "fired"),
    [
        ("IS Precision Ammo AC/10", 5, 0),
        ("IS Precision Ammo AC/10", 4, 1),
        ("IS Precision Ammo AC/10", 0, 5),
        ("ISAC10 Ammo", 5, 5),
    ],
)
def test_shots_count_against_the_load_of_the_munition_in_the_bin(munition, left, fired):
    assert marked(location("RT", slot(1, munition, shots=left))).shots_fired.get(Slot("RT", 1), 0) == fired


def test_an_autocannons_first_hit_is_a_hit():
    assert marked(location("RA", slot(3, "Autocannon/10", autocannonHit="true"))).hits == {Slot("RA", 3)}


def test_everything_in_a_breached_section_is_hit():
    assert marked(location("LA", "<breached/>")).hits == {Slot("LA", number) for number in range(1, 7)}


def test_what_a_sheet_has_no_place_for_is_listed():
    arm = location("LA", slot(5, armorHit="true", damageTaken=0, isRepairable="true", quirks="x"), "<frost/>")
    assert read(arm, "<limpet/>").unused == (
        "<limpet>",
        'armorHit="true" in slot 5 of the left arm',
        "<frost> in the left arm",
    )


def test_an_entity_stored_before_files_had_headings_is_read():
    stored = read(location("LA", armor(3))).to_data()
    for key in ("problem", "unused", "heading", "allegiance"):
        del stored[key]
    del stored["locations"]["LA"]["is_breached"]
    assert Entity.from_data(stored) == read(location("LA", armor(3)))


@pytest.mark.parametrize(
    ("listed", "cause"),
    [
        (hit(7), "slot 7 of the left arm, where the design has nothing"),
        (slot(5, shots=3), "slot 5 of the left arm, where the design has Medium Laser"),
        (hit(5, type="PPC"), "has PPC in slot 5 of the left arm, where the design has Medium Laser"),
    ],
)
def test_a_slot_that_the_design_lacks_is_refused(listed, cause):
    with pytest.raises(UnreadableFile, match=cause):
        marked(location("LA", listed))


def test_an_embedded_design_is_read_and_one_we_cannot_use_says_why():
    assert read(embedded(sample_mtf())).design == TOLLKEEPER
    assert "steps of 5" in read(embedded(sample_mtf().replace(b"ass:50", b"ass:52"))).design_problem


def test_an_entity_can_be_stored_as_json():
    whole = read(embedded(sample_mtf()), location("LA", armor(3), hit(5)), hits=2, ejected="true")
    assert Entity.from_data(json.loads(json.dumps(whole.to_data()))) == whole


def test_a_design_is_found_with_or_without_its_clan_name_but_not_by_another_model():
    index = NameIndex([("Sleet (Fang) Prime", "clan"), ("Ox OX-1 (Ada)", "custom")])
    names = [("Sleet", "Prime"), ("sleet (fang)", "prime"), ("Ox", "OX-1 (Ada)"), ("Ox", "OX-1")]
    assert [index.find(Entity(*name)) for name in names] == ["clan", "clan", "custom", None]


def test_a_damaged_force_exports_front_and_rear_armor_structure_hits_and_ammunition():
    condition = Condition(
        {
            "RT": SectionCondition(armor_lost=18, rear_lost=2, structure_lost=5),
            "LT": SectionCondition(SectionState.DESTROYED),
            "LA": SectionCondition(SectionState.KEPT, armor_lost=6),
        },
        hits=frozenset({Slot("CT", 4), Slot("RA", 5)}),
        shots_fired={Slot("RT", 1): 10},
    )
    assert exported(condition, temporary_hits=frozenset({Slot("RT", 2)})) == {
        "1": [("slot", "4", "System", "true", "true")],
        "2": [
            ("armor", "0"),
            ("armor", "7", "Internal"),
            ("armor", "4", "Rear"),
            ("slot", "1", "IS Ammo AC/10", "0"),
            ("slot", "2", "IS Ammo AC/10", "10", "true", "true"),
        ],
        "3": "true",
        "4": [("slot", "5", "Autocannon/10", "true", "true")],
        "5": [("armor", "10"), ("blownOff",)],
    }


def test_f9_an_unarmed_mech_goes_out_with_every_weapon_slot_hit_and_its_bins_empty():
    places = exported(unarmed(SHEET))
    assert [listed[1] for listed in places["4"]] == list("3456789")
    assert places["3"][1] == ("slot", "2", "IS Ammo SRM-4", "0", "true", "true")


def test_names_stay_text_and_the_design_travels_with_the_unit():
    design = replace(TOLLKEEPER, chassis='R&D "<Toll>"')
    crew = Crew("Ada\x00<&>", "p-1", gunnery=3, piloting=4, hits=2)
    [back] = read_mul(write_mul([Deployed(design, Machine(SHEET), "u-1", crew)])).entities
    assert (back.name, back.design, back.external_id) == (design.name, design, "u-1")
    assert back.crew == replace(crew, name="Ada ( and )")


def test_inspect_gives_an_error_line_for_one_unit_and_reads_the_others(tmp_path, capsys):
    (tmp_path / "a.mul").write_bytes(unit_list(entity('<location index="9"/>'), entity(pilot="Rook & Wren")))
    status = main(["inspect", "--json", str(tmp_path / "a.mul")])
    bad, good = map(json.loads, capsys.readouterr().out.splitlines())
    assert (status, good["pilot"]) == (1, "Rook & Wren")
    assert bad["error"].startswith("Tollkeeper TLK-5A: It has no section at location 9")


def test_inspect_fills_in_from_designs_and_reads_on_past_a_bad_file(tmp_path, capsys):
    (tmp_path / "toll.mtf").write_bytes(sample_mtf())
    (tmp_path / "bad.mul").write_bytes(b"<unit>")
    torso = location("LT", armor(7), slot(2, shots=3), hit(1))
    pilot, fighter = entity(name="Pilot Ada", type="Leg"), entity(name="Mudlark", type="Aerodyne")
    (tmp_path / "good.mul").write_bytes(unit_list(entity(torso, id=101, hits="Dead"), pilot, fighter))

    def inspect(*options):
        status = main(["inspect", "--json", str(tmp_path / "bad.mul"), str(tmp_path / "good.mul"), *options])
        return status, *map(json.loads, capsys.readouterr().out.splitlines())

    status, bad, unit, skipped = inspect("--designs", str(tmp_path))
    assert (status, "malformed" in bad["error"], "aerospace" in skipped["skipped"]) == (1, True, True)
    assert (unit["external_id"], unit["pilot_hits"], unit["sections"]["RT"]["ammo"]) == (
        "101",
        6,
        {"1": 10, "2": 10},
    )
    listed = {"armor": 7, "state": "present", "hit_slots": [1], "ammo": {"2": 3}}
    assert unit["sections"]["LT"] == {**listed, "rear": 6, "structure": 12}
    assert inspect()[2]["sections"]["LT"] == {**listed, "rear": None, "structure": None}
    assert inspect("--designs", str(tmp_path / "nowhere"))[1]["error"] == "No such file or directory."
