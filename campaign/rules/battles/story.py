"""W8: what a battle came to, and how the armies stand. It is all plain text, to be told anywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import Annotated, Literal

from campaign.rules.inputs import within

MOST_SIDES = 8
Side = Annotated[int, within(1, MOST_SIDES)]
DRAW: Literal["draw"] = "draw"
Winner = Side | Literal["draw"]
_LONGEST_QUOTE = 300


@dataclass(frozen=True)
class AfterActionNote:
    army: str
    text: str  # In Markdown.


@dataclass(frozen=True)
class BattleStory:
    """Each part is made of whole sentences."""

    name: str
    path: str  # Of the battle's page.
    result: str  # Empty until the GM gives it.
    kills: tuple[str, ...]
    losses: tuple[str, ...]
    salvage: tuple[str, ...]
    notes: tuple[AfterActionNote, ...]

    def in_words(self) -> Iterator[str]:
        """For a message, which has room for only the start of a long note."""
        yield from filter(None, (self.result, *self.kills, *self.losses, *self.salvage))
        for note in self.notes:
            yield f"{note.army} wrote: {shorten(note.text, _LONGEST_QUOTE, placeholder=' …')}"


@dataclass(frozen=True)
class ArmyStanding:
    army: str
    won: int
    drawn: int
    lost: int
    kills: int

    @property
    def fought(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def rank(self) -> tuple[int, ...]:
        """The least is the best: most wins, then most draws, then fewest defeats, then most kills."""
        return -self.won, -self.drawn, self.lost, -self.kills
