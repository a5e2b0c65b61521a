from django.db import models

from campaign.models.base import InCampaign
from campaign.models.people import Membership
from campaign.rules.inputs import NAME_LENGTH


class ApiToken(InCampaign):
    """Lets a program act as one member. Its secret is long and random, so a fast hash protects it."""

    IS_EXPORTED = False

    member = models.ForeignKey(Membership, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True)
    is_read_only = models.BooleanField()
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name
