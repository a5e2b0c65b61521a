"""Uploaded design files and zips, checked and kept on disk until they have been imported."""

import io
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, cast

from django.core.files import File
from django.core.files.storage import default_storage

from campaign.core import disk
from campaign.designs.design_files import (
    MAX_UNPACKED_BYTES,
    MAX_ZIP_ENTRIES,
    DesignFile,
    DesignFiles,
    open_designs,
)
from campaign.designs.errors import UnreadableFile
from campaign.models import DesignImport
from campaign.rules.refusal import Refusal

NamedFiles = Sequence[tuple[str, BinaryIO]]


@dataclass(frozen=True)
class Upload:
    name: str
    stored: str
    entries: int


@contextmanager
def received(files: NamedFiles, *, takes_other_units: bool = False) -> Iterator[list[Upload]]:
    """Check and store the files before the campaign is locked. If no import takes them, they go again."""
    uploads = list(_checked(files, takes_other_units))
    if not disk.has_room(sum(file.seek(0, io.SEEK_END) for _, file in files)):
        raise Refusal(
            "The server’s disk is full, so the upload was not saved. "
            "Ask the server’s owner to free some space."
        )
    try:
        for upload, (_, file) in zip(uploads, files, strict=True):
            default_storage.save(upload.stored, File(file))
    except OSError:
        discard(uploads)  # A half-saved file would keep a full disk full.
        raise
    try:
        yield uploads
    finally:
        if not DesignImport.objects.filter(uploads__0__stored=uploads[0].stored).exists():
            discard(uploads)


def _checked(files: NamedFiles, takes_other_units: bool) -> Iterator[Upload]:
    """The limits on one zip also hold for all of the files together."""
    entries = unpacked = 0
    for name, file in files:
        designs = _open(name, file)
        if len(files) == len(designs) == 1:
            only = next(designs.read())
            if only.error and not (takes_other_units and only.stand_in):
                raise Refusal(f"{name}: {only.error}")
        entries, unpacked = entries + len(designs), unpacked + designs.unpacked_bytes
        if entries > MAX_ZIP_ENTRIES or unpacked > MAX_UNPACKED_BYTES:
            raise Refusal(
                f"One upload can hold {MAX_ZIP_ENTRIES:,} files and {MAX_UNPACKED_BYTES // 2**20} MB in all, "
                f"once its zips are unpacked. {name} goes over that limit, so upload fewer files at once."
            )
        yield Upload(name, f"imports/{secrets.token_hex(16)}", len(designs))
        del designs  # A full zip's list takes 20 MB, so it goes before the next is opened.


def _open(name: str, file: BinaryIO) -> DesignFiles:
    try:
        designs = open_designs(file, name)
    except UnreadableFile as problem:
        raise Refusal(f"{name}: {problem}") from problem
    if not len(designs):
        raise Refusal(f"{name} holds no files. Upload MTF or BLK files, or a zip of them.")
    return designs


def uploads_of(job: DesignImport) -> list[Upload]:
    return [Upload(**upload) for upload in job.uploads]


def entries_in(uploads: Sequence[Upload], *, start: int) -> Iterator[DesignFile]:
    for upload in uploads:
        if start < upload.entries:
            with default_storage.open(upload.stored) as file:
                yield from open_designs(cast(BinaryIO, file), upload.name).read(start)
        start = max(start - upload.entries, 0)


def discard(uploads: Sequence[Upload]) -> None:
    for upload in uploads:
        default_storage.delete(upload.stored)
