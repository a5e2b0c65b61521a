"""C1, R7: a bin that stays where it is, for the same weapon, with another munition or in another size."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.designs.condition import Condition
from campaign.designs.sheet import Role, Sheet
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording, change
from workshop.rules.refits.matching import Pair, PieceMatching, has_moved
from workshop.rules.refits.pieces import Piece


def split_off_changes(matching: PieceMatching) -> tuple[list[Pair], PieceMatching]:
    """The pieces that stay as they are, and all the rest. In the rest, such bins count as kept."""
    staying = [pair for pair in matching.kept if not has_moved(pair)]
    matching = replace(matching, kept=list(filter(has_moved, matching.kept)))
    loose = matching.parted(matching.kept)
    pairs: dict[Piece, Piece] = {}
    for after in loose.added:
        options = [before for before in loose.removed if before not in pairs and is_same_bin(before, after)]
        if options:
            pairs[min(options, key=lambda before: before.part.tons != after.part.tons)] = after
    paired = {*pairs, *pairs.values()}
    rest = matching.parted([pair for pair in matching.kept if not paired.isdisjoint(pair)])
    return staying, PieceMatching(
        [*rest.kept, *pairs.items()],
        [piece for piece in rest.removed if piece not in paired],
        [piece for piece in rest.added if piece not in paired],
    )


def as_loaded(pieces: list[Piece], sheet: Sheet) -> list[Piece]:
    """Each bin with the name and part of what it holds. Its key stays, since the design has not changed."""
    held = {slot: sheet.by_slot[slot].part for slot in sheet.munitions}
    return [
        replace(piece, name=part.name, part=part)
        if piece.slots and (part := held.get(piece.slots[0]))
        else piece
        for piece in pieces
    ]


def with_loaded_bins_kept(matching: PieceMatching, condition: Condition) -> PieceMatching:
    """A bin that already holds the munition that the new design gives it needs no ton."""
    removed, added, kept = list(matching.removed), list(matching.added), list(matching.kept)
    for before in matching.removed:
        munition = before.munition(condition)
        same = (each for each in added if (each.key, each.sections) == (munition, before.sections))
        if munition != before.key and (after := next(same, None)):
            removed.remove(before)
            added.remove(after)
            kept.append((before, after))
    return PieceMatching(kept, removed, added)


def on_the_old_design(carried: Condition, matching: PieceMatching, sheet: Sheet) -> Condition:
    """For a refit that only changes munitions: what it would leave, in the bins that the unit has now."""
    staying, rest = split_off_changes(matching)
    pairs = [*staying, *rest.kept]
    slots = {now: was for before, after in pairs for was, now in zip(before.slots, after.slots, strict=False)}
    munitions = {
        before.slots[0]: munition
        for before, after in pairs
        if (munition := after.munition(carried)) != before.key and not after.is_absent(carried)
    }
    return replace(carried.moved(slots, [section.code for section in sheet.sections]), munitions=munitions)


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
