"""What people are told, and when."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, StrEnum, auto

from campaign.rules.topics import Topic

# How long the first notice waits for the rest of its burst. Mail waits longer, to spare a player who is
# at the table: a turn taken meanwhile is never told.
DISCORD_GATHERS_FOR = timedelta(seconds=10)
MAIL_GATHERS_FOR = timedelta(minutes=2)

SHORTEST_TURN_WARNED_OF = timedelta(minutes=4)
EARLIEST_WARNING = timedelta(hours=6)

FIRST_RETRY = timedelta(seconds=30)
SLOWEST_RETRY = timedelta(hours=1)
LONGEST_PAUSE = timedelta(days=1)  # However long Discord asks for.
MOST_TRIES = 30  # About a day's worth.


class NoticeKind(StrEnum):
    """In the order they come in a message."""

    NEARLY_UP = "time nearly up"
    TURN = "your turn"
    RESULTS = "results"
    DELIVERIES = "deliveries"
    DIGEST = "weekly digest"
    TEST = "test"


KIND_OF_TOPIC = {
    Topic.BATTLE: NoticeKind.RESULTS,
    Topic.AUCTION: NoticeKind.RESULTS,
    Topic.UNSOLD_LOT: NoticeKind.RESULTS,
    Topic.MARKET: NoticeKind.RESULTS,
    Topic.DELIVERY: NoticeKind.DELIVERIES,
    Topic.ARRIVAL: NoticeKind.DELIVERIES,
}


@dataclass(frozen=True)
class Recipient:
    name: str
    discord_id: str = ""


@dataclass(frozen=True)
class NoticeLine:
    """One line of a message. The heading, the text and the names may hold anything a user typed."""

    kind: NoticeKind
    heading: str
    text: str
    link: str = ""
    deadline: datetime | None = None
    people: tuple[Recipient, ...] = ()  # Whose turn it is.


class SendStatus(Enum):
    SENT = auto()
    TOO_FAST = auto()  # Nothing is wrong: wait as long as asked.
    FAILED = auto()  # It may work later.
    REFUSED = auto()  # This message will never be taken.
    GONE = auto()  # Nor will any other.


@dataclass(frozen=True)
class SendResult:
    verdict: SendStatus
    problem: str = ""  # In our own words, since an error's could quote a secret.
    wait: timedelta = timedelta()  # Before anything more is sent there.


def warning_time(now: datetime, deadline: datetime) -> datetime | None:
    """When a quarter of the turn is left. A short turn gets none, since it would follow on the first word."""
    left = deadline - now
    return None if left < SHORTEST_TURN_WARNED_OF else deadline - min(left / 4, EARLIEST_WARNING)


def retry_delay(failures: int) -> timedelta:
    return min(FIRST_RETRY * (1 << (failures - 1)), SLOWEST_RETRY)
