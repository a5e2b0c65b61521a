import secrets

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse

from campaign.models.armies import Army
from campaign.models.base import InCampaign


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""

    email_is_confirmed = models.BooleanField(default=False)
    discord_id = models.CharField(max_length=20, blank=True)
    # Stands for someone with no account, in one campaign. It can never sign in.
    is_guest = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.first_name if self.is_guest else self.username


class Membership(InCampaign):
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    is_gm = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_membership", fields=["campaign", "user"])]

    def __str__(self) -> str:
        return str(self.user)

    def plays(self, army: Army) -> bool:
        return army.player_id == self.user_id

    def commands(self, army: Army) -> bool:
        return self.is_gm or self.plays(army)

    def sees(self, army: Army) -> bool:
        return self.is_gm or not army.is_hidden


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Invitation(InCampaign):
    token = models.CharField(max_length=32, unique=True, default=new_token)
    as_gm = models.BooleanField(default=False)
    is_revoked = models.BooleanField(default=False)
    # In a loaded campaign: whose place it gives, to one person.
    stand_in = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return "co-GM invitation" if self.as_gm else "player invitation"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])
