import calendar
from datetime import time
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from campaign.models.house_rules import HouseRules
from campaign.rules.inputs import NAME_LENGTH, PROSE_LENGTH
from campaign.rules.presets import PRESETS
from campaign.rules.weeks import Schedule


class LiveCampaigns(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(stage=Campaign.Stage.LIVE)


class Campaign(HouseRules):
    DUE_KIND = "advance"

    class Stage(models.TextChoices):
        """Loading and deleting take many transactions. Meanwhile it is missing from `objects`."""

        LOADING = "loading"
        LIVE = "live"
        DELETED = "deleted"

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.LIVE.value)
    name = models.CharField(max_length=NAME_LENGTH)
    preset = models.CharField(
        max_length=20, choices=[(key.value, data.label) for key, data in PRESETS.items()]
    )
    welcome = models.TextField(
        max_length=PROSE_LENGTH,
        blank=True,
        help_text=(
            "Players see this at the top of their home page. "
            "Say what the campaign is about, and when you play."
        ),
    )
    is_mercenary = models.BooleanField(default=False)  # Its preset's flavour, which suggests contract terms.
    is_sample = models.BooleanField(default=False)
    is_quick = models.BooleanField(default=False)  # Hidden under one game, with guests and no GM.
    is_archived = models.BooleanField(default=False)
    creation_key = models.CharField(max_length=64, unique=True)
    week = models.PositiveIntegerField(default=1)
    first_week = models.PositiveIntegerField(default=1)  # A campaign that moves in keeps its own count.

    advance_weekday = models.PositiveSmallIntegerField(
        "advance every", null=True, blank=True, choices=list(enumerate(calendar.day_name))
    )
    advance_time = models.TimeField("at", default=time(20))
    time_zone = models.CharField(max_length=64, default="UTC")

    # Here and not on an outlet, so that “Waiting on you” needs no query to know it.
    webhook_is_gone = models.BooleanField(default=False)

    # Raised under the campaign's lock, which is what keeps the log and the dice free of gaps.
    version = models.PositiveBigIntegerField(default=0)
    event_count = models.PositiveIntegerField(default=0)
    roll_count = models.PositiveIntegerField(default=0)

    objects: ClassVar[models.Manager["Campaign"]] = LiveCampaigns()
    all_objects: ClassVar[models.Manager["Campaign"]] = models.Manager()

    class Meta:
        constraints = [models.CheckConstraint(name="bid_step_positive", condition=models.Q(bid_step__gte=1))]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign:home", args=[self.pk])

    @property
    def schedule(self) -> Schedule | None:
        if self.advance_weekday is None:
            return None
        return Schedule(self.advance_weekday, self.advance_time, ZoneInfo(self.time_zone))

    @property
    def weeks(self) -> range:
        """Those that it has been played here for, with the present one."""
        return range(self.first_week, self.week + 1)

    def money(self, amount: int) -> str:
        unit = self.currency.removesuffix("s") if abs(amount) == 1 else self.currency
        return f"{amount:,} {unit}".replace("-", "−", amount < 0)
