from django.db import models

from campaign.designs.machine import State
from campaign.models.armies import Army
from campaign.models.base import InCampaign, choices_of
from campaign.models.battles import Fielding
from campaign.rules.battles.salvage import LISTED_BY_THE_GM, SalvageOutcome, misfortune


class Casualty(InCampaign):
    """A unit that a battle left on the salvage list, as it was then, and what became of it."""

    fielding = models.OneToOneField(Fielding, models.CASCADE, related_name="casualty")
    state = models.CharField(max_length=20, choices=choices_of(State))
    damage = models.JSONField()
    outcome = models.CharField(max_length=20, choices=choices_of(SalvageOutcome), blank=True)
    awarded_to = models.ForeignKey(Army, models.RESTRICT, null=True, related_name="+")

    class Meta:
        ordering = ["fielding_id"]
        verbose_name_plural = "casualties"

    def __str__(self) -> str:
        return str(self.fielding)

    @property
    def owner(self) -> Army:
        """The army that fielded it."""
        return self.fielding.combatant.army

    @property
    def misfortune(self) -> str:
        """Completes “It was …”."""
        return misfortune(self.state, is_abandoned=self.fielding.is_abandoned) or LISTED_BY_THE_GM
