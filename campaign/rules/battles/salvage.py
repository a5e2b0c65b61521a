"""W4, F11: who gets what a battle leaves on the field."""

import itertools
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import TypeVar

from campaign.designs.machine import State

Claimant = TypeVar("Claimant")

LISTED_BY_THE_GM = "listed by the GM"  # In place of a misfortune, for a unit that had none.


class SalvageRights(StrEnum):
    NONE = "none"
    SHARED = "shared"
    FULL = "full"

    @property
    def meaning(self) -> str:
        return {
            SalvageRights.NONE: "No salvage: the Fixers take every unit that the opposition loses",
            SalvageRights.SHARED: "Shared salvage: the army gets every second unit that the opposition loses",
            SalvageRights.FULL: "Full salvage: the army gets every unit that the opposition loses",
        }[self]


class SalvageOutcome(StrEnum):
    KEPT = "kept"
    AWARDED = "awarded"
    FIXERS = "fixers"


def misfortune(state: str, *, is_abandoned: bool, is_salvage_in_a_file: bool = False) -> str:
    """Completes “It was …”, for a unit that is left on the field. Empty for one that came through."""
    if state in (State.WRECK, State.DISABLED):
        return "wrecked" if state == State.WRECK else "disabled"
    if is_abandoned:
        return "abandoned"
    return "disabled" if is_salvage_in_a_file else ""


def turns_to_claim(rights: SalvageRights, claimants: Sequence[Claimant]) -> Iterator[Claimant | None]:
    """Whose turn it is at each of the opposition's losses, without end. None is the Fixers'."""
    if rights is SalvageRights.NONE or not claimants:
        return itertools.repeat(None)
    if rights is SalvageRights.FULL:
        return itertools.cycle(claimants)
    return itertools.cycle(turn for claimant in claimants for turn in (claimant, None))
