import json

from campaign.config.cli import main
from campaign.designs.describe import as_json, as_text
from campaign.designs.design_files import DesignFile
from tests.support.files.mtf import carrying, mtf, read
from tests.support.files.mul import armor, unit_list
from tests.support.files.troops import PLATOON_FILE, SQUAD_FILE, at, platoon, squad, troop_entity
from tests.support.files.vehicles import TANK_BLK, vehicle


def test_a_design_is_described_with_its_cost():
    entry = DesignFile("toll.mtf", read(mtf()))

    assert as_json(entry) == {
        "file": "toll.mtf",
        "kind": "mech",
        "chassis": "Tollkeeper",
        "model": "TLK-5A",
        "name": "Tollkeeper TLK-5A",
        "tons": 50,
        "cost": 3_435_625,
        "bv": 1_017,
        "unknown": [],
    }
    assert "3,435,625 C-bills" in as_text(entry)


def test_an_unknown_item_is_named_in_place_of_a_cost():
    entry = DesignFile("toll.mtf", carrying("Tea Urn"))

    assert (as_json(entry)["cost"], as_json(entry)["unknown"]) == (None, ["Tea Urn"])
    assert as_json(entry)["bv"] is None
    assert "No price for Tea Urn" in as_text(entry)


def test_an_error_is_given_with_its_file():
    entry = DesignFile("toll.mtf", error="The file is empty.")

    assert as_json(entry) == {"file": "toll.mtf", "error": "The file is empty."}
    assert as_text(entry) == "toll.mtf: The file is empty."


def test_inspect_prints_each_kind_in_a_mixed_force_and_goes_on_after_a_unit_that_it_cannot_read(
    tmp_path, capsys
):
    force = unit_list(
        vehicle('<tcriticals sensors="1" engine="hit"/>', damage=2, penalty=3),
        vehicle(at(6, armor(3))),
        troop_entity(squad(), at(2, isDestroyed="true")),
        troop_entity(platoon(), at(0, armor(17, "Internal"))),
    )
    files = {"a.blk": TANK_BLK, "b.blk": SQUAD_FILE, "c.blk": PLATOON_FILE, "force.mul": force.decode()}
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    status = main(
        ["inspect", "--json", "--designs", str(tmp_path), *(str(tmp_path / name) for name in files)]
    )

    *designs, tank, misfit, suited, afoot = map(json.loads, capsys.readouterr().out.splitlines())
    assert [(each["kind"], each["cost"], each["bv"]) for each in designs] == [
        ("vehicle", 1_155_200, 639),
        ("battle armor", 1_984_000, 263),
        ("infantry", 917_306, 100),
    ]
    keys = ("kind", "mp_lost", "motive_penalty", "sensor_hits", "engine_hit", "turret_locked")
    assert [tank[key] for key in keys] == ["vehicle", 2, 3, 1, True, False]
    assert (status, "location 6, which the design lacks" in misfit["error"]) == (1, True)
    assert [(each["kind"], each["troopers"], list(each["sections"])) for each in (suited, afoot)] == [
        ("battle armor", 3, ["T1", "T2", "T3", "T4", "SQ"]),
        ("infantry", 17, ["PL"]),
    ]
