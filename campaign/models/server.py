from django.db import models


class ServerOptions(models.Model):
    """What the owner has chosen on the server page. There is at most one row."""

    offers_samples = models.BooleanField(default=True)

    class Meta:
        verbose_name_plural = "server options"

    def __str__(self) -> str:
        return "server options"
