"""From `stormcrow serve` on an empty data folder to its first page."""

import statistics
import time

from tests.benchmarks.figures import Figure
from tests.support.servers.installation import Installation, fetch


def measure(folder):
    yield Figure(
        "First page from an empty folder, median of 5",
        statistics.median(_seconds(folder / str(n)) for n in range(5)),
        "s",
        5,
    )


def _seconds(folder):
    began = time.monotonic()
    with Installation(folder).serving() as site:
        assert fetch(site).status == 200
        return time.monotonic() - began
