from django.db import models
from django.urls import reverse

from campaign.models.armies import Army
from campaign.models.base import InCampaign
from campaign.models.people import new_token


class Insignia(InCampaign):
    """An army's picture. It has a table of its own so that no page loads it."""

    army = models.OneToOneField(Army, models.CASCADE, related_name="insignia")
    png = models.BinaryField()

    class Meta:
        verbose_name_plural = "insignia"

    def __str__(self) -> str:
        return f"insignia of {self.army}"


class PublicPage(InCampaign):
    """While this row exists, whoever has its address can read about the campaign."""

    IS_EXPORTED = False

    token = models.CharField(max_length=32, unique=True, default=new_token)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_public_page", fields=["campaign"])]

    def __str__(self) -> str:
        return f"public page of {self.campaign}"

    def get_absolute_url(self) -> str:
        return reverse("public_campaign", args=[self.token])
