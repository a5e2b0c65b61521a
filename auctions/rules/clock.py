"""How long a turn lasts."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from campaign.rules.inputs import TimeOfDay
from campaign.rules.words import duration


@dataclass(frozen=True)
class Clock:
    """It stands still each day from `quiet_from` to `quiet_until`, which may be past midnight."""

    turn_limit: timedelta | None = None
    quiet_from: TimeOfDay | None = None
    quiet_until: TimeOfDay | None = None

    def __str__(self) -> str:
        if self.turn_limit is None:
            return "no time limit"
        limit = f"{duration(self.turn_limit)} a turn"
        if self.quiet_from is None or self.quiet_until is None:
            return limit
        return f"{limit}, not counting {self.quiet_from:%H:%M} to {self.quiet_until:%H:%M}"

    def deadline(self, start: datetime, zone: ZoneInfo) -> datetime | None:
        if self.turn_limit is None:
            return None
        moment, left = start.astimezone(UTC), self.turn_limit
        for stops, restarts in self._quiet_spells(start, zone):
            if moment + left <= stops:
                break
            left -= max(stops - moment, timedelta())
            moment = max(moment, stops, restarts)
        return moment + left

    def _quiet_spells(self, start: datetime, zone: ZoneInfo) -> Iterator[tuple[datetime, datetime]]:
        """Found on the local calendar and given in UTC, where a daylight-saving change bends no sum."""
        if self.quiet_from is None or self.quiet_until is None:
            return
        overnight = timedelta(days=self.quiet_until < self.quiet_from)
        for days in itertools.count(-1):
            day = start.astimezone(zone).date() + timedelta(days=days)
            yield (
                datetime.combine(day, self.quiet_from, zone).astimezone(UTC),
                datetime.combine(day + overnight, self.quiet_until, zone).astimezone(UTC),
            )
