"""Bringing uploaded MTF files and zips into the library, in the background."""

import itertools
import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO, cast

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from campaign.designs.archive import Entry, open_designs
from campaign.designs.errors import UnreadableFile
from campaign.models import Design, DesignImport, DueWork
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed
from campaign.selectors.library import item_figures
from campaign.services import library, scheduling
from campaign.services.boundary import Act, acting

BATCH = 200  # On SQLite one long write stalls every campaign.


@dataclass(frozen=True)
class Upload:
    name: str
    stored: str
    entries: int


@contextmanager
def received(files: Sequence[tuple[str, BinaryIO]]) -> Iterator[list[Upload]]:
    """Check and store the files before the campaign is locked. If no import takes them, they go again."""
    counts = [_count_entries(name, file, alone=len(files) == 1) for name, file in files]
    uploads = [
        Upload(name, default_storage.save(f"imports/{secrets.token_hex(16)}", File(file)), entries)
        for (name, file), entries in zip(files, counts, strict=True)
    ]
    try:
        yield uploads
    finally:
        if not DesignImport.objects.filter(uploads__0__stored=uploads[0].stored).exists():
            _discard(uploads)


def _count_entries(name: str, file: BinaryIO, *, alone: bool) -> int:
    try:
        designs = open_designs(file, name)
    except UnreadableFile as problem:
        raise Refusal(f"{name}: {problem}") from problem
    if not len(designs):
        raise Refusal(f"{name} holds no files. Upload MTF files, or a zip of them.")
    if alone and len(designs) == 1 and (error := next(designs.read()).error):
        raise Refusal(f"{name}: {error}")
    return len(designs)


def _discard(uploads: Sequence[Upload]) -> None:
    for upload in uploads:
        default_storage.delete(upload.stored)


def begin(act: Act, *, uploads: Sequence[Upload]) -> DesignImport:
    act.require_gm()
    names = [upload.name for upload in uploads]
    job = DesignImport.objects.create(
        campaign=act.campaign,
        name=listed(names) if len(names) <= 3 else counted(len(names), "file"),
        uploads=[vars(upload) for upload in uploads],
        total=sum(upload.entries for upload in uploads),
    )
    scheduling.schedule(act, DesignImport.DUE_KIND, job.pk, at=act.now, requested_by=act.actor)
    return job


def run(due: DueWork) -> None:
    """Go on from where the import stands. A second runner finds the count moved, and stops."""
    job = DesignImport.objects.select_related("campaign").get(pk=due.subject)
    uploads = [Upload(**upload) for upload in job.uploads]
    entries = _entries(uploads, start=job.read)
    while not job.is_finished:
        batch = list(itertools.islice(entries, BATCH))
        rows = [library.mech_row(job.campaign, entry.design, {}) if entry.design else None for entry in batch]
        with acting(job.campaign_id, due.requested_by) as act:
            if act.load(job).read != job.read:
                return
            _commit(act, job, list(zip(batch, rows, strict=True)))
            if job.is_finished:
                scheduling.strike_off(act, due)
                transaction.on_commit(lambda: _discard(uploads))


def _entries(uploads: Sequence[Upload], *, start: int) -> Iterator[Entry]:
    for upload in uploads:
        if start < upload.entries:
            with default_storage.open(upload.stored) as file:
                yield from open_designs(cast(BinaryIO, file), upload.name).read(start)
        start = max(start - upload.entries, 0)


def _commit(act: Act, job: DesignImport, batch: Sequence[tuple[Entry, Design | None]]) -> None:
    figures = item_figures(act.campaign)
    prints = [row.fingerprint for _, row in batch if row]
    held = Design.objects.filter(campaign=act.campaign, built_for=None, fingerprint__in=prints)
    known = set(held.values_list("fingerprint", flat=True))
    new = []
    for entry, row in batch:
        if row is None or row.fingerprint in known:
            job.skipped.append({"file": entry.file, "reason": entry.error or "It is already in the library."})
        else:
            library.appraise(row, figures)
            known.add(row.fingerprint)
            new.append(row)
    Design.objects.bulk_create(new)
    job.read += len(batch)
    job.added += len(new)
    job.unpriced += sum(row.cost is None for row in new)
    job.is_finished = job.read >= job.total or not batch
    job.save()
    if job.is_finished:
        act.log(
            f"{counted(job.added, 'design')} joined the library from {job}; {len(job.skipped):,} skipped."
        )
