"""C1: any change of armor is class C, on every kind of unit that is priced from its parts."""

from collections.abc import Iterator
from typing import Protocol

from workshop.rules.refits.changes import RefitChange, RefitClass, Wording


class Armored(Protocol):
    @property
    def armor(self) -> str: ...

    @property
    def armor_label(self) -> str: ...

    @property
    def armor_points(self) -> int: ...


def armor_change(
    old: Armored, new: Armored, words: Wording, *, changed: tuple[str, ...], every: tuple[str, ...]
) -> Iterator[RefitChange]:
    """`changed` has the codes of the sections whose points differ, and `every` those of them all."""
    if old.armor != new.armor:
        text = f"Change the armor from {old.armor_label} to {new.armor_label}"
        yield RefitChange(RefitClass.C, text, "another type of armor", every)
    elif old.armor_points != new.armor_points:
        text = f"Change the armor from {old.armor_points} to {new.armor_points} points"
        yield RefitChange(RefitClass.C, text, "another amount of armor", changed)
    elif changed:
        text = f"Shift armor on {words.sections(changed)}"
        yield RefitChange(RefitClass.C, text, "redistributing armor", changed)
