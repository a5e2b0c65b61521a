"""The Fixer table laid out for drawing, with an auction's rolls marked on it."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from auctions.models import Lot
from auctions.rules.table import CELLS, FACES

MARGIN, CELL_WIDTH, CELL_HEIGHT, LINE_HEIGHT, GAP = 16, 57, 44, 10, 2
LETTERS_A_LINE, LINES_A_CELL = 11, 3


@dataclass(frozen=True)
class Label:
    text: object
    x: float
    y: float


@dataclass(frozen=True)
class Square:
    x: int
    y: int
    lines: list[Label]
    mark: str


def draw(
    names: Mapping[tuple[int, int], str], lots: Sequence[Lot] = (), lit: Lot | None = None
) -> SafeString:
    """A rolled cell shows its lot, which is what the cell held at the time."""
    shown = {dice: (names[dice], "") if dice in names else ("", "gap") for dice in CELLS}
    shown |= {tuple(lot.dice): (str(lot), "lit" if lot == lit else "rolled") for lot in [*lots, lit] if lot}
    return _svg(tuple(shown[dice] for dice in CELLS))


@lru_cache(maxsize=256)
def _svg(shown: tuple[tuple[str, str], ...]) -> SafeString:
    """Each bidder fetches the room after every bid, and the table changes only between lots."""
    across = [Label(face, MARGIN + (face - 0.5) * CELL_WIDTH, MARGIN - 5) for face in FACES]
    down = [Label(face, MARGIN / 2 - GAP, MARGIN + (face - 0.5) * CELL_HEIGHT + GAP) for face in FACES]
    squares = [_square(dice, name, mark) for dice, (name, mark) in zip(CELLS, shown, strict=True)]
    context = {
        "squares": squares,
        "lit": next(
            ((dice, name) for dice, (name, mark) in zip(CELLS, shown, strict=True) if mark == "lit"), None
        ),
        "axes": [*across, *down],
        "size": (MARGIN + len(FACES) * CELL_WIDTH, MARGIN + len(FACES) * CELL_HEIGHT),
        "square_size": (CELL_WIDTH - GAP, CELL_HEIGHT - GAP),
    }
    return render_to_string("auctions/parts/board_picture.html", context)


def _square(dice: tuple[int, int], name: str, mark: str) -> Square:
    x, y = MARGIN + (dice[1] - 1) * CELL_WIDTH, MARGIN + (dice[0] - 1) * CELL_HEIGHT
    lines = textwrap.wrap(name, LETTERS_A_LINE, max_lines=LINES_A_CELL, placeholder="…")
    middle = x + (CELL_WIDTH - GAP) / 2
    top = y + (CELL_HEIGHT - (len(lines) - 1) * LINE_HEIGHT) / 2 + GAP
    return Square(x, y, [Label(line, middle, top + n * LINE_HEIGHT) for n, line in enumerate(lines)], mark)
