"""W1: the order of a week's advance, and when the next one falls."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from enum import IntEnum, auto
from functools import cache
from zoneinfo import ZoneInfo, available_timezones


class Stage(IntEnum):
    RUNNING_COSTS = auto()  # First, so that they are for the week that ended, and just as previewed.
    DELIVERIES = auto()
    ARRIVALS = auto()
    STRUCTURE_REPAIR = auto()
    BACK_IN_ACTION = auto()
    PILOTS_HEAL = auto()
    QUEUED_WORK = auto()
    DEPARTURES = auto()
    GRANTS = auto()

    @property
    def title(self) -> str:
        return self.name.replace("_", " ").capitalize()


@dataclass(frozen=True)
class Schedule:
    weekday: int  # Monday is 0.
    at: time
    zone: ZoneInfo

    def next_after(self, moment: datetime) -> datetime:
        """Counted on the local calendar, so the hour holds across a daylight-saving change."""
        today = moment.astimezone(self.zone).date()
        day = today + timedelta(days=(self.weekday - today.weekday()) % 7)
        candidates = (
            datetime.combine(day + timedelta(weeks=weeks), self.at, self.zone).astimezone(UTC)
            for weeks in (0, 1)
        )
        return next(candidate for candidate in candidates if candidate > moment)


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones())
