"""The Fixer table laid out for drawing, with an auction's rolls marked on it."""

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from auctions.models import Cell, Lot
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


@dataclass(frozen=True)
class Board:
    squares: list[Square]
    axes: list[Label]
    width: int = MARGIN + len(FACES) * CELL_WIDTH
    height: int = MARGIN + len(FACES) * CELL_HEIGHT
    square_width: int = CELL_WIDTH - GAP
    square_height: int = CELL_HEIGHT - GAP


def draw(cells: Mapping[tuple[int, int], Cell], lots: Sequence[Lot] = (), lit: Lot | None = None) -> Board:
    """A rolled cell shows its lot, which is what the cell held at the time."""
    rolled = {tuple(lot.dice): lot for lot in [*lots, lit] if lot}
    squares = []
    for dice in CELLS:
        lot, cell = rolled.get(dice), cells.get(dice)
        mark = ("lit" if lot == lit else "rolled") if lot else ("" if cell else "gap")
        squares.append(_square(dice, str(lot or cell or ""), mark))
    across = [Label(face, MARGIN + (face - 0.5) * CELL_WIDTH, MARGIN - 5) for face in FACES]
    down = [Label(face, MARGIN / 2 - GAP, MARGIN + (face - 0.5) * CELL_HEIGHT + GAP) for face in FACES]
    return Board(squares, [*across, *down])


def _square(dice: tuple[int, int], name: str, mark: str) -> Square:
    x, y = MARGIN + (dice[1] - 1) * CELL_WIDTH, MARGIN + (dice[0] - 1) * CELL_HEIGHT
    lines = textwrap.wrap(name, LETTERS_A_LINE, max_lines=LINES_A_CELL, placeholder="…")
    middle = x + (CELL_WIDTH - GAP) / 2
    top = y + (CELL_HEIGHT - (len(lines) - 1) * LINE_HEIGHT) / 2 + GAP
    return Square(x, y, [Label(line, middle, top + n * LINE_HEIGHT) for n, line in enumerate(lines)], mark)
