"""Reading an uploaded picture. Only a small PNG of our own making is kept, with none of its metadata."""

import hashlib
import io
import re
import struct
from dataclasses import dataclass
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.JpegImagePlugin import JpegImageFile

from campaign.rules.refusal import Refusal, RefusalCode

MAX_MEGABYTES = 10
MAX_SIDE = 8000
MAX_MEGAPIXELS = 5
# A photo is scaled down as it is decoded, so it needs little memory. A progressive JPEG is held whole.
MAX_JPEG_MEGAPIXELS = 25
MAX_JPEG_SCANS = 100  # About ten is usual. Each takes a few bytes to write, and a whole pass to decode.
STORED_SIDE = 256
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP")
# With its length and its number of colours, so that a video inside a photo is not taken for scans.
_START_OF_SCAN = re.compile(rb"\xff\xda\x00[\x08\x0a\x0c\x0e][\x01-\x04]")
_DAMAGE = (OSError, ValueError, SyntaxError, TypeError, EOFError, struct.error)  # As Pillow's readers raise.
_TOO_MANY_PIXELS = (
    f"That picture has too many pixels. The limit is {MAX_MEGAPIXELS} megapixels, or {MAX_JPEG_MEGAPIXELS} "
    f"for a JPEG that is not progressive, and {MAX_SIDE:,} pixels a side."
)


@dataclass(frozen=True)
class InsigniaPicture:
    png: bytes

    @property
    def seal(self) -> str:
        return hashlib.sha256(self.png).hexdigest()[:16]


def read_upload(file: IO[bytes]) -> InsigniaPicture:
    if file.seek(0, io.SEEK_END) > MAX_MEGABYTES * 1024 * 1024:
        raise _refusal(f"That file is too large. The limit for an insignia is {MAX_MEGABYTES} MB.")
    file.seek(0)
    return _read(file.read(), longest_side=MAX_SIDE)


def read_stored(png: bytes) -> InsigniaPicture:
    """One from a campaign file, which anybody could have edited."""
    return _read(png, longest_side=STORED_SIDE)


def _read(content: bytes, *, longest_side: int) -> InsigniaPicture:
    try:
        picture = Image.open(io.BytesIO(content), formats=_FORMATS)  # This decodes only its header.
        is_jpeg = isinstance(picture, JpegImageFile)
        megapixels = MAX_JPEG_MEGAPIXELS if is_jpeg and "progressive" not in picture.info else MAX_MEGAPIXELS
        if picture.width * picture.height > megapixels * 10**6 or max(picture.size) > longest_side:
            raise _refusal(_TOO_MANY_PIXELS)
        if is_jpeg and sum(1 for _ in _START_OF_SCAN.finditer(content)) > MAX_JPEG_SCANS:
            raise _refusal(f"That JPEG is too complex: it has over {MAX_JPEG_SCANS} scans. Save it as a PNG.")
        return InsigniaPicture(_as_small_png(picture))
    except Image.DecompressionBombError:
        raise _refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        raise _refusal(
            "That file is not a PNG, JPEG, GIF or WebP picture. "
            "If it is of another kind, such as SVG or HEIC, save it as a PNG first."
        ) from None
    except _DAMAGE:
        raise _refusal("That picture is damaged or incomplete. Save it again, and upload the copy.") from None


def _as_small_png(picture: Image.Image) -> bytes:
    picture.draft(None, (2 * STORED_SIDE, 2 * STORED_SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode == "I;16":  # Converting would clip its 16-bit greys to white.
        picture = picture.point(lambda grey: grey / 256)
    small = picture.convert("RGBA")
    picture.close()  # Scaling makes one more copy, so this one must go first.
    small.thumbnail((STORED_SIDE, STORED_SIDE), Image.Resampling.LANCZOS)
    small.info.clear()
    small.save(png := io.BytesIO(), "PNG")
    return png.getvalue()


def _refusal(why: str) -> Refusal:
    return Refusal(why, RefusalCode.INVALID_INPUT, "insignia")
