from django.db import models

from campaign.models.base import InCampaign
from campaign.models.battles import Fielding
from campaign.models.library import MOST_NAME_LENGTH
from campaign.models.units import Pilot


class Kill(InCampaign):
    """W6: an enemy that a pilot put out of a battle. It is recorded when the army's report is filed."""

    pilot = models.ForeignKey(Pilot, models.CASCADE, related_name="kills")
    fielding = models.ForeignKey(Fielding, models.CASCADE, related_name="kills")  # The pilot's own unit.
    victim = models.CharField(max_length=MOST_NAME_LENGTH)  # By name, since no army need have fielded it.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.pilot} destroyed {self.victim}"
