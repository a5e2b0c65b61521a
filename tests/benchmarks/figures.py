"""A measurement beside its target, and what Linux knows of a process."""

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    at_most: float | None = None

    def __str__(self):
        verdict = (
            ""
            if self.at_most is None
            else f"{'within' if self.value <= self.at_most else 'OVER'} {self.at_most:g}"
        )
        return f"{self.what:<52}{self.value:>8.4g} {self.unit:<9}{verdict}"


def cpu_ms(process):
    """Of all its living threads."""
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(path.read_text().split()[0]) for path in threads) / 1e6


def peak_megabytes(process):
    return int(re.search(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{process.pid}/status").read_text())[1]) / 1024
