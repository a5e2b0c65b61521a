"""What an import would change, to be seen before it does."""

import hashlib
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from campaign.spreadsheets.reader import Column, Problem, Row

Item = TypeVar("Item")


@dataclass(frozen=True)
class Change(Generic[Item]):
    label: str
    detail: str
    item: Item = field(repr=False)  # What the service needs to make the change.


@dataclass
class Preview(Generic[Item]):
    added: list[Change[Item]] = field(default_factory=list)
    changed: list[Change[Item]] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    removed: list[Change[Item]] = field(default_factory=list)  # Not in the file. They go only if asked.
    problems: list[Problem] = field(default_factory=list)

    @property
    def seal(self) -> str:
        """Names exactly these changes, so that a form can say which ones its user saw."""
        return hashlib.sha256(repr(self).encode()).hexdigest()[:20]


def without_repeats(
    rows: Iterable[Row], column: Column, key: Callable[[Row], Hashable]
) -> tuple[list[Row], list[Problem]]:
    """Rows about one thing count once if they agree. If they differ, none of them can be believed."""
    groups: dict[Hashable, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    kept: list[Row] = []
    problems: list[Problem] = []
    for first, *others in groups.values():
        differing = [
            row for row in others if {**row.values, column.name: first[column]} != dict(first.values)
        ]
        problems += [
            row.problem(column, f"“{row[column]}” is also in row {first.number:,}, which differs. Keep one.")
            for row in differing
        ]
        if not differing:
            kept.append(first)
    return kept, problems
