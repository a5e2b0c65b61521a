from datetime import date, datetime, timedelta

from django.core.exceptions import ValidationError
from django.db import models

from campaign.rules.words import duration

TURN_LIMITS = (
    timedelta(seconds=30),
    *(timedelta(minutes=minutes) for minutes in (1, 2, 5, 15, 30)),
    *(timedelta(hours=hours) for hours in (1, 2, 4, 8, 12)),
    *(timedelta(days=days) for days in (1, 2, 3, 5, 7)),
)
LONGEST_QUIET = timedelta(hours=23)


class TurnClock(models.Model):
    """How long a turn may take. The house rules hold the default, and each auction its own."""

    turn_limit = models.DurationField(
        null=True,
        blank=True,
        choices=[(None, "No limit"), *((limit, duration(limit)) for limit in TURN_LIMITS)],
        help_text=(
            "How long a player has for each turn at an auction. "
            "When time runs out, a bidder passes automatically and a winner pays automatically."
        ),
    )
    quiet_from = models.TimeField(
        "quiet hours from",
        null=True,
        blank=True,
        help_text=(
            "The auction clock pauses during these hours, such as overnight. "
            "Times are in the campaign’s time zone. Leave empty for no quiet hours."
        ),
    )
    quiet_until = models.TimeField("quiet hours until", null=True, blank=True)

    class Meta:
        abstract = True

    def clean(self) -> None:
        if (self.quiet_from is None) != (self.quiet_until is None):
            raise ValidationError("Quiet hours need a start and an end. Give both, or neither.")
        if self.quiet_from is None or self.quiet_until is None:
            return
        start, end = (datetime.combine(date.min, each) for each in (self.quiet_from, self.quiet_until))
        if start == end:
            raise ValidationError("Quiet hours cannot start and end at the same time.")
        if (end - start) % timedelta(days=1) > LONGEST_QUIET:
            raise ValidationError("The clock must run for at least an hour a day. Shorten the quiet hours.")
