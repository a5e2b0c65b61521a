"""Fields that accept things the way people type them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, cast

from django import forms
from django.core.validators import MinValueValidator
from django.db import models
from django.db.models import BLANK_CHOICE_DASH
from django.forms.models import ModelChoiceIterator
from django.utils import timezone

from campaign.rules.dice import parse_faces
from campaign.rules.inputs import PROSE_LENGTH, REAL_YEARS
from campaign.rules.money import parse_amount
from campaign.rules.refusal import Refusal
from campaign.web.markdown import MARKDOWN_HELP


@contextmanager
def refusal_as_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal), code="invalid") from refusal


class AmountField(forms.Field):
    """Money: `1,250,000`, `1 250 000`, `1.25m` or `40k`."""

    def __init__(self, *, min_value: int = 0, **options: Any) -> None:
        options.setdefault("widget", forms.TextInput({"class": "amount", "autocomplete": "off"}))
        super().__init__(**options)
        self.validators.append(MinValueValidator(min_value, f"The amount must be {min_value:,} or more."))

    def to_python(self, value: Any) -> int | None:
        if value is None or not str(value).strip():
            return None
        with refusal_as_error():
            return parse_amount(str(value))

    def prepare_value(self, value: Any) -> Any:
        return f"{value:,}" if isinstance(value, int) else value


class CountField(forms.IntegerField):
    """How many of one thing in a list. Empty means none."""

    def __init__(self, *, label: str, max_value: int) -> None:
        widget = forms.NumberInput({"class": "short", "aria-label": label, "placeholder": "0"})
        super().__init__(label=label, min_value=0, max_value=max_value, required=False, widget=widget)


class LinesField(forms.CharField):
    """Optional text of several lines."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 5}), **options)

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ProseField(LinesField):
    """Optional text in Markdown."""

    def __init__(self, *, label: str) -> None:
        super().__init__(label=label, max_length=PROSE_LENGTH, help_text=MARKDOWN_HELP)


class OneOffsField(forms.BooleanField):
    """For a form that draws designs from the library."""

    def __init__(self) -> None:
        super().__init__(
            label="Leave out one-off ’Mechs",
            required=False,
            help_text=(
                "These are unique variants named after a pilot or a nickname, such as the Atlas AS7-D (Ian)."
            ),
        )


class RealTimeField(forms.DateTimeField):
    """An optional date and time, typed in the given zone."""

    def __init__(self, *, label: str, zone: str) -> None:
        self.zone = zone
        super().__init__(
            label=label,
            required=False,
            widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
            help_text=(
                f"Use the campaign’s time zone, {zone.replace('_', ' ')}. "
                "Players see the time in their own zone."
            ),
        )

    def prepare_value(self, value: Any) -> Any:
        with timezone.override(self.zone):
            return super().prepare_value(value)

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            moment: datetime | None = super().to_python(value)
        if moment and moment.year not in REAL_YEARS:
            raise forms.ValidationError("Enter the real-world date on which you will play.", code="invalid")
        return moment


class DiceField(forms.Field):
    """Real dice that a player rolled. Left empty, the server rolls."""

    def __init__(self, *, count: int = 2, **options: Any) -> None:
        self.count = count
        attrs = {"class": "short", "inputmode": "numeric", "autocomplete": "off"}
        super().__init__(required=False, widget=forms.TextInput(attrs), **options)

    def to_python(self, value: Any) -> tuple[int, ...] | None:
        if value is None or not str(value).strip():
            return None
        with refusal_as_error():
            return parse_faces(str(value), count=self.count)


def field_for(model_field: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """A model form's `formfield_callback`. In this project a big integer is always money."""
    field = model_field.formfield(**options)
    if field and isinstance(model_field, models.PositiveBigIntegerField):
        return AmountField(
            label=field.label, help_text=field.help_text, required=field.required, initial=field.initial
        )
    if isinstance(field, forms.TimeField):
        field.widget = forms.TimeInput({"type": "time"}, format="%H:%M")
    if isinstance(field, forms.TypedChoiceField) and BLANK_CHOICE_DASH[0] in cast(list[Any], field.choices):
        field.choices = [
            ("", "Choose…" if field.required else "None"),
            *model_field.get_choices(include_blank=False),
        ]
    if isinstance(field, forms.ModelChoiceField):
        field.empty_label = "None"
    return field


class _RowsReadOnce(ModelChoiceIterator):
    """Django's own runs the query again each time that a widget looks at its choices."""

    def __iter__(self) -> Iterator[Any]:
        if self.field.empty_label is not None:
            yield "", self.field.empty_label
        yield from map(self.choice, self.queryset)


def set_choices(form: forms.BaseForm, name: str, rows: models.QuerySet[Any]) -> None:
    """Limit a field to this campaign's rows."""
    field = form.fields[name]
    if not isinstance(field, forms.ModelChoiceField):
        raise TypeError(f"{name} does not choose among rows.")
    field.iterator = _RowsReadOnce
    field.queryset = rows
    field.error_messages["invalid_choice"] = "That is no longer one of the choices. Choose again."
