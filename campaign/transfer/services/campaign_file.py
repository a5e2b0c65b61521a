"""Loading a campaign from its file, which is trusted in nothing."""

import base64
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import Model

from campaign.armies import insignia
from campaign.core import registry
from campaign.core.audit import check_books, check_dice
from campaign.core.boundary import Act, acting
from campaign.core.registry import Moment
from campaign.designs.condition import Condition
from campaign.models import Army, Campaign, Design, Event, Insignia, Membership, Roll, Site, Unit, User
from campaign.models.armies import MAX_ARMIES
from campaign.people.services import invitations
from campaign.rules.refusal import Refusal
from campaign.transfer import file_format
from campaign.transfer.file_format import Record, Tampered
from campaign.transfer.selectors import campaign_tables as filed
from campaign.transfer.services.loader import Loader
from campaign.transfer.upgrades import upgraded

MAX_INSIGNIA = 500  # Each has to be decoded. Retired armies keep theirs.
_IMPOSSIBLE = "it contains an invalid value"


def load(file: IO[bytes], *, founder: User, key: str) -> Campaign:
    """`founder` takes the place of the GM who downloaded it. Nobody sees any of it until it is all there."""
    if loaded := Campaign.objects.filter(creation_key=key).first():
        return loaded  # The form was sent twice.
    version = file_format.check(file)

    def records() -> Iterator[Record]:
        return _with_insignia_redrawn(upgraded(file_format.read(file), version=version))

    with _blaming_the_file():
        _check_rows(records())
        rows = records()
        loader = Loader(next(rows, None), founder)
        try:
            loader.write(rows)
            _audit(loader.campaign, founder_is_gm=loader.founder_is_gm)
            with loader.going_live(key), acting(loader.campaign.pk, founder, even_if_archived=True) as act:
                _set_going(act)
        except Exception:
            loader.give_up()
            if loaded := Campaign.objects.filter(creation_key=key).first():
                return loaded  # It was sent twice, and the other finished first.
            raise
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


def _audit(campaign: Campaign, *, founder_is_gm: bool) -> None:
    own = {"campaign": campaign}
    if (campaign.event_count, campaign.roll_count) != (
        Event.objects.filter(**own).count(),
        Roll.objects.filter(**own).count(),
    ):
        raise Tampered("its log or its dice have gaps")
    if not (founder_is_gm and Site.objects.filter(**own, is_outreach=True)):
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
