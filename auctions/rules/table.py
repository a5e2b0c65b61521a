"""F3: the table of 6 x 6 cells that lots are rolled on."""

import csv
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import TypeVar

FACES = range(1, 7)
CELLS = tuple(itertools.product(FACES, FACES))

Item = TypeVar("Item")


@dataclass(frozen=True)
class PublishedCell:
    dice: tuple[int, int]
    faction: str
    vehicle: str
    count: int


def starmarines_table() -> list[PublishedCell]:
    """The vehicles of Mike Fischer's Fixers rules, which give no prices."""
    text = files(__package__).joinpath("data/fixer-table.csv").read_text(encoding="utf-8")
    return [
        PublishedCell(
            (int(row["first_die"]), int(row["second_die"])), row["faction"], row["vehicle"], int(row["count"])
        )
        for row in csv.DictReader(text.splitlines())
    ]


def spread(items: Sequence[Item], cells: int) -> list[Item]:
    """One item for each cell, at even intervals: a long list is sampled and a short one repeats."""
    return [items[(2 * place + 1) * len(items) // (2 * cells)] for place in range(cells)]
