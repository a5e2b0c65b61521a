"""Pairing new weapons with the ones they replace, in the way that gives the lowest class."""

from collections.abc import Hashable, Iterator, Mapping, Set
from dataclasses import dataclass, field
from itertools import islice, product
from typing import TypeVar

from campaign.designs.sheet import Role
from workshop.rules.refits.changes import RefitClass
from workshop.rules.refits.pieces import Piece

# The most ways of sharing new ammunition among new weapons that are tried.
_MOST_SHARINGS = 64

Thing = TypeVar("Thing", bound=Hashable)


@dataclass
class Swap:
    """Each side is a weapon or other item, followed by the ammunition that goes with it."""

    before: list[Piece] = field(default_factory=list)
    after: list[Piece] = field(default_factory=list)


def weapon_class(old: Piece, new: Piece) -> RefitClass:
    return RefitClass.A if old.part.category == new.part.category else RefitClass.B


def share_a_section(old: Piece, new: Piece) -> bool:
    return not old.in_engine and not new.in_engine and not set(old.sections).isdisjoint(new.sections)


def feeds(ammo: Piece, weapon: Piece) -> bool:
    return weapon.fitting.item in ammo.feeds


def may_replace(old: Piece, new: Piece, reused: Set[str]) -> bool:
    """Whether two weapons can be a swap, size apart. `reused` has the kinds that both come off and go on."""
    # Turning a weapon round is class C, and must not pass for a swap with itself or its neighbour.
    is_turned = old.fitting.rear != new.fitting.rear and {old.key, new.key} & reused
    return old.key != new.key and not is_turned and share_a_section(old, new)


def field_swaps(removed: list[Piece], added: list[Piece]) -> list[Swap]:
    """The swaps of class A and B: weapon for weapon in one section, in no more slots, ammunition counted."""
    old = [piece for piece in removed if piece.role is Role.WEAPON]
    new = [p for p in added if p.role is Role.WEAPON and any(share_a_section(o, p) for o in old)]
    bins = [piece for piece in removed if piece.feeds]
    best: list[Swap] = []
    for loads in islice(_sharings(new, [piece for piece in added if piece.feeds]), _MOST_SHARINGS):
        best = max(best, _paired(old, loads, bins), key=_merit)
        if _merit(best) == (len(new), len(new)):
            break
    return best


def _merit(swaps: list[Swap]) -> tuple[int, int]:
    return len(swaps), sum(weapon_class(swap.before[0], swap.after[0]) is RefitClass.A for swap in swaps)


def _sharings(weapons: list[Piece], bins: list[Piece]) -> Iterator[dict[Piece, list[Piece]]]:
    """Ways to give each new bin to a new weapon that it feeds, the most even first."""
    bins = [ammo for ammo in bins if any(feeds(ammo, weapon) for weapon in weapons)]
    takers = []
    for index, ammo in enumerate(sorted(bins, key=lambda ammo: ammo.feeds)):
        fed = [weapon for weapon in weapons if feeds(ammo, weapon)]
        turn = index % len(fed)
        takers.append([(weapon, ammo) for weapon in fed[turn:] + fed[:turn]])
    for sharing in product(*takers):
        yield {weapon: [weapon, *(ammo for w, ammo in sharing if w is weapon)] for weapon in weapons}


def _paired(old: list[Piece], loads: dict[Piece, list[Piece]], bins: list[Piece]) -> list[Swap]:
    def shortfall(before: Piece, after: Piece) -> int:
        return sum(piece.size for piece in loads[after]) - before.size

    reused = {piece.key for piece in old} & {piece.key for piece in loads}

    def fits(before: Piece, after: Piece) -> bool:
        freed = sum(feeds(ammo, before) for ammo in bins)
        return may_replace(before, after, reused) and shortfall(before, after) <= freed

    options = {
        after: sorted((o for o in old if fits(o, after)), key=lambda o: max(shortfall(o, after), 0))
        for after in loads
    }
    alike = {after: [o for o in options[after] if weapon_class(o, after) is RefitClass.A] for after in loads}
    pairs: dict[Piece, Piece] = {}
    for choices in (alike, options):
        for after in loads:
            if after not in pairs.values():
                assign(after, choices, pairs, set())

    swaps, spare = [], list(bins)
    for before, after in sorted(pairs.items(), key=lambda pair: shortfall(*pair)):
        needed = max(shortfall(before, after), 0)
        if len(freed := [ammo for ammo in spare if feeds(ammo, before)][:needed]) == needed:
            spare = [ammo for ammo in spare if ammo not in freed]
            swaps.append(Swap([before, *freed], loads[after]))
    return swaps


def assign(
    need: Thing, choices: Mapping[Thing, list[Thing]], taken: dict[Thing, Thing], tried: set[Thing]
) -> bool:
    """Give `need` one of its choices, moving earlier takers on to their other choices if that frees one."""
    for choice in sorted(choices[need], key=taken.__contains__):
        if choice not in tried:
            tried.add(choice)
            if choice not in taken or assign(taken[choice], choices, taken, tried):
                taken[choice] = need
                return True
    return False
