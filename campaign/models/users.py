from allauth.account.models import EmailAddress
from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later.

    Its addresses are allauth's `EmailAddress` rows. `email` is allauth's copy, and may be unconfirmed.
    """

    emailaddress_set: models.Manager[EmailAddress]
    discord_id = models.CharField(max_length=20, blank=True)
    # Stands for someone with no account, in one campaign. It can never sign in.
    is_guest = models.BooleanField(default=False)
    # Of a guest whose campaign is being loaded or deleted, when no membership need say which that is.
    goes_with = models.ForeignKey("campaign.Campaign", models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return self.first_name if self.is_guest else self.username

    @property
    def confirmed_email(self) -> str:
        return self._address(is_confirmed=True)

    @property
    def unconfirmed_email(self) -> str:
        """It takes the place of the confirmed one when its link is opened."""
        return self._address(is_confirmed=False)

    def _address(self, *, is_confirmed: bool) -> str:
        return next((each.email for each in self.emailaddress_set.all() if each.verified == is_confirmed), "")
