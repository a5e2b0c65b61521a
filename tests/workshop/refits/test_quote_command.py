import json

import pytest

from campaign.config.cli import main
from campaign.designs.mech.battle_value import value_mech
from tests.support.files.mtf import mtf, read
from tests.support.files.vehicles import NO_TURRET, TANK, TANK_BLK
from workshop.rules.refits.describe import estimate


@pytest.fixture
def quote(tmp_path, capsys):
    def run(new, *options):
        (tmp_path / "old.mtf").write_text(mtf())
        (tmp_path / "new.mtf").write_text(new)
        status = main(["quote", str(tmp_path / "old.mtf"), str(tmp_path / "new.mtf"), *options])
        printed = capsys.readouterr().out
        return status, json.loads(printed) if options else printed

    return run


def test_a_factory_order_pays_the_fee_and_its_equipment(quote):
    status, result = quote(mtf("tollkeeper-tlk-5p"), "--json")

    assert (status, len(result.pop("reasons"))) == (0, 2)
    assert result == {"class": "C", "fee": 687_725, "equipment": 214_000, "total": 901_725}


def test_c2_a_class_b_refit_pays_no_fee(quote):
    _, result = quote(mtf().replace("Small Laser (R)", "Machine Gun (R)"), "--json")

    assert (result["class"], result["fee"], result["total"]) == ("B", 0, 5_000)


def test_the_same_design_is_no_change(quote):
    assert quote(mtf(), "--json") == (0, {"class": None, "reasons": [], "fee": 0, "equipment": 0, "total": 0})


def test_a_vehicle_is_quoted_from_two_blk_files(tmp_path, capsys):
    (old := tmp_path / "old.blk").write_text(TANK_BLK)
    (new := tmp_path / "new.blk").write_text(TANK_BLK.replace("SRM 4", "SRM 2").replace("SRM-4", "SRM-2"))

    assert main(["quote", "--json", str(old), str(new)]) == 0
    result = json.loads(capsys.readouterr().out)
    assert (result["class"], result["fee"], result["total"]) == ("A", 0, 10_000 + 27_000)


def test_a_new_turret_is_quoted_with_its_drive_and_stabiliser_at_the_usual_rate():
    guns, turret, systems = 200_000 + 60_000, 7_500, 2 * 60 * 200
    armor = 2 * 10_000  # Its 24 points come to a ton and a half.
    assert estimate(NO_TURRET, TANK).equipment.total == guns + turret + systems + armor


def test_people_are_told_the_battle_value(quote):
    was, now = (value_mech(read(text)).total for text in (mtf(), mtf("tollkeeper-tlk-5p")))

    assert f"Battle Value {now:,}, up from {was:,}" in quote(mtf("tollkeeper-tlk-5p"))[1]


def test_people_are_told_how_to_save_the_fee(quote):
    _, printed = quote(mtf("tollkeeper-tlk-5p"))

    assert "to make it class B and save 701,725." in printed


@pytest.mark.parametrize(
    ("new", "cause"),
    [
        ("hello", "not an MTF"),
        (mtf("sexton-sxt-7"), "50 t biped"),
        (mtf(engine="250 Fusion Engine"), "5 t over"),
    ],
)
def test_an_error_names_the_file_and_the_cause(quote, new, cause):
    status, result = quote(new, "--json")

    assert (status, result["file"][-7:]) == (1, "new.mtf")
    assert cause in result["error"]
