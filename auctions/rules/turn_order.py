"""F4: who bids first."""

from collections.abc import Sequence
from enum import StrEnum

Totals = tuple[int, ...]


class Call(StrEnum):
    ODD = "odd"
    EVEN = "even"

    def is_right(self, face: int) -> bool:
        return (self is Call.ODD) == bool(face % 2)


def still_to_roll(totals: Sequence[Totals]) -> list[int]:
    """Given each army's rolls so far, those that are level with another as far as they have rolled."""
    return [
        place
        for place, own in enumerate(totals)
        if any(other[: len(own)] == own for rival, other in enumerate(totals) if rival != place)
    ]


def highest_first(totals: Sequence[Totals]) -> list[int]:
    """A later roll only ever breaks a tie in the earlier ones."""
    return sorted(range(len(totals)), key=totals.__getitem__, reverse=True)


def turn_to_bid(army: str) -> str:
    return f"It is {army}’{'' if army.endswith('s') else 's'} turn to bid."
