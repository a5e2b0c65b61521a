"""What is made of an uploaded picture, and which are refused."""

import io
import random
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image

from campaign.armies.insignia import read_stored, read_upload
from campaign.rules.refusal import Refusal
from tests.support.files.pictures import jpeg_with_extra_scans, picture

KINDS = ["PNG", "JPEG", "GIF", "WEBP"]


def stored(file):
    return Image.open(io.BytesIO(read_upload(file).png))


def png_that_claims(width, height):
    """Its pixels are missing, so it is refused for its size only if that is checked before decoding."""
    real, header = picture().read(), b"IHDR" + struct.pack(">2I5B", width, height, 8, 2, 0, 0, 0)
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


@pytest.mark.parametrize(
    ("kind", "mode"), [*((kind, "RGB") for kind in KINDS), ("JPEG", "CMYK"), ("PNG", "P"), ("PNG", "1")]
)
def test_any_picture_becomes_a_small_png_of_the_same_shape(kind, mode):
    small = stored(picture(kind, (1000, 500), mode))
    assert (small.format, small.mode, small.size) == ("PNG", "RGBA", (256, 128))


def test_transparency_and_sixteen_bit_greys_are_kept():
    for drawn, kept in [
        (("RGBA", (9, 9), (1, 2, 3, 0)), (1, 2, 3, 0)),
        (("I;16", (9, 9), 2**15), (128,) * 3),
    ]:
        Image.new(*drawn).save(file := io.BytesIO(), "PNG")
        assert stored(file).getpixel((4, 4))[: len(kept)] == kept


def test_a_phones_photo_comes_out_upright_and_without_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Alice Example"
    small = stored(picture("JPEG", (4000, 3000), exif=exif, icc_profile=b"Alice's phone", comment="Home"))
    assert small.size == (192, 256)
    assert (small.getpixel((96, 10)), small.getpixel((96, 245))) == ((255, 255, 255, 255), (0, 0, 0, 255))
    assert small.info == {}


BAD_PICTURES = {
    "text": (lambda: b"Not a picture", "not a PNG, JPEG, GIF or WebP"),
    "an SVG": (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"/>', "such as SVG"),
    "a TIFF": (lambda: picture("TIFF").read(), "not a PNG, JPEG, GIF or WebP"),
    "half a PNG": (lambda: picture("PNG", (900, 900)).read()[:1500], "incomplete"),
    "half a JPEG": (lambda: picture("JPEG", (900, 900)).read()[:5000], "incomplete"),
    "too many bytes": (lambda: picture().read().ljust(10 * 1024 * 1024 + 1), "is 10 MB"),
    "too many pixels": (lambda: png_that_claims(2500, 2001), "is 5 megapixels"),
    "billions of pixels": (lambda: png_that_claims(90_000, 90_000), "is 5 megapixels"),
    "too large a JPEG": (lambda: picture("JPEG", (5001, 5000), "L").read(), "25 for a JPEG"),
    "endless scans": (lambda: jpeg_with_extra_scans(100), "100 scans"),
    "endless scans in a plain JPEG": (lambda: jpeg_with_extra_scans(100, progressive=False), "100 scans"),
    "too large a progressive JPEG": (
        lambda: picture("JPEG", (2500, 2001), progressive=True).read(),
        "is 5 megapixels",
    ),
    "too long a side": (lambda: png_that_claims(8001, 1), "8,000 pixels a side"),
}


@pytest.mark.parametrize("case", BAD_PICTURES)
def test_a_bad_picture_is_refused_with_its_cause(case):
    content, cause = BAD_PICTURES[case]
    with pytest.raises(Refusal, match=cause):
        read_upload(io.BytesIO(content()))


def test_a_picture_at_the_limits_is_taken():
    assert stored(io.BytesIO(picture(size=(2500, 2000)).read().ljust(10 * 1024 * 1024))).size == (256, 205)
    assert stored(picture(size=(8000, 1))).size == (256, 1)
    assert stored(io.BytesIO(jpeg_with_extra_scans(90))).size == (40, 20)


def test_a_video_after_a_photo_is_not_taken_for_its_scans():
    video = random.Random(1).randbytes(9_000_000)
    assert video.count(b"\xff\xda") > 100
    assert stored(io.BytesIO(picture("JPEG").read() + video)).size == (40, 20)


@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
@given(st.sampled_from(KINDS), st.dictionaries(st.integers(0, 700), st.integers(0, 255), max_size=4))
def test_a_damaged_picture_is_refused_or_comes_out_as_one_that_can_be_read_back(kind, changes):
    content = bytearray(picture(kind).read())
    for place, byte in changes.items():
        content[place % len(content)] = byte
    try:
        taken = read_upload(io.BytesIO(content))
    except Refusal:
        return
    assert read_stored(taken.png) == taken
