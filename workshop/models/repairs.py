from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.models import Army, LedgerEntry, Roll, Unit
from campaign.models.base import AppendOnly, InCampaign


class RepairOrder(AppendOnly):
    army = models.ForeignKey(Army, models.CASCADE, related_name="repair_orders")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    summary = models.TextField()
    lines = models.JSONField()  # The quote, as it was agreed.
    total = models.PositiveBigIntegerField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.summary

    def get_absolute_url(self) -> str:
        return reverse("workshop:repair_order", args=[self.campaign_id, self.pk])

    @property
    def payment(self) -> LedgerEntry | None:
        """One act wrote both rows, so they have the same time."""
        return self.army.ledger.filter(kind=LedgerEntry.Kind.REPAIRS, at=self.at, amount=-self.total).first()


class RepairStep(InCampaign):
    """One thing that an order did to a unit, or rolled for."""

    order = models.ForeignKey(RepairOrder, models.CASCADE, related_name="steps")
    unit = models.ForeignKey(Unit, models.RESTRICT, related_name="+")
    rule = models.CharField(max_length=4)
    text = models.TextField()
    note = models.TextField(blank=True)
    roll = models.OneToOneField(Roll, models.RESTRICT, null=True, related_name="+")
    remedy = models.CharField(max_length=30, blank=True)  # After a failed roll: the task that replaces it.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
