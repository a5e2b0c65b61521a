"""Editing a row's plain fields, with words for the log."""

from collections.abc import Mapping
from datetime import time, timedelta
from typing import Any, cast

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.text import capfirst

from campaign.models import Army, Faction, Site
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.words import duration


def apply(row: models.Model, values: Mapping[str, Any]) -> str:
    """Save the values that differ, and say which: “bid step from 1 to 5; …”. Empty if none did."""
    changed = {name: value for name, value in values.items() if getattr(row, name) != value}
    phrases = []
    for name, value in changed.items():
        field = cast("models.Field[Any, Any]", row._meta.get_field(name))
        phrases.append(_change(str(field.verbose_name), getattr(row, name), value))
        setattr(row, name, value)
    if changed:
        require_consistent(row)
    row.save(update_fields=list(changed))
    return "; ".join(phrases)


def require_consistent(row: models.Model) -> None:
    """The model's own checks of one field against another."""
    try:
        row.clean()
    except ValidationError as error:
        field = next(iter(getattr(error, "error_dict", [""])))
        raise Refusal(error.messages[0], RefusalCode.INVALID_INPUT, field) from error


def require_unused_name(row: Army | Faction | Site, name: str) -> None:
    """What is retired keeps its name, so that old records never seem to be about its namesake."""
    others = type(row).all_objects.filter(campaign_id=row.campaign_id).exclude(pk=row.pk)
    for taken, retired_week in others.values_list("name", "retired_week"):
        if taken.casefold() != name.casefold():
            continue
        if retired_week is not None:
            kind = row._meta.verbose_name
            raise Refusal(
                f"The name {taken} belongs to a retired {kind}. "
                "Choose another, or ask a GM to bring that one back.",
                field="name",
            )
        raise Refusal(f"The name {name} is taken. Choose another.", field="name")


def _change(label: str, old: object, new: object) -> str:
    if isinstance(new, bool):
        return f"“{capfirst(label)}” was turned {'on' if new else 'off'}"
    return f"{label} from {_words(old)} to {_words(new)}"


def _words(value: object) -> str:
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= 10_000 else str(value)
    if isinstance(value, timedelta):
        return duration(value)
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return "none" if value in (None, "") else str(value)
