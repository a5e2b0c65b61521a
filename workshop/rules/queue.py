"""C7: which order gets a bay when."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from workshop.rules.factory import due_week


@dataclass(frozen=True)
class QueuedOrder:
    weeks: int
    not_before: int  # Next week, if its unit has fought in this one.


def start_weeks(
    waiting: Sequence[QueuedOrder], *, week: int, bays: int | None, taken_until: Iterable[int]
) -> list[int]:
    """The week each waiting order starts. One whose unit is not ready lets those behind it go first."""
    starts: dict[int, int] = {}
    busy = list(taken_until)
    while len(starts) < len(waiting):
        busy = [until for until in busy if until > week]
        for place, order in enumerate(waiting):
            if place not in starts and order.not_before <= week and (bays is None or len(busy) < bays):
                starts[place] = week
                busy.append(due_week(week, order.weeks))
        week += 1
    return [starts[place] for place in range(len(waiting))]


def back_in_action_week(week: int, *, last_fought_week: int | None) -> int:
    """C3: a unit that has already fought this week loses the next one too, or failing would cost nothing."""
    return week + (2 if last_fought_week == week else 1)
