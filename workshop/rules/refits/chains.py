"""C1: a reading of a whole refit as swaps of class A and B, where those swaps hide one another.

One swap may take out an SRM 2 with its ammunition while another puts the same things in. They then seem to
have stayed, and neither swap seems to have the slots that it needs. So every pairing of weapons is tried.
"""

from collections.abc import Hashable, Iterator
from itertools import chain, islice, product

from campaign.designs.sheet import Role
from workshop.rules.refits.bins import is_same_bin
from workshop.rules.refits.matching import Pair, PieceMatching, has_moved
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.swaps import Swap, assign, feeds, may_replace

_MOST_ATTEMPTS = 2000  # In one section.
_MOST_PAIRINGS = 500  # On the whole unit.


def as_field_swaps(matching: PieceMatching) -> tuple[list[Swap], PieceMatching] | None:
    """The swaps and what is left beside them, which is only removals and bins. None if there are none."""
    loose = matching.parted([pair for pair in matching.kept if has_moved(pair) or _is_armament(pair[0])])
    if not all(map(_is_armament, loose.added)):
        return None
    old_bins, new_bins = ([p for p in side if p.role is Role.AMMO] for side in (loose.removed, loose.added))
    sections = dict.fromkeys(piece.sections[0] for piece in loose.added if piece.role is Role.WEAPON)
    choices = [_pairings_in(code, loose, [*old_bins, *new_bins]) for code in sections]
    for pairing in islice(product(*choices), _MOST_PAIRINGS):
        pairs = list(chain.from_iterable(pairing))
        swaps = [Swap([before], [after]) for before, after in pairs if before.key != after.key]
        if (staying := _share_out_bins(swaps, old_bins, new_bins)) is not None:
            used = {*chain(*pairs, *staying), *(piece for swap in swaps for piece in swap.before)}
            return swaps, PieceMatching(staying, [piece for piece in loose.removed if piece not in used], [])
    return None


def _is_armament(piece: Piece) -> bool:
    return piece.role in (Role.WEAPON, Role.AMMO)


def _pairings_in(code: str, loose: PieceMatching, bins: list[Piece]) -> list[list[Pair]]:
    """Ways to give each new weapon of a section an old one: itself, or another that it could replace."""
    old, new = (
        [piece for piece in side if piece.role is Role.WEAPON and piece.sections[0] == code]
        for side in (loose.removed, loose.added)
    )
    if len(new) > len(old):
        return []
    reused = {piece.key for piece in loose.removed} & {piece.key for piece in loose.added}

    def fits(before: Piece, after: Piece) -> bool:
        if before.key == after.key:
            return before.place == after.place
        room = before.size + sum(feeds(ammo, before) for ammo in bins)
        return may_replace(before, after, reused) and after.size <= room

    # The new weapon with the fewest choices goes first, so that a dead end is met early.
    new.sort(key=lambda after: sum(fits(before, after) for before in old))

    def attempts(free: list[Piece], pairs: list[Pair]) -> Iterator[list[Pair] | None]:
        """None stands for a dead end. There can be millions, so they count towards the limit too."""
        if len(pairs) == len(new):
            # A weapon that stays is never read as removed, only to be fitted again in another's place.
            is_sound = {piece.key for piece in free}.isdisjoint(b.key for a, b in pairs if a.key != b.key)
            yield pairs if is_sound else None
            return
        after = new[len(pairs)]
        kinds = {(before.key, before.place): before for before in free if fits(before, after)}
        if not kinds:
            yield None
        for before in sorted(kinds.values(), key=lambda before: before.key != after.key):
            yield from attempts([piece for piece in free if piece is not before], [*pairs, (before, after)])

    # Pairings that differ only in weapons with no ammunition are as good as each other.
    fed = {weapon for weapon in (*old, *new) if any(feeds(ammo, weapon) for ammo in bins)}
    distinct: dict[Hashable, list[Pair]] = {}
    for pairs in filter(None, islice(attempts(old, []), _MOST_ATTEMPTS)):
        distinct.setdefault(tuple(sorted((a.key, b.key) for a, b in pairs if {a, b} & fed)), pairs)
    return list(distinct.values())


def _share_out_bins(swaps: list[Swap], old_bins: list[Piece], new_bins: list[Piece]) -> list[Pair] | None:
    """Add to each swap the bins that make it fit, and return those that stay. None if no sharing does.

    Each new bin, and each slot that a new weapon lacks, needs an old bin or a slot that an old weapon spares.
    """
    needs: dict[Hashable, list[Hashable]] = {
        after: [before for before in old_bins if is_same_bin(before, after)] for after in new_bins
    }
    offers: list[list[Hashable]] = []
    for number, swap in enumerate(swaps):
        spare = swap.before[0].size - swap.after[0].size
        freed = [ammo for ammo in old_bins if feeds(ammo, swap.before[0])]
        offers.append([*((number, slot) for slot in range(spare)), *freed])
        needs |= {(number, slot): list(freed) for slot in range(-spare)}
        for ammo in new_bins:
            needs[ammo] += offers[number] if feeds(ammo, swap.after[0]) else []
    met: dict[Hashable, Hashable] = {}
    if not all(assign(need, needs, met, set()) for need in needs):
        return None

    staying = []
    for offer, need in met.items():
        if isinstance(offer, Piece) and isinstance(need, Piece) and is_same_bin(offer, need):
            staying.append((offer, need))
            continue
        if isinstance(need, Piece):
            swap = next(
                s for s, own in zip(swaps, offers, strict=True) if offer in own and feeds(need, s.after[0])
            )
            swap.after.append(need)
        elif isinstance(need, tuple):
            swap = swaps[need[0]]
        if isinstance(offer, Piece):
            swap.before.append(offer)
    return staying
