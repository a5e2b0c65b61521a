"""What an armoury may hold, whether it is typed into a form or read from a file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal

from campaign.designs.sheet import Category
from campaign.rules.words import counted, tonnage

MOST_ARMAMENTS = 200


@dataclass(frozen=True)
class ArmouryItem:
    """One line of an armoury."""

    name: str
    category: Category
    price: int
    tons: Decimal | None = None
    shots: int | None = None
    feeds: str = ""

    @property
    def is_ammunition(self) -> bool:
        return self.category is Category.AMMO

    def faults(self, weapons: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each with the field it lies in. `weapons` are the names of the armoury's own."""
        if not self.is_ammunition:
            if self.shots:
                yield "shots", f"A weapon has no shots. List the {self.shots:,} under its ammunition."
            if self.feeds:
                yield "feeds", f"Only ammunition can be for “{self.feeds}”, and this is a weapon."
            return
        if not self.shots:
            yield "shots", "Say how many shots a ton of it holds."
        if self.tons not in (None, 1):
            yield "tons", f"Ammunition comes by the ton, not by {self.tons}. Give the price and shots of one."
        if self.feeds and self.feeds.casefold() not in map(str.casefold, weapons):
            yield "feeds", f"“{self.feeds}” is not a weapon in this armoury."

    def __str__(self) -> str:
        facts = (
            "ammunition" if self.is_ammunition else self.category.value,
            self.feeds and f"for {self.feeds}",
            self.shots and counted(self.shots, "shot"),
            self.tons is not None and tonnage(self.tons),
            f"price {self.price:,}",
        )
        return ", ".join(fact for fact in facts if isinstance(fact, str) and fact)
