"""What the write boundary keeps: the log, the dice and the forms it has already seen."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models.base import AppendOnly, InCampaign, choices_of
from campaign.rules.topics import Topic


class Event(AppendOnly):
    number = models.PositiveIntegerField()
    text = models.TextField()
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    acting_for = models.ForeignKey("campaign.Army", models.RESTRICT, null=True, related_name="+")
    army = models.ForeignKey("campaign.Army", models.RESTRICT, null=True, related_name="+")
    unit = models.ForeignKey("campaign.Unit", models.RESTRICT, null=True, related_name="+")
    topic = models.CharField(max_length=20, choices=choices_of(Topic), blank=True)
    subject = models.TextField(blank=True)  # The battle, auction or army that it is news of, by name.

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(name="one_event_of_a_number", fields=["campaign", "number"])]

    def __str__(self) -> str:
        return self.text


class Mention(InCampaign):
    """An event that is about several units, pilots or armies belongs in the history of each."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="+")
    unit = models.ForeignKey("campaign.Unit", models.CASCADE, null=True, related_name="+")
    army = models.ForeignKey("campaign.Army", models.CASCADE, null=True, related_name="+")
    pilot = models.ForeignKey("campaign.Pilot", models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.unit or self.army or self.pilot}: {self.event}"


class Seed(InCampaign):
    secret = models.CharField(max_length=64)
    commitment = models.CharField(max_length=64)
    first_roll = models.PositiveIntegerField()
    revealed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                name="one_secret_seed", fields=["campaign"], condition=models.Q(revealed_at=None)
            )
        ]

    def __str__(self) -> str:
        return self.commitment


class Roll(AppendOnly):
    number = models.PositiveIntegerField()
    seed = models.ForeignKey(Seed, models.RESTRICT, related_name="rolls")
    purpose = models.TextField()
    army = models.ForeignKey("campaign.Army", models.RESTRICT, null=True, related_name="+")
    faces = models.JSONField()
    sides = models.PositiveSmallIntegerField(default=6)
    target = models.SmallIntegerField(null=True)
    modifiers = models.JSONField(default=list)
    is_typed = models.BooleanField(default=False)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(name="one_roll_of_a_number", fields=["campaign", "number"])]

    def __str__(self) -> str:
        return f"Roll {self.number}"

    @property
    def total(self) -> int:
        return int(sum(self.faces))

    @property
    def succeeded(self) -> bool:
        return self.target is not None and self.total >= self.target


class Receipt(InCampaign):
    """A form or an API request that has had its effect, and where that led or what it was answered."""

    IS_EXPORTED = False

    key = models.CharField(max_length=64)
    destination = models.TextField()
    kept_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_effect_per_form", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.key
