"""The Fixer table, with an auction's rolls marked on it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from auctions.models import Lot
from auctions.rules.table import CELLS


def draw(
    names: Mapping[tuple[int, int], str], lots: Sequence[Lot] = (), lit: Lot | None = None
) -> SafeString:
    """A rolled cell shows its lot, which is what the cell held at the time."""
    shown = {dice: (names[dice], "") if dice in names else ("", "gap") for dice in CELLS}
    shown |= {tuple(lot.dice): (str(lot), "lit" if lot == lit else "rolled") for lot in [*lots, lit] if lot}
    return _cells(tuple((dice, *shown[dice]) for dice in CELLS))


@lru_cache(maxsize=256)
def _cells(cells: tuple[tuple[tuple[int, int], str, str], ...]) -> SafeString:
    """Each bidder fetches the room after every bid, and the table changes only between lots."""
    return render_to_string("auctions/parts/board_cells.html", {"cells": cells})
