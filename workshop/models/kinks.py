from django.db import models
from django.urls import reverse

from campaign.models import Fielding, Roll, Unit
from campaign.models.base import InCampaign
from workshop.rules import kinks


class Quirk(InCampaign):
    """“Working the kinks out”. Once worked out, a fabricated unit's row stays as proof of its design (C6)."""

    unit = models.ForeignKey(Unit, models.CASCADE, related_name="quirks")
    construction = models.CharField(max_length=64, blank=True)  # As fabricated; empty after a refit.
    delivered_week = models.PositiveIntegerField()
    last_try_week = models.PositiveIntegerField(null=True)
    games = models.PositiveSmallIntegerField(default=0)
    is_worked_out = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_quirk_at_a_time", fields=["unit"], condition=models.Q(is_worked_out=False)
            )
        ]

    def __str__(self) -> str:
        return f"The kinks of {self.unit}"

    @property
    def next_try_week(self) -> int:
        return kinks.next_try_week(
            delivered_week=self.delivered_week,
            last_try_week=self.last_try_week,
            fabricated=bool(self.construction),
        )


class GameKinks(InCampaign):
    """K1's roll for one game. The hits themselves are the fielding's temporary ones."""

    fielding = models.OneToOneField(Fielding, models.CASCADE, related_name="kinks")
    roll = models.OneToOneField(Roll, models.RESTRICT, related_name="+")
    piloting_rolls: "models.ManyToManyField[Roll, PilotingRoll]" = models.ManyToManyField(
        Roll, through="PilotingRoll", related_name="+"
    )
    is_counted = models.BooleanField(default=False)  # Towards K5.

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "game kinks"

    def __str__(self) -> str:
        return f"The kinks of {self.fielding} in one game"

    def get_absolute_url(self) -> str:
        return reverse("workshop:game_sheet", args=[self.campaign_id, self.pk])

    @property
    def starts_shut_down(self) -> bool:
        return self.roll.total == kinks.SHUTDOWN_ROLL


class PilotingRoll(InCampaign):
    """K2: the roll at the end of one turn."""

    game = models.ForeignKey(GameKinks, models.CASCADE, related_name="+")
    roll = models.OneToOneField(Roll, models.RESTRICT, related_name="+")

    def __str__(self) -> str:
        return str(self.roll)
