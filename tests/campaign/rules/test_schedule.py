from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from campaign.rules.weeks import Schedule

SUNDAY_EVENING = Schedule(6, time(20), ZoneInfo("Europe/Berlin"))


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)


@pytest.mark.parametrize(
    ("now", "then"),
    [
        (utc(2027, 3, 17, 12), utc(2027, 3, 21, 19)),
        (utc(2027, 3, 21, 18, 59), utc(2027, 3, 21, 19)),
        (utc(2027, 3, 21, 19), utc(2027, 3, 28, 18)),  # The clocks go forward that morning.
    ],
)
def test_w1_the_next_advance_keeps_its_local_hour(now, then):
    assert SUNDAY_EVENING.next_after(now) == then


def test_w1_an_hour_that_comes_twice_advances_once():
    small_hours = Schedule(6, time(2, 30), ZoneInfo("Europe/Berlin"))
    first = small_hours.next_after(utc(2027, 10, 30))
    assert (first, small_hours.next_after(first)) == (utc(2027, 10, 31, 0, 30), utc(2027, 11, 7, 1, 30))
