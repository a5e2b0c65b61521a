"""The campaign file: gzipped JSON lines. A header, then one line for each row, then their checksum."""

import base64
import gzip
import hashlib
import io
import json
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any

from campaign.rules.refusal import Refusal

FORMAT = "stormcrow-campaign"
VERSION = 2  # Raising it needs a step in upgrades.py.
EXTENSION = "stormcrow"
PERSON = "person"  # In place of a table's name.

_MB = 1024 * 1024
MAX_FILE_BYTES = 50 * _MB
MAX_UNPACKED_BYTES = 300 * _MB
MAX_LINE_BYTES = 5 * _MB
MAX_ROWS = 500_000
MAX_PEOPLE = 1000  # Loading makes a stand-in and an invitation for each.

_OPENING = b'{"format":"%b"' % FORMAT.encode()
_NOT_OURS = (
    f"This is not a campaign file. Choose a .{EXTENSION} file that was downloaded from a GM dashboard."
)


class Tampered(Refusal):
    def __init__(self, how: str) -> None:
        super().__init__(
            f"This file was damaged or changed after it was downloaded: {how}. Nothing was loaded."
        )


@dataclass(frozen=True)
class Record:
    table: str
    id: int
    values: dict[str, Any]
    size: int = field(default=0, compare=False)  # In bytes, if it was read from a file.


def write(records: Iterable[Record]) -> bytes:
    packed, checksum = io.BytesIO(), hashlib.sha256()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        for count, line in enumerate(_lines_of(records)):
            checksum.update(line)
            file.write(line)
            _require_within_limits(rows=count, line=len(line), unpacked=file.tell(), packed=packed.tell())
        file.write(_line({"sha256": checksum.hexdigest()}))
    return packed.getvalue()


def _lines_of(records: Iterable[Record]) -> Iterator[bytes]:
    yield _line({"format": FORMAT, "version": VERSION})
    for record in _with_few_enough_people(records):
        yield _line([record.table, record.id, record.values])


def _line(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    """In the forms that Django's fields read back."""
    return base64.b64encode(value).decode() if isinstance(value, bytes) else str(value)


def is_one(file: IO[bytes]) -> bool:
    """By its opening alone."""
    try:
        return next(_lines_in(file), b"").startswith(_OPENING)
    except Refusal:
        return False


def check(file: IO[bytes]) -> int:
    """Checks its kind, version, size and checksum, without parsing a row. Returns the version."""
    _require_within_limits(packed=file.seek(0, io.SEEK_END))
    file.seek(0)
    if file.read(len(_OPENING)) == _OPENING:
        raise Refusal(
            f"This campaign file has been unpacked. Choose the .{EXTENSION} file as it was downloaded."
        )
    lines, checksum = _lines_in(file), hashlib.sha256()
    last = next(lines, b"")
    version = _version_in(last)
    for line in lines:
        checksum.update(last)
        last = line
    if last != _line({"sha256": checksum.hexdigest()}):
        raise Tampered("its checksum does not match")
    return version


def _version_in(line: bytes) -> int:
    try:
        header = json.loads(line)
        kind, version = header["format"], header["version"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise Refusal(_NOT_OURS) from None
    if kind != FORMAT or not isinstance(version, int) or version < 1:
        raise Refusal(_NOT_OURS)
    if version > VERSION:
        raise Refusal(
            f"This file is of version {version}, from a newer Stormcrow. This server reads up to "
            f"version {VERSION}, so ask whoever runs it to upgrade."
        )
    return version


def read(file: IO[bytes]) -> Iterator[Record]:
    """The rows of a file that has passed `check`."""
    return _with_few_enough_people(_records_in(file))


def _records_in(file: IO[bytes]) -> Iterator[Record]:
    for number, line in enumerate(_lines_in(file), start=1):
        if line.startswith(b"["):
            try:
                table, row_id, values = json.loads(line)
                yield Record(str(table), int(row_id), dict(values), len(line))
            except (ValueError, TypeError, OverflowError, RecursionError):
                raise Tampered(f"line {number} is not a row") from None


def _lines_in(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    count = 0
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as unpacked:
            while line := unpacked.readline(MAX_LINE_BYTES + 1):
                _require_within_limits(rows=count - 1, line=len(line), unpacked=unpacked.tell())
                count += 1
                yield line
    except (OSError, EOFError, zlib.error) as problem:
        is_foreign = not count and isinstance(problem, gzip.BadGzipFile)
        raise (Refusal(_NOT_OURS) if is_foreign else Tampered("it cannot be unpacked")) from None


def _with_few_enough_people(records: Iterable[Record]) -> Iterator[Record]:
    people = 0
    for record in records:
        people += record.table == PERSON
        if people > MAX_PEOPLE:
            raise Refusal(
                f"A campaign file holds at most {MAX_PEOPLE:,} people. "
                "To move a larger campaign, use a backup of the whole server."
            )
        yield record


def _require_within_limits(*, rows: int = 0, line: int = 0, unpacked: int = 0, packed: int = 0) -> None:
    if rows > MAX_ROWS or line > MAX_LINE_BYTES or unpacked > MAX_UNPACKED_BYTES or packed > MAX_FILE_BYTES:
        raise Refusal(
            f"A campaign file holds at most {MAX_FILE_BYTES // _MB} MB ({MAX_UNPACKED_BYTES // _MB} MB "
            f"unpacked), in {MAX_ROWS:,} rows of up to {MAX_LINE_BYTES // _MB} MB. "
            "To move a larger campaign, use a backup of the whole server."
        )
