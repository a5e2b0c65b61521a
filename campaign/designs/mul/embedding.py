"""A design carried inside a MUL: its own file, gzipped and then in base64."""

import base64
import gzip
import io
import zlib

from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_DESIGN_BYTES
from campaign.designs.kinds import file_format_of
from campaign.designs.unit_kind import Blueprint

MAX_EMBEDDED_BYTES = 20 * 2**20


def pack(design: Blueprint) -> str:
    text = file_format_of(design).write(design)
    return base64.b64encode(gzip.compress(text.encode(), mtime=0)).decode()


class EmbeddedTooLarge(UnreadableFile):
    """Refuses the whole file, where other faults of a unit lose only that unit."""


class Unpacker:
    """Serves one file, so that many designs under the limit cannot add up to a bomb."""

    def __init__(self) -> None:
        self._room = MAX_EMBEDDED_BYTES

    def unpack(self, text: str) -> bytes:
        try:
            packed = base64.b64decode("".join(text.split()), validate=True)
            with gzip.open(io.BytesIO(packed)) as stream:
                data = stream.read(MAX_DESIGN_BYTES + 1)
        except (ValueError, OSError, EOFError, zlib.error) as error:
            raise UnreadableFile("Its embedded design is damaged, and cannot be unpacked.") from error
        return self.admit(data)

    def admit(self, data: bytes) -> bytes:
        """Counts a design against the limits."""
        if len(data) > MAX_DESIGN_BYTES:
            raise EmbeddedTooLarge(
                f"Its embedded design is over the limit of {MAX_DESIGN_BYTES // 2**20} MB."
            )
        self._room -= len(data)
        if self._room < 0:
            raise EmbeddedTooLarge(
                f"The file's embedded designs are over the limit of {MAX_EMBEDDED_BYTES // 2**20} MB in all."
            )
        return data
