from django.db import models
from django.urls import reverse

from campaign.models.armies import Army, LedgerEntry
from campaign.models.base import InCampaign
from campaign.models.library import Design
from campaign.models.sites import Site
from campaign.models.units import Unit


class MarketOffer(InCampaign):
    """So many of one design or one part, which the GM has put up at Outreach for a time."""

    design = models.ForeignKey(Design, models.CASCADE, null=True, related_name="+")
    part_key = models.TextField(blank=True)
    part_name = models.TextField(blank=True)
    price = models.PositiveBigIntegerField()
    left = models.PositiveIntegerField()
    last_week = models.PositiveIntegerField()
    note = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["last_week", "pk"]
        verbose_name = "offer"
        constraints = [
            models.CheckConstraint(
                name="offer_is_of_a_design_or_a_part",
                condition=models.Q(design__isnull=False, part_key="")
                | (models.Q(design=None) & ~models.Q(part_key="")),
            )
        ]

    def __str__(self) -> str:
        return self.design.name if self.design else self.part_name


class Trade(InCampaign):
    """Its terms never change: a counter-offer is a new trade. Nothing moves until it is done."""

    class Status(models.TextChoices):
        OFFERED = "offered"
        AGREED = "agreed", "Waiting for the GM"
        DONE = "done"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        REPLACED = "replaced"
        VETOED = "vetoed"
        LAPSED = "lapsed"

    OPEN = (Status.OFFERED, Status.AGREED)

    proposer = models.ForeignKey(Army, models.CASCADE, related_name="+")
    partner = models.ForeignKey(Army, models.CASCADE, related_name="+")
    site = models.ForeignKey(Site, models.RESTRICT, related_name="+")
    payment = models.BigIntegerField()  # From the proposer, or if negative, to it.
    payers_entry = models.ForeignKey(LedgerEntry, models.RESTRICT, null=True, related_name="+")
    note = models.CharField(max_length=200, blank=True)
    summary = models.TextField()
    status = models.CharField(max_length=20, choices=Status, default=Status.OFFERED)
    outcome = models.TextField(blank=True)
    week = models.PositiveIntegerField()

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.CheckConstraint(
                name="trade_is_between_two", condition=~models.Q(proposer=models.F("partner"))
            )
        ]

    def __str__(self) -> str:
        return f"trade between {self.proposer} and {self.partner}"

    def get_absolute_url(self) -> str:
        return reverse("campaign:trade", args=[self.campaign_id, self.pk])

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    def paid_by(self, army: Army) -> int:
        return max(self.payment if army == self.proposer else -self.payment, 0)


class TradeItem(InCampaign):
    """A unit, or so many of a part, that one army of a trade would hand over."""

    trade = models.ForeignKey(Trade, models.CASCADE, related_name="items")
    giver = models.ForeignKey(Army, models.CASCADE, related_name="+")
    name = models.TextField()
    unit = models.ForeignKey(Unit, models.CASCADE, null=True, related_name="+")
    unit_seal = models.CharField(max_length=64, blank=True)  # Of its state when the trade was offered.
    part_key = models.TextField(blank=True)
    count = models.PositiveIntegerField(default=1)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name if self.unit_id else f"{self.count} × {self.name}"
