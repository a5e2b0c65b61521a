import io
import struct
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.designs.blk.document import write_blocks
from campaign.designs.design_files import MAX_ZIP_BYTES, MAX_ZIP_ENTRIES, DesignFile, open_designs
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_DESIGN_BYTES
from tests.support.files.mtf import mtf, read, zipped

# Where a zip's directory record keeps these fields.
FLAGS, CHECKSUM, UNPACKED_SIZE = 8, 16, 24


def upload(data, name="designs.zip"):
    return open_designs(io.BytesIO(data), name)


def errors(data):
    return [entry.error for entry in upload(data).read()]


def with_first_record(data, offset, field):
    start = data.index(b"PK\x01\x02") + offset
    return data[:start] + field + data[start + len(field) :]


def test_a_single_mtf_is_one_entry():
    assert list(upload(mtf().encode(), "toll.mtf").read()) == [DesignFile("toll.mtf", read(mtf()))]


def test_reading_can_resume_in_a_zip_opened_afresh():
    data = zipped({f"{number}.MTF": mtf(model=number) for number in range(5)})

    assert len(upload(data)) == 5
    assert [entry.design.model for entry in upload(data).read(0, 2)] == ["0", "1"]
    assert [entry.design.model for entry in upload(data).read(2)] == ["2", "3", "4"]


def test_a_zip_is_known_by_its_contents():
    assert [entry.file for entry in upload(zipped({"a.mtf": mtf()}), "download").read()] == ["a.mtf"]


def test_litter_is_ignored_and_other_files_are_skipped_by_kind():
    litter = dict.fromkeys(["meks/", "__MACOSX/meks/._a.mtf", "meks/.DS_Store"], "")
    blk = write_blocks({"UnitType": "Aero", "Name": "Shrike", "armor": [12, 9, 9, 7], "tonnage": "45.0"})
    data = zipped({**litter, "fighter.blk": blk, "notes.txt": "Hello", "meks/a.mtf": mtf()})

    fighter, notes, mech = errors(data)

    assert 'unit type "Aero"' in fighter
    assert ".txt file" in notes
    assert mech is None


def test_a_file_name_brings_no_control_characters():
    [entry] = upload(zipped({"a\x1b\n.mtf": mtf()})).read()

    assert entry.file == "a??.mtf"


@pytest.mark.parametrize(
    ("offset", "field", "cause"),
    [
        (FLAGS, b"\x01", "encrypted"),
        (CHECKSUM, b"\0\0\0\0", "damaged"),
        (UNPACKED_SIZE, struct.pack("<I", MAX_DESIGN_BYTES + 1), "2 MB"),
    ],
)
def test_a_bad_entry_spoils_only_itself(offset, field, cause):
    bad, good = errors(with_first_record(zipped({"a.mtf": mtf(), "b.mtf": mtf()}), offset, field))

    assert cause in bad
    assert good is None


def test_an_entry_that_understates_its_size_is_not_unpacked_past_it():
    data = zipped({"a.mtf": mtf() + "\n" * 2 * MAX_DESIGN_BYTES})

    assert "damaged" in errors(with_first_record(data, UNPACKED_SIZE, struct.pack("<I", 5_000)))[0]


def test_compression_that_cannot_be_bounded_is_refused():
    assert "Deflate" in errors(zipped({"a.mtf": mtf()}, zipfile.ZIP_BZIP2))[0]


def too_many_entries():
    data = zipped({str(number): "" for number in range(MAX_ZIP_ENTRIES + 1)}, zipfile.ZIP_STORED)
    return data[:-14] + struct.pack("<HH", 1, 1) + data[-10:]  # The zip claims to have one.


def too_much_unpacked():
    return with_first_record(zipped({"a.mtf": mtf()}), UNPACKED_SIZE, struct.pack("<I", 2**30))


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: bytes(MAX_ZIP_BYTES + 1), "a.zip", "100 MB"),
        (too_many_entries, "a.zip", "20,000 entries"),
        (too_much_unpacked, "a.zip", "500 MB unpacked"),
        (lambda: bytes(MAX_DESIGN_BYTES + 1), "a.mtf", "2 MB"),
        (lambda: zipped({"a.mtf": mtf()})[:-30], "a.zip", "incomplete"),
        (lambda: zipped({"meks/": ""}), "a.zip", "no files"),
    ],
)
def test_an_unusable_upload_is_refused_on_opening(make, name, cause):
    with pytest.raises(UnreadableFile, match=cause):
        upload(make(), name)


@given(st.dictionaries(st.integers(-150, 60), st.integers(0, 255), min_size=1, max_size=4))
def test_a_zip_with_damaged_headers_never_yields_a_wrong_design(damage):
    data = bytearray(zipped({"é.mtf": mtf()}))
    for position, byte in damage.items():
        data[position] = byte
    try:
        entries = list(upload(data).read())
    except UnreadableFile:
        entries = []

    assert all(entry.error or entry.design == read(mtf()) for entry in entries)
