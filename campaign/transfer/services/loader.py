"""Writing a file's rows into a new campaign, a few at a time, where nobody can see them."""

import itertools
import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import Field, Model
from django.utils import timezone

from campaign.core import due_work
from campaign.core.boundary import Act, bookkeeping
from campaign.core.pace import Pace
from campaign.gm.services import deletion
from campaign.models import Campaign, DueWork, Membership, User
from campaign.people.services import guests
from campaign.rules.refusal import Refusal
from campaign.transfer.file_format import PERSON, Record, Tampered
from campaign.transfer.selectors import campaign_tables as filed

BATCH = 200
BATCH_BYTES = 250_000


class Loader:
    """Gives each row a new id. A link can only name a row earlier in the file, so none leads out of it.

    The work of clearing the campaign away is due from the start, and the loader holds its lease. So whatever
    stops the loader, the tick finds what it left.
    """

    def __init__(self, first: Record | None, founder: User) -> None:
        if first is None or first.table != Campaign._meta.label_lower:
            raise Tampered("it does not start with a campaign")
        self._founder = founder
        self._new_ids: defaultdict[object, dict[int, int]] = defaultdict(dict)
        self._pace = Pace()
        values = self._values(first, filed.columns(Campaign))
        self._is_archived = values.pop("is_archived", False)  # No due work is done in an archived campaign.
        now = timezone.now()
        with transaction.atomic():
            self.campaign = Campaign.objects.create(
                stage=Campaign.Stage.LOADING, creation_key=secrets.token_hex(), **values
            )
            self._clearing = DueWork.objects.create(
                campaign=self.campaign,
                kind=deletion.DUE_KIND,
                subject=0,
                due_at=now,
                leased_until=now + due_work.LEASE,
            )
            # A membership is the way into a campaign, so this guest keeps the founder's until the end.
            self._seat_keeper = guests.create(goes_with=self.campaign)

    def write(self, records: Iterable[Record]) -> None:
        tables = {model._meta.label_lower: model for model in filed.filed_tables()}
        for table, group in itertools.groupby(records, key=lambda record: record.table):
            if table == PERSON:
                self._add_people(group)
            else:
                self._add_rows(tables[table], group)

    @property
    def founder_is_gm(self) -> bool:
        return self._seat_keeper.memberships.filter(is_gm=True).exists()

    @contextmanager
    def going_live(self, key: str) -> Iterator[None]:
        """The last transaction, in which the campaign appears."""
        with self._step():
            self._seat_keeper.memberships.update(user=self._founder)
            self._seat_keeper.delete()
            User.objects.filter(goes_with=self.campaign).update(goes_with=None)
            DueWork.objects.filter(pk=self._clearing.pk).delete()
            Campaign.all_objects.filter(pk=self.campaign.pk).update(
                stage=Campaign.Stage.LIVE, creation_key=key, is_archived=self._is_archived
            )
            yield

    def give_up(self) -> None:
        """The next tick clears it away."""
        due_work.release([self._clearing.pk])

    @contextmanager
    def _step(self) -> Iterator[Act]:
        with self._pace.step(), bookkeeping(self.campaign.pk) as act:
            if act.campaign.stage != Campaign.Stage.LOADING:
                raise Refusal("The server was busy for too long, so nothing was loaded. Try again.")
            due_work.renew_lease(act, self._clearing)
            yield act

    def _add_people(self, records: Iterable[Record]) -> None:
        for batch in _batches(records):
            with self._step():
                self._new_ids[User] |= {record.id: self._person(record).pk for record in batch}

    def _person(self, record: Record) -> User:
        if record.values["downloaded_it"]:
            return self._founder
        return guests.create(name=record.values["name"], goes_with=self.campaign)

    def _add_rows(self, model: type[Model], records: Iterable[Record]) -> None:
        fields = filed.columns(model)
        for batch in _batches(records, own_links=filed.links(model, to=model)):
            rows = [model(campaign_id=self.campaign.pk, **self._values(record, fields)) for record in batch]
            for row in rows:
                if isinstance(row, Membership) and row.user_id == self._founder.pk:
                    row.user = self._seat_keeper
            with self._step():
                model._default_manager.bulk_create(rows)
            self._new_ids[model] |= {record.id: row.pk for record, row in zip(batch, rows, strict=True)}

    def _values(self, record: Record, fields: "dict[str, Field[Any, Any]]") -> dict[str, Any]:
        """A column that an older file lacks takes its default."""
        values = {}
        for name, value in record.values.items():
            field = fields[name]
            if value is not None:
                value = (
                    self._new_ids[field.related_model][value] if field.is_relation else field.to_python(value)
                )
            values[field.attname] = value
        return values


def _batches(records: Iterable[Record], *, own_links: Sequence[str] = ()) -> Iterator[list[Record]]:
    """A row that points into its own table comes in a later batch than the row that it points to."""
    batch: dict[int, Record] = {}
    size = 0
    for record in records:
        needs_an_id = any(record.values.get(name) in batch for name in own_links)
        if len(batch) == BATCH or size > BATCH_BYTES or needs_an_id:
            yield list(batch.values())
            batch, size = {}, 0
        batch[record.id] = record
        size += record.size
    yield list(batch.values())
