from enum import StrEnum
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import capfirst
from pydantic_core import core_schema


def choices_of(enum: type[StrEnum]) -> list[tuple[str, str]]:
    """The rules own their enumerations and know no Django; this offers one to a field."""
    return [(member.value, str(capfirst(member.value))) for member in enum]


def between(low: int, high: int) -> list[Any]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class InCampaign(models.Model):
    """Every row knows its campaign, so one check keeps campaigns apart."""

    IS_EXPORTED: ClassVar[bool] = True  # A table that holds secrets must stay out of the campaign file.

    campaign = models.ForeignKey("campaign.Campaign", models.CASCADE, related_name="+")

    class Meta:
        abstract = True

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> core_schema.CoreSchema:
        """As a command's argument, a row is read again by the act, which is the validation's context."""
        return core_schema.with_info_after_validator_function(
            lambda row, info: info.context.load_argument(row), core_schema.is_instance_schema(cls)
        )

    @property
    def is_secret(self) -> bool:
        """Whether, to a player, there is no such row. All that a hidden army has is secret."""
        army = getattr(self, "army", None)
        return army is not None and army.is_hidden


Row = TypeVar("Row", bound=models.Model)


class NotRetired(models.Manager[Row]):
    def get_queryset(self) -> models.QuerySet[Row]:
        return super().get_queryset().filter(retired_week=None)


class Retirable(InCampaign):
    """Once retired, it is missing from `objects`, and so from every list, choice and service.

    The records that point to it still reach it, because Django follows a foreign key without that filter.
    """

    retired_week = models.PositiveIntegerField(null=True)

    objects: ClassVar[models.Manager[Self]] = NotRetired()
    all_objects: ClassVar[models.Manager[Self]] = models.Manager()

    class Meta:
        abstract = True

    @property
    def is_retired(self) -> bool:
        return self.retired_week is not None


class AppendOnly(InCampaign):
    """History. A correction is a new row; rows go only when their campaign does."""

    week = models.PositiveIntegerField()
    at = models.DateTimeField()

    class Meta:
        abstract = True

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {self._meta.verbose_name} cannot be changed.")
        super().save(**options)

    def delete(self, *args: Any, **options: Any) -> NoReturn:
        raise TypeError(f"A {self._meta.verbose_name} cannot be deleted.")


class RepairModifier(models.Model):
    """R2: the GM's free modifier, which can lie on a place or on an army."""

    repair_modifier = models.SmallIntegerField(
        "GM’s repair modifier",
        default=0,
        validators=between(-12, 12),
        help_text="This is added to the target of repair rolls. A positive number makes them harder.",
    )
    repair_modifier_reason = models.CharField("reason for the modifier", max_length=100, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if self.repair_modifier and not self.repair_modifier_reason:
            raise ValidationError(
                {"repair_modifier_reason": "Give a reason for the modifier. Players see it beside each roll."}
            )
