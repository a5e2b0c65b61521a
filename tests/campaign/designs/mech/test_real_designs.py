"""Published designs, as MegaMek and Solaris Skunk Werks write them, against the costs those programs give."""

import csv
import json
from dataclasses import replace

import pytest

from campaign.designs.catalogue.equipment import Appraisal
from campaign.designs.design_files import open_designs
from campaign.designs.mech.construction import problems
from campaign.designs.mech.cost import price_mech
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.mech.mtf import read_mtf, write_mtf
from campaign.designs.sheet import Slot

pytestmark = pytest.mark.samples


def read_zip(path):
    with path.open("rb") as file:
        return list(open_designs(file, path.name).read())


@pytest.fixture(scope="module")
def current(samples):
    return read_zip(samples / "mtf-new.zip")


@pytest.fixture(scope="module")
def by_name(current):
    return {entry.design.name: entry.design for entry in current if entry.design}


@pytest.fixture(scope="module")
def references(samples, current):
    """Each row of the cost table, with its design, or None if that was refused."""
    designs = {entry.file: entry.design for entry in current}
    with (samples / "costs.csv").open(encoding="utf-8", newline="") as file:
        return [(row, designs[row["file"]]) for row in csv.DictReader(file)]


def misses(references, column):
    """How far our cost is from each row's in that group; None where we give no cost."""
    totals = [
        (row, design and price_mech(design).total) for row, design in references if row[column] == "yes"
    ]
    return [None if total is None else abs(total - float(row["cost"])) for row, total in totals]


@pytest.mark.parametrize("name", ["mtf-new.zip", "mtf-old.zip", "mtf-ssw.zip"])
def test_every_file_is_usable_or_of_a_kind_we_do_not_support(samples, current, name):
    for entry in current if name == "mtf-new.zip" else read_zip(samples / name):
        if (design := entry.design) is None:
            assert entry.error.endswith("are supported."), entry
            continue
        assert MechDesign.from_data(json.loads(json.dumps(design.to_data()))) == design, entry.file
        assert mech_sheet(design).by_slot.keys() == dict(design.fittings()).keys(), entry.file
        if unknowns := price_mech(design).unknown:
            appraisals = {unknown.key: Appraisal(1_000) for unknown in unknowns}
            assert price_mech(design, appraisals).total, entry.file


def test_every_design_survives_export_and_import(by_name):
    for name, design in by_name.items():
        again = read_mtf(write_mtf(design).encode())

        assert again == replace(design, chassis=design.full_chassis, clan_name=""), name


def test_core_designs_are_priced_to_the_c_bill(references):
    core = misses(references, "core")

    assert sum(miss is not None and miss <= 1 for miss in core) / len(core) >= 0.99


def test_a_confirmed_design_that_gets_a_price_gets_the_right_one(references):
    priced = [miss for miss in misses(references, "confirmed") if miss is not None]

    assert sum(miss > 1 for miss in priced) / len(priced) < 0.02


def test_core_designs_are_judged_legal(references):
    legal = [
        design is not None and not problems(design) for row, design in references if row["core"] == "yes"
    ]

    assert sum(legal) / len(legal) >= 0.99


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("Atlas AS7-D", 9_626_000),
        ("Locust LCT-1V", 1_512_400),
        ("Mad Cat (Timber Wolf) Prime", 24_233_125),
        ("Black Knight BL-12-KNT", 7_460_250),
        ("Blackjack BJ-3", 3_592_375),
        ("Clint CLNT-2-3U", 3_951_080),
        ("Vulcan VT-5M", 3_789_100),
    ],
)
def test_well_known_costs(by_name, name, cost):
    assert price_mech(by_name[name]).total == cost


def test_a_king_crab_pays_for_its_ferro_fibrous_once(by_name):
    lines = price_mech(by_name["King Crab KGC-000"]).lines

    assert [line.amount for line in lines if "Ferro" in line.label] == [16 * 20_000]


def test_a_panthers_ppc_hangs_from_its_right_torso(by_name):
    sheet = mech_sheet(by_name["Panther PNT-9R"])
    [ppc] = [component for component in sheet.components if component.name == "PPC"]

    assert sheet.section(ppc.slot.section).hangs_from == "RT"


def test_an_archer_keeps_its_rear_lasers(by_name):
    components = mech_sheet(by_name["Archer ARC-2R"]).components

    assert [component.name for component in components if component.rear] == ["Medium Laser"] * 2


def test_a_guillotines_jump_jets_close_up_to_where_megamek_has_them(by_name):
    assert "Jump Jet" in mech_sheet(by_name["Guillotine GLT-8D"]).by_slot[Slot("LL", 5)].name
