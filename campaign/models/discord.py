"""The Discord channel that a campaign is played from, and what passes through it."""

from django.db import models

from campaign.models.base import InCampaign

SNOWFLAKE_LENGTH = 20  # Discord's ids are numbers of 64 bits, which it sends as text.


class DiscordChannel(InCampaign):
    IS_EXPORTED = False
    DUE_KIND = "discord channel"

    discord_id = models.CharField(max_length=SNOWFLAKE_LENGTH, unique=True)
    server_id = models.CharField(max_length=SNOWFLAKE_LENGTH)

    busy_until = models.DateTimeField(null=True)  # A message is on its way, or the next one must wait.
    failures = models.PositiveSmallIntegerField(default=0)  # In a row.
    problem = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_discord_channel", fields=["campaign"])]

    def __str__(self) -> str:
        return f"Discord channel {self.discord_id}"

    @property
    def url(self) -> str:
        return f"https://discord.com/channels/{self.server_id}/{self.discord_id}"


class DiscordMessage(InCampaign):
    """A message in the channel that is edited as its subject changes."""

    IS_EXPORTED = False

    channel = models.ForeignKey(DiscordChannel, models.CASCADE, related_name="messages")
    kind = models.CharField(max_length=30)
    subject = models.PositiveBigIntegerField()  # Which one of its kind, such as an auction's id.
    discord_id = models.CharField(max_length=SNOWFLAKE_LENGTH, blank=True)  # Empty until it is posted.
    seal = models.CharField(max_length=64)  # Of what it shows.
    is_final = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(name="posted_once", fields=["channel", "kind", "subject"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


class DeferredInteraction(InCampaign):
    """A press or a slash command, waiting for its answer. Its id is then kept a while, to know a repeat."""

    IS_EXPORTED = False
    DUE_KIND = "discord interaction"

    discord_id = models.CharField(max_length=SNOWFLAKE_LENGTH, unique=True)
    received_at = models.DateTimeField()
    # These are secrets, and are emptied once it is answered. The first holds the token to answer with.
    payload = models.JSONField(null=True)
    reply = models.JSONField(null=True)  # Kept while Discord has yet to take it.

    def __str__(self) -> str:
        return f"Interaction {self.discord_id}"
