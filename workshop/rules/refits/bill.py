"""The parts that a refit uses and the parts that it frees."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from campaign.designs.condition import Condition
from campaign.designs.sheet import Armor, Part
from campaign.designs.tonnage import up_to_half_ton
from campaign.rules.words import counted
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece


@dataclass(frozen=True)
class Scrap:
    """Something that comes off the unit and is not worth keeping."""

    part: Part
    reason: str

    def __str__(self) -> str:
        return f"{self.part.name} ({self.reason})"


@dataclass(frozen=True)
class Bill:
    """A part that only moves is in none of these, and nor is a removed one that the unit had already lost."""

    needed: Mapping[Part, int]
    to_stores: Mapping[Part, int]
    scrapped: tuple[Scrap, ...]


@dataclass(frozen=True)
class Plating:
    """The armor that is really on a unit, which is less than its design's if it is damaged."""

    armor: Armor
    points: int
    whole: bool


def bill_of_parts(matching: PieceMatching, condition: Condition, was: Plating, now: Plating) -> Bill:
    # The sheet has no place for damage inside the engine, so a broken heat sink is replaced on its way in.
    renewed = [(a, b) for a, b in matching.kept if b.in_engine and any(a.wear(condition))]
    needed = Counter(piece.part for piece in (*matching.added, *(after for _, after in renewed)))
    to_stores: Counter[Part] = Counter()
    scrapped = []
    for piece in (*matching.removed, *(before for before, _ in renewed)):
        if piece.is_absent(condition):
            continue
        if reason := _why_scrapped(piece, condition):
            scrapped.append(Scrap(piece.part, reason))
        else:
            to_stores[piece.part] += 1

    same = was.armor.part.key == now.armor.part.key
    staying = min(was.points, now.points) if same else 0
    whole = was.whole and now.whole
    needed[now.armor.part] += ceil(_tons_above(staying, now, whole=whole))
    freed = _tons_above(staying, was, whole=whole)
    to_stores[was.armor.part] += floor(freed)
    if odd := ceil(freed % 1 * (was.armor.points_per_ton or 0)):
        scrapped.append(Scrap(was.armor.part, f"{counted(odd, 'point')}, short of a whole ton"))
    return Bill(dict(+needed), dict(+to_stores), tuple(scrapped))


def _why_scrapped(piece: Piece, condition: Condition) -> str | None:
    worn_frame = piece.key.startswith("structure:") and any(
        s.structure_lost for s in condition.sections.values()
    )
    if piece.is_hit(condition) or worn_frame:
        return "damaged"
    return "not full" if piece.is_short_of_shots(condition) else None


def _tons_above(points: int, plating: Plating, *, whole: bool) -> Fraction:
    """Whole armor weighs what its design says, in half tons. Damaged armor counts to the point."""
    if (per_ton := plating.armor.points_per_ton) is None:
        return Fraction(0)
    if whole:
        return up_to_half_ton(plating.points / per_ton) - up_to_half_ton(points / per_ton)
    return (plating.points - points) / per_ton
