"""One upload, a zip or a single design file, read a few designs at a time."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import PurePosixPath
from typing import BinaryIO

from campaign.designs.blk.file_format import OtherUnitType
from campaign.designs.errors import UnreadableFile
from campaign.designs.file_text import MAX_DESIGN_BYTES, check_size
from campaign.designs.kinds import file_formats
from campaign.designs.unit_kind import Blueprint, FileFormat

_MB = 1024 * 1024
MAX_ZIP_BYTES = 100 * _MB
MAX_ZIP_ENTRIES = 20_000
MAX_UNPACKED_BYTES = 500 * _MB
MAX_FILE_NAME_LENGTH = 255

_ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_RECORD = b"PK\x01\x02"
_ENCRYPTED_FLAG = 0x1
# `zipfile` reports damage in all of these ways.
_ZIP_ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)
_OTHER_KINDS = {
    ".mul": "a MegaMek unit list (MUL)",
    ".ssw": "a Solaris Skunk Werks save file, which that program can export as an MTF",
    ".hmp": "a HeavyMetal Pro file",
    ".zip": "a zip inside the zip, which can be uploaded by itself",
}


@dataclass(frozen=True)
class DesignFile:
    """One file of an upload: its design, or why there is none."""

    file: str
    design: Blueprint | None = None
    error: str | None = None
    stand_in: Blueprint | None = None  # U1: what the GM can have in place of a design.

    def or_stand_in(self) -> "DesignFile":
        return DesignFile(self.file, self.stand_in) if self.stand_in else self


@dataclass(frozen=True)
class _Source:
    name: str
    size: int
    load: Callable[[], bytes]

    def read(self) -> DesignFile:
        try:
            return DesignFile(_displayable(self.name), design=format_for(self.name).read(self.load()))
        except OtherUnitType as other:
            return DesignFile(_displayable(self.name), error=str(other), stand_in=other.stand_in)
        except UnreadableFile as error:
            return DesignFile(_displayable(self.name), error=str(error))


class DesignFiles:
    """The files of an upload, always in the same order, so that an import can resume where it stopped."""

    def __init__(self, sources: Sequence[_Source]) -> None:
        self._sources = sources

    def __len__(self) -> int:
        return len(self._sources)

    @property
    def unpacked_bytes(self) -> int:
        return sum(source.size for source in self._sources)

    def read(self, start: int = 0, stop: int | None = None) -> Iterator[DesignFile]:
        return (source.read() for source in self._sources[start:stop])


def open_designs(file: BinaryIO, name: str) -> DesignFiles:
    """Raises `UnreadableFile` for an upload past a limit or a broken zip. Keep `file` open while reading."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    is_zip = file.read(4) in _ZIP_SIGNATURES or _suffix(name) == ".zip"
    file.seek(0)
    if is_zip:
        return DesignFiles(_zip_sources(file, size))
    check_size(size, str(format_for(name)))
    return DesignFiles([_Source(name, size, partial(_lone_file, name, file.read()))])


def format_for(name: str) -> FileFormat:
    """A file whose name does not say is tried as the first kind's."""
    formats = file_formats()
    return formats.get(_suffix(name)) or next(iter(formats.values()))


def _lone_file(name: str, data: bytes) -> bytes:
    if _suffix(name) in _OTHER_KINDS:
        raise _not_a_design(name)
    return data


def _zip_sources(file: BinaryIO, size: int) -> list[_Source]:
    if size > MAX_ZIP_BYTES:
        raise UnreadableFile(f"The zip is over the limit of {MAX_ZIP_BYTES // _MB} MB.")
    if _count_entries(file) > MAX_ZIP_ENTRIES:
        raise UnreadableFile(f"The zip is over the limit of {MAX_ZIP_ENTRIES:,} entries.")
    try:
        archive = zipfile.ZipFile(file)
    except _ZIP_ERRORS as error:
        raise UnreadableFile("The zip is damaged or incomplete, or is not a zip.") from error
    # A header cannot cheat by understating a size: `zipfile` unpacks no more than it states.
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise UnreadableFile(f"The zip is over the limit of {MAX_UNPACKED_BYTES // _MB} MB unpacked.")
    members = [member for member in archive.infolist() if not _is_litter(member.filename)]
    if not members:
        raise UnreadableFile("The zip has no files in it.")
    return [
        _Source(member.filename, member.file_size, partial(_unpack, archive, member)) for member in members
    ]


def _count_entries(file: BinaryIO) -> int:
    """Count the directory's records: its own total may lie, and loading millions to find out is slow."""
    count, tail = 0, b""
    while chunk := file.read(_MB):
        count += (tail + chunk).count(_DIRECTORY_RECORD)
        tail = chunk[1 - len(_DIRECTORY_RECORD) :]
    return count


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if _suffix(member.filename) not in file_formats():
        raise _not_a_design(member.filename)
    check_size(member.file_size, str(format_for(member.filename)))
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise UnreadableFile("The file is encrypted. Zip it again without a password.")
    # `zipfile` bounds its memory for these two methods only.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableFile(
            "The file is compressed in an unusual way. Zip it again with standard (Deflate) compression."
        )
    try:
        with archive.open(member) as stream:
            return stream.read(MAX_DESIGN_BYTES + 1)
    except _ZIP_ERRORS as error:
        raise UnreadableFile("The file is damaged inside the zip.") from error


def _not_a_design(name: str) -> UnreadableFile:
    suffix = _suffix(name)
    other = f"a {_displayable(suffix[:20])} file" if suffix else "a file with no extension"
    wanted = " or ".join(map(str, file_formats().values()))
    return UnreadableFile(f"This is not {wanted}. It is {_OTHER_KINDS.get(suffix, other)}.")


def _is_litter(name: str) -> bool:
    """Folders, and the files that macOS and Windows add to an archive unasked."""
    *folders, base = name.replace("\\", "/").split("/")
    return "__MACOSX" in folders or base.startswith("._") or base in ("", ".DS_Store", "Thumbs.db")


def _suffix(name: str) -> str:
    return PurePosixPath(name).suffix.lower()


def _displayable(name: str) -> str:
    return "".join(char if char.isprintable() else "?" for char in name[-MAX_FILE_NAME_LENGTH:])
