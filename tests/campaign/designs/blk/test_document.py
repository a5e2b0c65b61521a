from fractions import Fraction

import pytest

from campaign.designs.blk.document import parse, write_blocks
from campaign.designs.blk.file_format import read_blk
from campaign.designs.errors import UnreadableFile

TEXT = write_blocks(
    {"UnitType": "Zeppelin", "Name": "Möwe", "Model": "", "role": None, "armor": [4, 3], "tonnage": ".4"}
)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode(),
        TEXT.encode("utf-8-sig"),
        TEXT.encode("cp1252"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace("\n", "\r").encode(),
        TEXT.replace("\n", " \n\n# A comment\n\t").encode(),
        TEXT.replace("<Name>", "<NAME>").replace("armor", "Armor").encode(),
        TEXT.replace("<Name>", "<history>\nThis block is never closed.\n<Name>").encode(),
    ],
)
def test_ordinary_variations_read_the_same(data):
    document = parse(data)
    assert (document.unit_type, document.text("name"), document.text("Model")) == ("Zeppelin", "Möwe", "")
    assert (document.lines("armor"), document.decimal("tonnage")) == (["4", "3"], Fraction(2, 5))
    assert "model" in document
    assert "role" not in document


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "The file is empty"),
        ("chassis: Tollkeeper", "not a BLK file"),
        (TEXT[:-3], "incomplete"),
        (TEXT[:5], "incomplete"),
        (TEXT.partition("</armor>")[0], "incomplete"),
        (TEXT.replace("Zeppelin", ""), "no <UnitType>"),
        (TEXT, 'unit type "Zeppelin", which Stormcrow has no rules for'),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_blk(text.encode())


def test_a_whole_number_is_checked_against_its_range():
    document = parse(write_blocks({"UnitType": "Tank", "armor_tech": -1}).encode())
    assert document.whole_number("armor_tech", -1, 12) == -1
    assert document.whole_number("year", 0, 9999, default=3025) == 3025
    with pytest.raises(UnreadableFile, match="from 0 to 12"):
        document.whole_number("armor_tech", 0, 12)
    with pytest.raises(UnreadableFile, match="no <year>"):
        document.whole_number("year", 0, 9999)
