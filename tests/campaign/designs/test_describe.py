from campaign.designs.describe import as_json, as_text
from campaign.designs.design_files import DesignFile
from tests.support.files.mtf import carrying, mtf, read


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
