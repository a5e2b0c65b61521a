"""C1, R7: a bin that stays where it is, for the same weapon, with another munition or in another size."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.sheet import Role
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording, change
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece


def with_bins_paired(matching: PieceMatching) -> PieceMatching:
    """The same, with such bins among the kept pieces. `matching.kept` holds only pieces that have moved."""
    loose = matching.parted(matching.kept)
    pairs: dict[Piece, Piece] = {}
    for after in loose.added:
        options = [before for before in loose.removed if before not in pairs and is_same_bin(before, after)]
        if options:
            pairs[min(options, key=lambda before: before.part.tons != after.part.tons)] = after
    paired = {*pairs, *pairs.values()}
    rest = matching.parted([pair for pair in matching.kept if not paired.isdisjoint(pair)])
    return PieceMatching(
        [*rest.kept, *pairs.items()],
        [piece for piece in rest.removed if piece not in paired],
        [piece for piece in rest.added if piece not in paired],
    )


def bin_changes(matching: PieceMatching, words: Wording) -> Iterator[RefitChange]:
    for before, after in matching.kept:
        if before.key == after.key:
            continue
        swap = change(
            RefitClass.A, words.swap([before], [after]), "a bin for the same weapon", [before], [after]
        )
        yield replace(swap, is_reload=before.part.tons == after.part.tons)


def is_same_bin(before: Piece, after: Piece) -> bool:
    is_alike = before.key == after.key or not set(before.feeds).isdisjoint(after.feeds)
    return is_alike and before.role is Role.AMMO and before.sections == after.sections
