"""Where a campaign's news goes, and the outbox."""

from datetime import timedelta

from django.conf import settings
from django.db import models

from campaign.models.base import InCampaign, choices_of
from campaign.models.people import Membership
from campaign.rules.notices import DISCORD_GATHERS_FOR, MAIL_GATHERS_FOR, NoticeKind


class Outlet(InCampaign):
    """One member's mail, or with no member, the campaign's Discord channel."""

    IS_EXPORTED = False
    DUE_KIND = "notices"

    member = models.OneToOneField(Membership, models.CASCADE, null=True, related_name="+")
    webhook = models.CharField(max_length=400, blank=True)  # A secret: whoever has it can post there.
    origin = models.CharField(max_length=200, blank=True)  # The site's address, as the GM reached it.
    kinds = models.JSONField(default=list)

    last_sent_at = models.DateTimeField(null=True)
    busy_until = models.DateTimeField(null=True)  # A message is on its way, or Discord asked for a pause.
    retry_at = models.DateTimeField(null=True)
    failures = models.PositiveSmallIntegerField(default=0)  # In a row.
    problem = models.CharField(max_length=200, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_webhook", fields=["campaign"], condition=models.Q(member=None)),
            models.CheckConstraint(
                name="mail_or_webhook",
                condition=models.Q(member__isnull=False, webhook="")
                | (models.Q(member=None) & ~models.Q(webhook="")),
            ),
        ]

    def __str__(self) -> str:
        return f"Mail to {self.member}" if self.member else "Discord"

    @property
    def is_open(self) -> bool:
        return self.member is None or (settings.SENDS_MAIL and bool(self.member.user.confirmed_email))

    @property
    def gathers_for(self) -> timedelta:
        return MAIL_GATHERS_FOR if self.member_id else DISCORD_GATHERS_FOR


class Notice(InCampaign):
    """A line to be told. One about a turn is kept until the turn is taken, so that it is told only once."""

    IS_EXPORTED = False

    outlet = models.ForeignKey(Outlet, models.CASCADE, related_name="notices")
    kind = models.CharField(max_length=20, choices=choices_of(NoticeKind))
    heading = models.TextField()
    text = models.TextField()
    path = models.TextField(blank=True)

    turn = models.CharField(max_length=64, blank=True)  # A fingerprint of the turn it is about.
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    army = models.ForeignKey("campaign.Army", models.CASCADE, null=True, related_name="+")
    deadline = models.DateTimeField(null=True)

    ready_at = models.DateTimeField()  # From then it goes along with any other.
    send_by = models.DateTimeField()
    is_done = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text
