import calendar
from datetime import time
from typing import ClassVar
from zoneinfo import ZoneInfo

from django.core.validators import MinValueValidator
from django.db import models
from django.urls import reverse

from campaign.designs.sale_limits import USUAL_VEHICLE_PART_RATE, SaleLimits
from campaign.models.base import between
from campaign.models.career_rules import CareerRules
from campaign.models.clocks import TurnClock
from campaign.models.market_rules import MarketRules
from campaign.rules.economy.running_costs import MOST_UPKEEP_PER_TON
from campaign.rules.inputs import NAME_LENGTH, PROSE_LENGTH
from campaign.rules.presets import PRESETS
from campaign.rules.weeks import Schedule


class HouseRules(CareerRules, MarketRules, TurnClock):
    """Every value the rules let the GM change."""

    currency = models.CharField(max_length=20, help_text="In the plural, such as “C-bills”.")
    starting_funds = models.PositiveBigIntegerField(help_text="What each new army starts with.")
    armies_per_player = models.PositiveSmallIntegerField(default=1, validators=between(1, 50))
    typed_dice = models.BooleanField(
        "players may type in real dice",
        default=False,
        help_text="For their own rolls. These are labelled in the dice log and cannot be checked.",
    )
    gm_confirms_reports = models.BooleanField(
        "a GM confirms players’ battle reports",
        default=False,
        help_text="Until then the damage does not count, and the units stay in the battle.",
    )

    bid_step = models.PositiveBigIntegerField(
        validators=[MinValueValidator(1)], help_text="The lowest first bid, and the least raise."
    )
    reserve_percent = models.PositiveSmallIntegerField(
        "the Fixers’ reserve, %",
        default=0,
        validators=between(0, 100),
        help_text="The first bid on a lot must reach this share of its normal cost. "
        "Set it if the players are allies, who would not bid against each other.",
    )
    lots_one_at_a_time = models.BooleanField(
        "reveal lots one at a time", default=False, help_text="Otherwise all are shown before bidding starts."
    )
    has_guarantee = models.BooleanField(
        "the Fixers give a guarantee",
        default=True,
        help_text="A lot that has not been used can be returned for its price within 30 days.",
    )
    wrecks_return = models.BooleanField(
        "wrecks come back as lots",
        default=False,
        help_text="Units left to the Fixers after a battle are the first lots of later auctions.",
    )

    repair_target = models.PositiveSmallIntegerField(
        "base repair target", default=7, validators=between(2, 12), help_text="On 2d6, before modifiers."
    )
    repair_by_tech_rating = models.BooleanField(
        "use the tech rating table", default=False, help_text="From −4 for rating A to +3 for F."
    )
    repair_by_quality = models.BooleanField(
        "use the quality table", default=False, help_text="From +3 for a unit of quality A to −2 for F."
    )
    repair_by_component = models.BooleanField(
        "use the per-component table", default=False, help_text="By the kind of component and its hits."
    )
    vehicle_part_rate = models.PositiveIntegerField(
        "price of a vehicle’s systems, per ton of vehicle",
        default=USUAL_VEHICLE_PART_RATE,
        validators=between(0, 1_000_000),
        help_text="For a new motive system, stabiliser, turret drive or set of sensors. "
        "No source prices these, so the default is ours.",
    )

    refit_fee_percent = models.PositiveSmallIntegerField(
        "factory refit fee, %", default=20, validators=between(0, 1000), help_text="Of the final unit’s cost."
    )
    first_unit_percent = models.PositiveSmallIntegerField(
        "surcharge on the first fabricated unit, %", default=25, validators=between(0, 1000)
    )
    other_units_percent = models.PositiveSmallIntegerField(
        "surcharge on each other unit, %", default=15, validators=between(0, 1000)
    )
    fabrication_weeks = models.PositiveSmallIntegerField(
        "weeks to fabricate", default=1, validators=between(1, 52)
    )
    bays = models.PositiveSmallIntegerField(
        "factory bays",
        null=True,
        blank=True,
        validators=between(1, 1000),
        help_text="How many orders the factory works on at once. Leave empty for no limit.",
    )
    bar_classes_e_and_f = models.BooleanField(
        "bar refits of class E and F",
        default=False,
        help_text="They install CASE, or change the type of myomer, structure, engine, gyro or cockpit.",
    )
    failed_refit_ends_deployment = models.BooleanField(
        "a failed field refit ends the deployment",
        default=False,
        help_text="The unit is out of action until it reaches Outreach, not just for the week.",
    )

    freight_per_ton = models.PositiveBigIntegerField(help_text="For each trip, whatever its length.")
    training_price = models.PositiveBigIntegerField(
        "price of a training step", help_text="A pilot’s nth step costs n times this."
    )
    upkeep_per_ton = models.PositiveBigIntegerField(
        "weekly upkeep per ton",
        default=0,
        validators=between(0, MOST_UPKEEP_PER_TON),
        help_text="At each advance, for all of an army’s units.",
    )
    salary = models.PositiveBigIntegerField(
        "a pilot’s weekly salary",
        default=0,
        help_text="At each advance, for each living pilot. You can then give any pilot another figure.",
    )
    sells_equipment = models.BooleanField("sell the BattleTech equipment list")
    clan_goods = models.BooleanField("sell Clan goods", default=False)
    latest_year = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=between(1, 9999),
        help_text="Designs from a later year are not sold. Leave empty for no limit.",
    )
    # New campaigns start with it on. The default is for those from a release that limited only designs.
    year_limits_parts = models.BooleanField(
        "the latest year applies to parts too",
        default=False,
        help_text="An army can still buy spares for the units that it has.",
    )

    class Meta:
        abstract = True

    @property
    def has_running_costs(self) -> bool:
        return bool(self.upkeep_per_ton or self.salary)

    @property
    def sale_limits(self) -> SaleLimits:
        latest_year = self.latest_year if self.year_limits_parts else None
        return SaleLimits(self.clan_goods, latest_year, vehicle_part_rate=self.vehicle_part_rate)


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
        help_text="Every home page opens with this. Say what the campaign is about, and when you play.",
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
