"""What a player wants built, and the orders that have been filed for it."""

from dataclasses import asdict
from fractions import Fraction
from typing import Any

from django.db import models
from django.urls import reverse

from campaign.designs.identity import construction_digest
from campaign.designs.kinds import kinds
from campaign.designs.sheet import Category, Part
from campaign.designs.unit_kind import Blueprint, UnitKind
from campaign.models import Army, Design, LedgerEntry, Roll, Site, Unit
from campaign.models.base import InCampaign, choices_of
from campaign.models.library import kind_choices
from workshop.rules.refits import RefitClass
from workshop.rules.supply import PartsDrawn


class Draft(InCampaign):
    """A design in the making: for a refit of `unit`, or with no unit, to fabricate. It changes nothing."""

    army = models.ForeignKey(Army, models.CASCADE, related_name="drafts")
    unit = models.ForeignKey(Unit, models.CASCADE, null=True, related_name="drafts")
    # Gives its faction and price.
    base = models.ForeignKey(Design, models.RESTRICT, null=True, related_name="+")
    # The construction that the unit had when the draft began. Where it is blank, that was `base`.
    unit_construction = models.CharField(max_length=64, blank=True, default="")
    kind = models.CharField(max_length=20, choices=kind_choices)
    spec = models.JSONField()
    earlier_specs = models.JSONField(default=list)  # The latest last.
    name = models.TextField()
    revision = models.PositiveIntegerField(default=1)  # Slots shift with each edit, so an edit names it.
    ruled_class = models.CharField(max_length=1, choices=choices_of(RefitClass), blank=True)
    ruling_reason = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("workshop:draft", args=[self.campaign_id, self.pk])

    @property
    def unit_kind(self) -> UnitKind[Any]:
        return kinds()[self.kind]

    @property
    def blueprint(self) -> Blueprint:
        blueprint: Blueprint = self.unit_kind.design_class.from_data(self.spec)
        return blueprint

    @property
    def unit_has_changed(self) -> bool:
        """A draft holds a whole design, so ordering it would undo whatever was done to the unit since."""
        if self.unit is None or self.base is None:
            return False
        began_as = self.unit_construction or construction_digest(self.base.blueprint)
        return began_as != construction_digest(self.unit.design.blueprint)


class Order(InCampaign):
    """A refit or a fabrication, with the price, parts and length of job that it was filed at."""

    class Kind(models.TextChoices):
        OUTREACH_REFIT = "outreach refit", "Refit at Outreach"
        FIELD_REFIT = "field refit", "Field refit"
        FACTORY_REFIT = "factory refit", "Factory refit"
        FABRICATION = "fabrication", "Fabrication"

    class Status(models.TextChoices):
        WAITING = "waiting"
        ON_THE_BENCH = "on the bench", "On the bench"
        DELIVERED = "delivered"
        CANCELLED = "cancelled"

    OPEN = (Status.WAITING, Status.ON_THE_BENCH)
    IN_A_BAY = (Kind.FACTORY_REFIT, Kind.FABRICATION)

    army = models.ForeignKey(Army, models.CASCADE, related_name="orders")
    kind = models.CharField(max_length=20, choices=Kind)
    status = models.CharField(max_length=20, choices=Status, default=Status.WAITING)
    site = models.ForeignKey(Site, models.RESTRICT, related_name="+")
    unit = models.ForeignKey(Unit, models.RESTRICT, null=True, related_name="orders")
    design = models.ForeignKey(Design, models.RESTRICT, related_name="orders")
    subject = models.TextField()  # The unit's name or the design's, as it was when the order was filed.
    count = models.PositiveSmallIntegerField(default=1)
    refit_class = models.CharField(max_length=1, choices=choices_of(RefitClass), blank=True)
    is_proven = models.BooleanField(default=False)
    changes = models.JSONField(default=list)
    lines = models.JSONField()
    total = models.PositiveBigIntegerField()
    payment = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")
    parts = models.JSONField(default=list)  # Held for the job until it is done or cancelled.
    roll = models.OneToOneField(Roll, models.RESTRICT, null=True, related_name="+")
    outcome = models.TextField(blank=True)

    place = models.PositiveIntegerField()  # In the queue, lowest first.
    weeks = models.PositiveSmallIntegerField()
    filed_week = models.PositiveIntegerField()
    started_week = models.PositiveIntegerField(null=True)
    # While it waits, a forecast. Empty for a failed field refit that has to reach Outreach.
    due_week = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["place"]
        constraints = [
            models.UniqueConstraint(
                name="one_open_order_per_unit",
                fields=["unit"],
                condition=models.Q(status__in=["waiting", "on the bench"]),
            ),
            models.CheckConstraint(
                name="only_fabrication_has_no_unit",
                condition=models.Q(kind="fabrication", unit=None)
                | (~models.Q(kind="fabrication") & models.Q(unit__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        if self.unit_id and not self.refit_class:
            return f"reload of {self.subject}"
        if self.unit_id:
            return f"class {self.refit_class} refit of {self.subject}"
        return f"fabrication of {self.count} × {self.subject}"

    def get_absolute_url(self) -> str:
        return reverse("workshop:order", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def takes_a_bay(self) -> bool:
        return self.kind in self.IN_A_BAY

    @property
    def draws(self) -> list[PartsDrawn]:
        return [PartsDrawn(**data | {"part": _part_from(data["part"])}) for data in self.parts]

    @staticmethod
    def draw_data(draw: PartsDrawn) -> dict[str, Any]:
        return asdict(draw) | {"part": asdict(draw.part) | {"tons": str(draw.part.tons)}}


def _part_from(data: dict[str, Any]) -> Part:
    return Part(**data | {"category": Category(data["category"]), "tons": Fraction(data["tons"])})
