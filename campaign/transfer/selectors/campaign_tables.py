"""What goes into a campaign file: every table of a campaign, but for those that an app holds back."""

from collections.abc import Generator, Iterator
from graphlib import TopologicalSorter
from typing import Any

from django.apps import apps
from django.db.models import Field, Model, Q
from django.utils import timezone

from campaign.models import Campaign, Construction, Seed, User
from campaign.models.base import InCampaign
from campaign.transfer.file_format import PERSON, Record

# These speak of the server, and not of the game.
LOCAL_COLUMNS = ("creation_key", "is_quick", "stage", "version", "webhook_is_gone")


def every_table() -> list[type[InCampaign]]:
    return [model for model in apps.get_models() if issubclass(model, InCampaign)]


def filed_tables() -> list[type[InCampaign]]:
    """Each after those that it points to."""
    tables = [model for model in every_table() if model.IS_EXPORTED]
    needs = {
        model: [other for other in tables if other is not model and links(model, to=other)]
        for model in tables
    }
    return list(TopologicalSorter(needs).static_order())


def columns(model: type[Model]) -> "dict[str, Field[Any, Any]]":
    """A design's shared fields are among them, and the link to where this server keeps those is not."""
    left_out = ("id", *LOCAL_COLUMNS) if model is Campaign else ("id", "campaign")
    return {
        field.name: field
        for field in model._meta.fields
        if field.name not in left_out and field.related_model is not Construction
    }


def links(model: type[Model], *, to: type[Model]) -> list[str]:
    return [name for name, field in columns(model).items() if field.related_model is to]


def records(campaign: Campaign, *, downloader: User) -> Generator[Record, None, None]:
    """Read them at one moment, or they may not agree. They give away the seed that is in use."""
    yield from _records_of(Campaign, Q(pk=campaign.pk))
    tables = filed_tables()
    named = {
        user_id
        for model in tables
        for name in links(model, to=User)
        for user_id in model._base_manager.filter(campaign=campaign)
        .order_by()
        .values_list(name, flat=True)
        .distinct()
    }
    for user in User.objects.filter(pk__in=named - {None}).order_by("pk"):
        yield Record(PERSON, user.pk, {"name": str(user), "downloaded_it": user == downloader})
    for model in tables:
        for record in _records_of(model, Q(campaign=campaign)):
            if model is Seed and not record.values["revealed_at"]:
                record.values["revealed_at"] = timezone.now()
            yield record


def _records_of(model: type[Model], which: Q) -> Iterator[Record]:
    for values in model._base_manager.filter(which).order_by("pk").values("id", *columns(model)).iterator():
        yield Record(model._meta.label_lower, values.pop("id"), values)
