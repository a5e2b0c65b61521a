"""One change of a refit: its class, and how it reads to a player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.rules.words import listed
from workshop.rules.refits.pieces import Piece


class RefitClass(StrEnum):
    """They sort from the least work to the most."""

    A = "A"
    B = "B"
    C = "C"
    D = "D"
    E = "E"
    F = "F"

    @property
    def needs_factory(self) -> bool:
        return self > RefitClass.B


@dataclass(frozen=True)
class RefitChange:
    refit_class: RefitClass
    text: str  # What is done: "Swap the Medium Laser in the left arm for Small Laser".
    reason: str  # Why it has that class: "moving a component".
    sections: tuple[str, ...]
    # A piece that moves is in both.
    before: tuple[Piece, ...] = field(default=(), repr=False, compare=False)
    after: tuple[Piece, ...] = field(default=(), repr=False, compare=False)
    is_reload: bool = False  # R7: only the munition changes, so it adds nothing to the refit's class.

    def __str__(self) -> str:
        if self.is_reload:
            return f"{self.text} (a reload, not a refit)"
        return f"{self.text} (class {self.refit_class}: {self.reason})"


def change(
    refit_class: RefitClass, text: str, reason: str, before: Sequence[Piece] = (), after: Sequence[Piece] = ()
) -> RefitChange:
    sections = tuple(dict.fromkeys(code for piece in (*before, *after) for code in piece.sections))
    return RefitChange(refit_class, text, reason, sections, tuple(before), tuple(after))


@dataclass(frozen=True)
class Wording:
    section_names: Mapping[str, str]

    def removal(self, pieces: Sequence[Piece]) -> str:
        return f"Remove {_named(pieces)} from {self._where(pieces)}"

    def addition(self, pieces: Sequence[Piece]) -> str:
        return f"Add {_named(pieces)} to {self._where(pieces)}"

    def swap(self, before: Sequence[Piece], after: Sequence[Piece]) -> str:
        return f"Swap {_named(before)} for {_named(after)} in {self._where(after[:1])}"

    def move(self, before: Sequence[Piece], after: Sequence[Piece]) -> str:
        source, target, fitting = self._where(before), self._where(after), after[0].fitting
        if source != target:
            return f"Move {_named(before)} from {source} to {target}"
        if before[0].fitting.rear != fitting.rear:
            return f"Turn {_named(before)} in {source} to face the {'rear' if fitting.rear else 'front'}"
        return f"Remount {_named(before)} in {source}"

    def sections(self, codes: Iterable[str]) -> str:
        return "the " + listed(self.section_names[code].lower() for code in codes)

    def _where(self, pieces: Sequence[Piece]) -> str:
        names = (
            "engine" if piece.in_engine else self.section_names[code].lower()
            for piece in pieces
            for code in piece.sections
        )
        return "the " + listed(dict.fromkeys(names))


def _named(pieces: Sequence[Piece]) -> str:
    counts = Counter(piece.name for piece in pieces)
    return listed(name if count == 1 else f"{count} × {name}" for name, count in counts.items())
