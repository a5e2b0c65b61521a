from fractions import Fraction

from django.db import models
from django.db.models.functions import Lower

from campaign.designs.sheet import Category, Part
from campaign.models.armies import Army, LedgerEntry
from campaign.models.base import InCampaign, RepairModifier, Retirable, between, choices_of
from campaign.rules.inputs import NAME_LENGTH
from campaign.rules.sites import Atmosphere, Facility, Gravity


class Site(Retirable, RepairModifier):
    name = models.CharField(max_length=NAME_LENGTH)
    is_outreach = models.BooleanField(default=False)
    facility = models.CharField(max_length=30, choices=choices_of(Facility), default=Facility.FIELD.value)
    gravity = models.CharField(max_length=30, choices=choices_of(Gravity), default=Gravity.NORMAL.value)
    atmosphere = models.CharField(
        max_length=30, choices=choices_of(Atmosphere), default=Atmosphere.NORMAL.value
    )
    extreme_temperature = models.BooleanField("below −30 °C or above 50 °C", default=False)
    markup = models.PositiveSmallIntegerField(
        "store markup, %",
        null=True,
        blank=True,
        validators=between(0, 1000),
        help_text="Enter 0 to sell parts at list price. Leave empty if parts are not sold here.",
    )
    travel_weeks = models.PositiveSmallIntegerField(
        "weeks of travel",
        validators=between(0, 52),
        help_text="A trip between two sites takes the longer of their two travel times.",
    )

    class Meta:
        ordering = ["-is_outreach", "name"]
        constraints = [
            models.UniqueConstraint("campaign", Lower("name"), name="one_site_of_a_name"),
            models.UniqueConstraint(
                name="one_outreach", fields=["campaign"], condition=models.Q(is_outreach=True)
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_factory(self) -> bool:
        return self.facility == Facility.FACTORY


class Trip(InCampaign):
    class Status(models.TextChoices):
        WAITING = "waiting"
        UNDER_WAY = "under way"
        ARRIVED = "arrived"
        CANCELLED = "cancelled"

    army = models.ForeignKey(Army, models.CASCADE, related_name="trips")
    origin = models.ForeignKey(Site, models.RESTRICT, related_name="+")
    destination = models.ForeignKey(Site, models.RESTRICT, related_name="+")
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    arrives_week = models.PositiveIntegerField()
    freight = models.PositiveBigIntegerField()
    payment = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")
    manifest = models.TextField()

    class Meta:
        ordering = ["arrives_week", "pk"]

    def __str__(self) -> str:
        return self.manifest


class Stock(InCampaign):
    """So many of one part in an army's stores, at a site or on the way to one."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="stock")
    site = models.ForeignKey(Site, models.RESTRICT, null=True, related_name="+")
    trip = models.ForeignKey(Trip, models.RESTRICT, null=True, related_name="cargo")
    count = models.PositiveIntegerField()
    paid = models.PositiveBigIntegerField(default=0)  # W5: for the whole pile; for a gift, its list price.

    key = models.TextField()
    name = models.TextField()
    category = models.CharField(max_length=20, choices=choices_of(Category))
    tons = models.DecimalField(max_digits=9, decimal_places=3)
    price = models.PositiveBigIntegerField(null=True)
    is_clan = models.BooleanField()

    class Meta:
        ordering = ["category", "name"]
        constraints = [
            models.UniqueConstraint(name="one_pile_of_a_part", fields=["army", "site", "key"]),
            models.CheckConstraint(name="no_empty_pile", condition=models.Q(count__gt=0)),
            models.CheckConstraint(
                name="stock_in_one_place",
                condition=models.Q(site=None, trip__isnull=False) | models.Q(site__isnull=False, trip=None),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.count} × {self.name}"

    @property
    def part(self) -> Part:
        return Part(
            self.key, self.name, Category(self.category), Fraction(self.tons), self.price, self.is_clan
        )

    def paid_for(self, count: int) -> int:
        return self.paid * count // self.count
