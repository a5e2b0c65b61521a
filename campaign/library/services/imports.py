"""Bringing designs into the library in the background, from uploads or from another campaign."""

import itertools
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MinLen
from django.db import transaction
from django.db.models import Q

from campaign.core import disk, due_work
from campaign.core.boundary import Act, acting_as_system
from campaign.core.commands import GM, command
from campaign.core.pace import Pace
from campaign.designs.design_files import DesignFile
from campaign.library.selectors.library import designs, item_figures, libraries_to_copy
from campaign.library.services import copies, library
from campaign.library.services.uploads import Upload, discard, entries_in, uploads_of
from campaign.models import Construction, Design, DesignImport, DueWork, User
from campaign.rules.inputs import Id, Parsed
from campaign.rules.refusal import Refusal
from campaign.rules.words import counted, listed

BATCH = 200  # On SQLite one long write stalls every campaign.
COPY_BATCH = 500  # These bring no construction to write.
_KNOWN = "It is already in the library."


@dataclass(frozen=True)
class _Arrival:
    """An unsaved design, or why there is none."""

    name: str
    row: Design | None
    error: str | None = None


_REMOVED = _Arrival("A design", None, "The other campaign changed or removed it while it was being copied.")


@command(GM, needs_account=True)
def begin(
    act: Act, *, uploads: Annotated[list[Parsed[Upload]], MinLen(1)], takes_other_units: bool = False
) -> DesignImport:
    names = [upload.name for upload in uploads]
    job = DesignImport.objects.create(
        campaign=act.campaign,
        name=listed(names) if len(names) <= 3 else counted(len(names), "file"),
        uploads=[vars(upload) for upload in uploads],
        takes_other_units=takes_other_units,
        total=sum(upload.entries for upload in uploads),
    )
    _schedule_oldest(act, requested_by=act.actor)
    return job


@command(GM, needs_account=True)
def begin_copy(act: Act, *, source_id: Id) -> DesignImport:
    """The log does not name the other campaign, of which the players here may know nothing."""
    source = libraries_to_copy(act.own_membership()).filter(pk=source_id).first()
    if source is None:
        raise Refusal("You can only copy the library of another campaign in which you are a GM.")
    ids = list(designs(source).order_by("pk").values_list("pk", flat=True))
    job = DesignImport.objects.create(
        campaign=act.campaign,
        name="another campaign",
        uploads=[],
        designs_to_copy=ids,
        total=len(ids),
    )
    _schedule_oldest(act, requested_by=act.actor)
    return job


@command(GM)
def cancel(act: Act, *, job: DesignImport) -> None:
    if job.is_finished:
        raise Refusal("That import has already ended, so there is nothing to cancel.")
    job.is_finished = True
    job.save(update_fields=["is_finished"])
    _clear_away(act, job)
    what, item = (f"from {job}", "design") if job.is_a_copy else (f"of {job}", "file")
    act.log(f"The import {what} was cancelled. It had read {job.read:,} of {counted(job.total, item)}.")


def run(due: DueWork) -> None:
    """Go on from where the import stands, until it ends or it is another campaign's turn."""
    job = DesignImport.objects.select_related("campaign").get(pk=due.subject)
    batches, pace = _copied(job) if job.is_a_copy else _uploaded(job), Pace()
    while not job.is_finished:
        if not disk.has_room():
            raise Refusal("The disk is full, so the import is paused.")
        batch = next(batches)
        with pace.step(), acting_as_system(job.campaign_id, asked_by=due.requested_by) as act:
            stored = act.load(job)
            if stored.is_finished or stored.read != job.read:
                return  # It was cancelled, or a second runner got here first.
            _commit(act, job, batch)
            if job.is_finished:
                _clear_away(act, job)
            elif not due_work.take_turns(act, due):
                return


def _uploaded(job: DesignImport) -> Iterator[list[_Arrival]]:
    entries = entries_in(uploads_of(job), start=job.read)
    if job.takes_other_units:
        entries = map(DesignFile.or_stand_in, entries)
    while True:
        figures = item_figures(job.campaign)
        yield [
            _Arrival(each.file, library.design_row(job.campaign, each.design, figures))
            if each.design
            else _Arrival(each.file, None, each.error)
            for each in itertools.islice(entries, BATCH)
        ]


def _copied(job: DesignImport) -> Iterator[list[_Arrival]]:
    while True:
        ids = job.designs_to_copy[job.read : job.read + COPY_BATCH]
        rows = copies.rows_for(job.campaign, ids, item_figures(job.campaign))
        yield [_Arrival(row.name, row) if row else _REMOVED for row in rows]


def _clear_away(act: Act, job: DesignImport) -> None:
    due_work.unschedule(act, DesignImport.DUE_KIND, job.pk)
    transaction.on_commit(lambda: discard(uploads_of(job)))
    _schedule_oldest(act, requested_by=None)


def _schedule_oldest(act: Act, *, requested_by: User | None) -> None:
    """A campaign's imports run one after another, so that many uploads win it no more turns than one."""
    if DueWork.objects.filter(campaign=act.campaign, kind=DesignImport.DUE_KIND).exists():
        return
    if job := DesignImport.objects.filter(campaign=act.campaign, is_finished=False).order_by("pk").first():
        due_work.schedule(act, DesignImport.DUE_KIND, job.pk, at=act.now, requested_by=requested_by)


def _commit(act: Act, job: DesignImport, batch: Sequence[_Arrival]) -> None:
    figures = item_figures(act.campaign)
    rows = [each.row for each in batch if each.row]
    alike = Construction.objects.filter(fingerprint__in={row.fingerprint for row in rows} - {""})
    names = [row.simple_name for row in rows if not row.fingerprint]
    held = list(designs(act.campaign).filter(Q(construction__in=alike) | Q(simple_name__in=names)).order_by())
    known = {name for design in held for name in _known_as(design)}
    without_lore = {each.fingerprint: each for each in held if each.fingerprint and "lore" not in each.spec}
    stored = Construction.objects.lock({row.construction_id for row in rows} - {None})
    new, completed = [], []
    for arrival in batch:
        row = arrival.row
        if row is None:
            job.skipped.append({"file": arrival.name, "reason": arrival.error})
        elif row.construction_id and row.construction_id not in stored:
            job.skipped.append({"file": arrival.name, "reason": _REMOVED.error})
        elif _known_as(row)[0] not in known:
            if figures and "spec" in row.get_deferred_fields():
                row.spec = row.construction.spec  # An item was priced after this copy was read.
            library.appraise(row, figures)
            known.update(_known_as(row))
            new.append(row)
        elif not job.is_a_copy and "lore" in row.spec and row.fingerprint in without_lore:
            design = without_lore.pop(row.fingerprint)
            design.spec, design.role = row.spec, row.role
            completed.append(design)
            job.skipped.append(
                {"file": arrival.name, "reason": f"{_KNOWN} Its role and quirks were updated from this file."}
            )
        else:
            job.skipped.append({"file": arrival.name, "reason": _KNOWN})
    Design.objects.bulk_create(new)
    Design.objects.store_constructions(completed)
    Design.objects.bulk_update(completed, ["role"])
    job.read += len(batch)
    job.added += len(new)
    job.unpriced += sum(row.cost is None for row in new)
    job.is_finished = job.read >= job.total or not batch
    job.save()
    if job.is_finished:
        act.log(
            f"{counted(job.added, 'design')} joined the library from {job}, with {len(job.skipped):,} "
            "skipped."
        )


def _known_as(design: Design) -> list[Hashable]:
    """The closest first. A plain design has no fingerprint, and is known by its name within its faction."""
    names = [(design.simple_name, design.faction_id), (design.simple_name, None)]
    return [design.fingerprint, *names] if design.fingerprint else [*names]
