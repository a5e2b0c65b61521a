"""C1: the classes of changes to weapons and equipment, on any kind of design.

A `slotless` design has no room to run out of, so its changes are classed more simply.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator

from campaign.designs.catalogue.equipment import is_targeting_computer, squash
from campaign.designs.sheet import Role
from workshop.rules.refits.bins import bin_changes
from workshop.rules.refits.changes import RefitChange, RefitClass, Wording, change
from workshop.rules.refits.matching import PieceMatching, has_moved
from workshop.rules.refits.pieces import Piece
from workshop.rules.refits.swaps import Swap, feeds, field_swaps, share_a_section, weapon_class

_ELECTRONICS = ("ecm", "c3", "cews", "targetingcomputer")
_CASE_NAMES = ("case", "caseii")


def equipment_changes(matching: PieceMatching, words: Wording, *, slotless: bool) -> Iterator[RefitChange]:
    removed, added = list(matching.removed), list(matching.added)
    light = _claimed(field_swaps(removed, added), removed, added)
    heavy = _other_swaps(removed, added, slotless=slotless)
    removals = _with_own_ammunition(removed, [swap.before for swap in (*light, *heavy)])
    additions = _with_own_ammunition(added, [swap.after for swap in heavy])

    for swap in light:
        yield field_swap(swap, words, slotless=slotless)
    for swap in heavy:
        yield _heavy_swap(swap, words)
    for pieces in removals:
        yield change(RefitClass.A, words.removal(pieces), "a removal", before=pieces)
    for pieces in additions:
        refit_class, reason = (RefitClass.D, "an addition") if slotless else _addition_class(pieces[0])
        yield change(refit_class, words.addition(pieces), reason, after=pieces)
    for before, after in moves(matching):
        if not slotless and _is_case(before[0]):
            yield change(RefitClass.E, words.move(before, after), "installing CASE", before, after)
        else:
            yield change(RefitClass.C, words.move(before, after), "moving a component", before, after)
    yield from bin_changes(matching, words)


def field_swap(swap: Swap, words: Wording, *, slotless: bool) -> RefitChange:
    refit_class = weapon_class(swap.before[0], swap.after[0])
    reason = f"the new weapon is of {'the same' if refit_class is RefitClass.A else 'another'} category"
    reason += "" if slotless else ", and takes no more slots"
    return change(refit_class, words.swap(swap.before, swap.after), reason, swap.before, swap.after)


def pod_changes(matching: PieceMatching, words: Wording, carrier: str = "OmniMech") -> Iterator[RefitChange]:
    reason = f"an {carrier}'s pod equipment"
    for pieces in _with_own_ammunition(matching.removed, []):
        yield change(RefitClass.A, words.removal(pieces), reason, before=pieces)
    for pieces in _with_own_ammunition(matching.added, []):
        yield change(RefitClass.A, words.addition(pieces), reason, after=pieces)
    for before, after in moves(matching):
        yield change(RefitClass.A, words.move(before, after), reason, before, after)
    yield from bin_changes(matching, words)


def moves(matching: PieceMatching) -> Iterable[tuple[list[Piece], list[Piece]]]:
    """Like pieces that make the same move make one change."""
    groups: dict[Hashable, tuple[list[Piece], list[Piece]]] = defaultdict(lambda: ([], []))
    for before, after in filter(has_moved, matching.kept):
        were, are = groups[before.key, before.place, after.place]
        were.append(before)
        are.append(after)
    return groups.values()


def _claimed(swaps: list[Swap], removed: list[Piece], added: list[Piece]) -> list[Swap]:
    for swap in swaps:
        removed[:] = [piece for piece in removed if piece not in swap.before]
        added[:] = [piece for piece in added if piece not in swap.after]
    return swaps


def _other_swaps(removed: list[Piece], added: list[Piece], *, slotless: bool) -> list[Swap]:
    """Pair what is left, section by section. Whatever would be class D on its own has first pick."""
    swaps: list[Swap] = []
    for after in sorted(
        added, key=lambda piece: (piece.role in (Role.AMMO, Role.HEAT_SINK), not piece.slots)
    ):
        options = [before for before in removed if before.slots and share_a_section(before, after)]
        if not slotless and after.role in (Role.AMMO, Role.HEAT_SINK):
            # These are class C anyway, so they are paired only where that reads well: one bin for another.
            follows = any(feeds(after, piece) for piece in (*added, *(swap.after[0] for swap in swaps)))
            options = [before for before in options if before.role is after.role and not follows]
        if options and after.slots:
            before = max(options, key=lambda p: (p.fitting.item == after.fitting.item, p.role is after.role))
            swaps += _claimed([Swap([before], [after])], removed, added)
    return swaps


def _with_own_ammunition(pieces: list[Piece], swapped: list[list[Piece]]) -> list[list[Piece]]:
    """Group like pieces, and list each bin with its weapon, whether that is among them or in a swap."""
    groups: dict[Hashable, list[Piece]] = defaultdict(list)
    for piece in sorted(pieces, key=lambda piece: bool(piece.feeds)):
        fed = [side for side in (*swapped, *groups.values()) if feeds(piece, side[0])]
        if fed:
            min(fed, key=len).append(piece)
        else:
            anywhere = piece.role in (Role.HEAT_SINK, Role.JUMP_JET)
            groups[piece.key, None if anywhere else piece.sections].append(piece)
    return list(groups.values())


def _heavy_swap(swap: Swap, words: Wording) -> RefitChange:
    old, new = swap.before[0], swap.after[0]
    refit_class, reason = RefitClass.C, "a swap of something other than a weapon"
    if old.role is new.role is Role.WEAPON:
        reason = "the new weapon takes more slots, counting ammunition"
    if is_targeting_computer(new.fitting.item) and old.fitting.item == new.fitting.item:
        text = f"Swap {old.part.name} for {new.part.name}"
        return change(refit_class, text, "a targeting computer of another size", swap.before, swap.after)
    refit_class, reason = _special_class(new) or (refit_class, reason)
    return change(refit_class, words.swap(swap.before, swap.after), reason, swap.before, swap.after)


def _addition_class(piece: Piece) -> tuple[RefitClass, str]:
    if piece.role in (Role.AMMO, Role.HEAT_SINK):
        return RefitClass.C, "adding ammunition or a heat sink"
    return _special_class(piece) or (RefitClass.D, "a new item where there was none")


def _special_class(piece: Piece) -> tuple[RefitClass, str] | None:
    """The class of a 'Mech's new item, where it makes no difference what the item replaces."""
    if _is_case(piece):
        return RefitClass.E, "installing CASE"
    if piece.role is Role.ACTUATOR:
        return RefitClass.D, "adding an actuator"
    if piece.role is Role.EQUIPMENT and any(name in squash(piece.fitting.item) for name in _ELECTRONICS):
        return RefitClass.D, "installing ECM, C3 or a targeting computer"
    return None


def _is_case(piece: Piece) -> bool:
    return squash(piece.fitting.item).endswith(_CASE_NAMES)
