"""An army as a MUL or a MekHQ save describes it, before any campaign is consulted."""

import re
from pathlib import PurePosixPath
from typing import IO

from campaign.designs.mul import MAX_MUL_BYTES
from campaign.transfer.army_files.contents import ArmyFile
from campaign.transfer.army_files.mekhq.markup import GZIP_SIGNATURE
from campaign.transfer.army_files.mekhq.save import read_save
from campaign.transfer.army_files.mul import read_army_mul

SUFFIXES = (".mul", ".cpnx", ".gz")

_ROOT = re.compile(rb"[^\w<]*(?:<[?!][^>]*>\s*)*<(campaign|unit|record|entity)\b")


def is_army_file(file: IO[bytes], name: str) -> bool:
    return bool(_root_of(file)) or PurePosixPath(name).suffix.lower() in SUFFIXES


def read_army_file(file: IO[bytes], name: str) -> ArmyFile:
    """Raises `UnreadableFile` for a fault of the whole file."""
    path, root = PurePosixPath(name), _root_of(file)
    if root == b"campaign" or (not root and path.suffix.lower() != ".mul"):
        return read_save(file)
    return read_army_mul(file.read(MAX_MUL_BYTES + 1), name=path.stem)


def _root_of(file: IO[bytes]) -> bytes:
    """The name of its outermost element. Of the two kinds of file, only a save is ever gzipped."""
    start = file.read(4096)
    file.seek(0)
    if start.startswith(GZIP_SIGNATURE):
        return b"campaign"
    found = _ROOT.match(start.replace(b"\0", b""))  # UTF-16 has a NUL beside each letter.
    return found[1] if found else b""
