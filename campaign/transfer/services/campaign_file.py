"""Taking a whole campaign to another server."""

import base64
import itertools
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, transaction
from django.db.models import Field, Model

from campaign.armies import insignia
from campaign.core import registry
from campaign.core.audit import check_books, check_dice
from campaign.core.boundary import Act, acting
from campaign.core.commands import GM, command
from campaign.core.registry import Moment
from campaign.designs.condition import Condition
from campaign.models import Army, Campaign, Design, Event, Insignia, Membership, Roll, Site, Unit, User
from campaign.models.armies import MAX_ARMIES
from campaign.people.services import guests, invitations
from campaign.rules.refusal import Refusal
from campaign.transfer import file_format
from campaign.transfer.file_format import Record, Tampered
from campaign.transfer.selectors import campaign_tables as filed
from campaign.transfer.upgrades import upgraded

BATCH = 500
MAX_INSIGNIA = 500  # Each is decoded while other writers wait. Retired armies keep theirs.
_IMPOSSIBLE = "it holds something that no campaign can"


@command(GM, even_if_archived=True)
def export(act: Act) -> bytes:
    """The seed is revealed first, so every roll in the file can be checked and none can be foreseen."""
    if act.actor is None:
        raise Refusal("A campaign file is made for the GM who asks for it.")
    act.dice.replace_seed()
    act.log("The campaign was downloaded as a file. Every roll so far can now be checked.")
    act.campaign.save(update_fields=["event_count"])
    # On a refusal, its cursor must be closed before the rollback.
    with closing(filed.records(act.campaign, downloader=act.actor)) as records:
        return file_format.write(records)


def load(file: IO[bytes], *, founder: User, key: str) -> Campaign:
    """`founder` takes the place of the GM who downloaded it. All of it is loaded, or none."""
    version = file_format.check(file)

    def records() -> Iterator[Record]:
        return _with_insignia_redrawn(upgraded(file_format.read(file), version=version))

    with _blaming_the_file():
        _check_rows(records())  # Before the transaction, which on SQLite stops other writers.
        with transaction.atomic():
            if loaded := Campaign.objects.filter(creation_key=key).first():
                return loaded  # The form was sent twice.
            campaign = _Loader(founder, key).load(records())
            _audit(campaign, founder)
            with acting(campaign.pk, founder, even_if_archived=True) as act:
                _set_going(act)
    return act.campaign


def _with_insignia_redrawn(records: Iterable[Record]) -> Iterator[Record]:
    """A picture from a file is trusted no more than an upload."""
    count = 0
    for record in records:
        if record.table == Insignia._meta.label_lower:
            if (count := count + 1) > MAX_INSIGNIA:
                raise Tampered(f"it has more than {MAX_INSIGNIA:,} insignia")
            try:
                picture = insignia.read_stored(base64.b64decode(record.values["png"]))
            except Refusal as fault:
                raise Tampered(f"{_IMPOSSIBLE}, in the picture of insignia {record.id}") from fault
            record = replace(record, values=record.values | {"png": base64.b64encode(picture.png).decode()})
        yield record


@contextmanager
def _blaming_the_file() -> Iterator[None]:
    """Whoever edits a file can mend its checksum too, and then any value may be of any shape."""
    try:
        yield
    except (
        ValidationError,
        IntegrityError,
        DataError,
        ValueError,
        TypeError,
        LookupError,
        AttributeError,
        ArithmeticError,
    ) as fault:
        raise Tampered(_IMPOSSIBLE) from fault


def _models() -> dict[str, type[Model]]:
    models: list[type[Model]] = [Campaign, *filed.filed_tables()]
    return {model._meta.label_lower: model for model in models}


def _check_rows(records: Iterable[Record]) -> None:
    fields = {table: filed.columns(model) for table, model in _models().items()}
    for record in records:
        if record.table == file_format.PERSON:
            User._meta.get_field("first_name").clean(record.values["name"], None)
            continue
        for name, value in record.values.items():
            field = fields[record.table][name]
            if not field.is_relation and value not in field.empty_values:
                try:
                    field.clean(value, None)
                except ValidationError as fault:
                    row = f"{field.model._meta.verbose_name} {record.id}"
                    raise Tampered(f"{_IMPOSSIBLE}, in the {field.verbose_name} of {row}") from fault
        if record.table == Design._meta.label_lower:
            Design(kind=record.values["kind"], spec=record.values["spec"]).blueprint  # noqa: B018
        elif record.table == Unit._meta.label_lower:
            Condition.from_data(record.values["damage"])


class _Loader:
    """Gives each row a new id. A link can only name a row earlier in the file, so none leads out of it."""

    def __init__(self, founder: User, key: str) -> None:
        self._founder, self._key = founder, key
        self._new_ids: defaultdict[object, dict[int, int]] = defaultdict(dict)
        self._pending: dict[int, Model] = {}

    def load(self, records: Iterator[Record]) -> Campaign:
        first = next(records, None)
        if first is None or first.table != Campaign._meta.label_lower:
            raise Tampered("it does not start with a campaign")
        campaign = Campaign.objects.create(
            creation_key=self._key, **self._values(first, filed.columns(Campaign))
        )
        tables = {model._meta.label_lower: model for model in filed.filed_tables()}
        for table, group in itertools.groupby(records, key=lambda record: record.table):
            if table == file_format.PERSON:
                self._new_ids[User] |= {record.id: self._person(record).pk for record in group}
            else:
                self._insert(campaign, tables[table], group)
        return campaign

    def _person(self, record: Record) -> User:
        return self._founder if record.values["downloaded_it"] else guests.create(name=record.values["name"])

    def _insert(self, campaign: Campaign, model: type[Model], records: Iterable[Record]) -> None:
        fields, own_links = filed.columns(model), filed.links(model, to=model)
        for record in records:
            if len(self._pending) == BATCH or any(
                record.values.get(name) in self._pending for name in own_links
            ):
                self._flush(model)
            self._pending[record.id] = model(campaign_id=campaign.pk, **self._values(record, fields))
        self._flush(model)

    def _flush(self, model: type[Model]) -> None:
        model._base_manager.bulk_create(self._pending.values())
        self._new_ids[model] |= {old_id: row.pk for old_id, row in self._pending.items()}
        self._pending = {}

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


def _audit(campaign: Campaign, founder: User) -> None:
    own = {"campaign": campaign}
    if (campaign.event_count, campaign.roll_count) != (
        Event.objects.filter(**own).count(),
        Roll.objects.filter(**own).count(),
    ):
        raise Tampered("its log or its dice have gaps")
    if not (
        Membership.objects.filter(**own, user=founder, is_gm=True)
        and Site.objects.filter(**own, is_outreach=True)
    ):
        raise Tampered("it lacks its GM or its Outreach")
    if Army.objects.filter(**own).count() > MAX_ARMIES:
        raise Tampered(f"it has more than {MAX_ARMIES} armies")
    dice = check_dice(campaign)
    if dice.sealed:
        raise Tampered("some of its rolls cannot be checked")
    for problem in [*check_books(campaign).problems, *dice.problems]:
        raise Tampered(problem.removesuffix("."))


def _set_going(act: Act) -> None:
    act.dice.replace_seed()
    for member in Membership.objects.filter(campaign=act.campaign, user__is_guest=True):
        invitations.invite_back(act, member=member)
    registry.at[Moment.LOADED](act)
    act.log(f"{act.campaign} was loaded from a file, in week {act.campaign.week}.")
