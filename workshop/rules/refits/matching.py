"""Which pieces of the old design are still there in the new one."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass

from campaign.designs.condition import Condition
from workshop.rules.refits.pieces import Piece

Pair = tuple[Piece, Piece]
"""One piece, as it was and as it will be."""


@dataclass(frozen=True)
class PieceMatching:
    kept: list[Pair]  # Moved or not.
    removed: list[Piece]
    added: list[Piece]

    def parted(self, pairs: Collection[Pair]) -> "PieceMatching":
        """The same, with each of these kept pieces read as one removed and another added."""
        return PieceMatching(
            [pair for pair in self.kept if pair not in pairs],
            [*self.removed, *(before for before, _ in pairs)],
            [*self.added, *(after for _, after in pairs)],
        )

    def only(self, wanted: Callable[[Piece], bool]) -> "PieceMatching":
        return PieceMatching(
            [pair for pair in self.kept if all(map(wanted, pair))],
            list(filter(wanted, self.removed)),
            list(filter(wanted, self.added)),
        )

    def take(self, wanted: Callable[[Piece], bool]) -> "PieceMatching":
        """Take the pieces that belong to one change out of those still to be explained."""
        taken = self.only(wanted)
        self.kept[:] = [pair for pair in self.kept if pair not in taken.kept]
        self.removed[:] = [piece for piece in self.removed if piece not in taken.removed]
        self.added[:] = [piece for piece in self.added if piece not in taken.added]
        return taken


def has_moved(pair: Pair) -> bool:
    return pair[0].place != pair[1].place


# From the closest likeness to the loosest, so that as little as possible counts as moved.
_LIKENESSES: tuple[Callable[[Piece], Hashable], ...] = (
    lambda piece: (piece.key, piece.place, piece.fitting.pod),
    lambda piece: (piece.key, piece.place),
    lambda piece: (piece.key, piece.fitting.pod, piece.sections),
    lambda piece: (piece.key, piece.fitting.pod),
    lambda piece: piece.key,
)


def match(old: list[Piece], new: list[Piece], condition: Condition) -> PieceMatching:
    kept: list[Pair] = []
    for likeness in _LIKENESSES:
        were, are = _grouped(old, likeness), _grouped(new, likeness)
        for kind, pieces in were.items():
            if kind in are:
                kept += zip(_staying(pieces, are[kind], condition), are[kind], strict=False)
        stayed, arrived = {before for before, _ in kept}, {after for _, after in kept}
        old, new = [p for p in old if p not in stayed], [p for p in new if p not in arrived]
    return PieceMatching(kept, old, new)


def _grouped(pieces: list[Piece], likeness: Callable[[Piece], Hashable]) -> dict[Hashable, list[Piece]]:
    groups = defaultdict(list)
    for piece in pieces:
        groups[likeness(piece)].append(piece)
    return groups


def _staying(pieces: list[Piece], new: list[Piece], condition: Condition) -> list[Piece]:
    """A design cannot say which of two like pieces is to go, so the worse one does.

    Bins that hold different munitions are not alike to their owner, so those go by their slots (R7).
    """
    if len(pieces) <= len(new):
        return pieces
    are_alike = len({piece.munition(condition) for piece in pieces}) == 1
    filled = set() if are_alike else {piece.slots for piece in new}
    best = sorted(pieces, key=lambda piece: (piece.slots not in filled, piece.wear(condition)))[: len(new)]
    return [piece for piece in pieces if piece in best]
