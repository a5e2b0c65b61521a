"""Long work is written in short transactions, with room between them for every other campaign."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

# SQLite keeps no queue. A writer that finds it locked sleeps and tries again: for about as long as it has
# already waited, and for at most this many seconds.
_LONGEST_SLEEP = 0.1


class Pace:
    def __init__(self) -> None:
        self._rested_at = 0.0

    @contextmanager
    def step(self) -> Iterator[None]:
        """Put it round each transaction. Whoever waited for the last one wakes before the next begins."""
        time.sleep(max(self._rested_at - time.monotonic(), 0))
        began = time.monotonic()
        yield
        ended = time.monotonic()
        self._rested_at = ended + min(ended - began, _LONGEST_SLEEP)
