from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    """Our own from the first migration, because Django cannot swap the user model later."""

    email_is_confirmed = models.BooleanField(default=False)
    discord_id = models.CharField(max_length=20, blank=True)
    # Stands for someone with no account, in one campaign. It can never sign in.
    is_guest = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.first_name if self.is_guest else self.username
