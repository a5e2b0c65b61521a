"""What an armoury may hold, whether it is typed into a form or read from a file."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pydantic import Field

from campaign.designs.plain.design import MOST_PART_TONS, MOST_SHOTS
from campaign.designs.sheet import WEAPON_CATEGORIES, Category
from campaign.rules.inputs import Amount, Name, OptionalName, within
from campaign.rules.words import counted, tonnage

MOST_ARMAMENTS = 200

PartTons = Annotated[Decimal, within(0, MOST_PART_TONS), Field(decimal_places=3)]


@dataclass(frozen=True)
class ArmouryItem:
    """One line of an armoury."""

    name: Name
    category: Category
    price: Amount
    tons: PartTons | None = None
    shots: Annotated[int, within(1, MOST_SHOTS)] | None = None
    feeds: OptionalName = ""

    @property
    def is_ammunition(self) -> bool:
        return self.category is Category.AMMO

    def faults(self, weapons: Collection[str]) -> Iterator[tuple[str, str]]:
        """Each with the field it lies in. `weapons` are the names of the armoury's own."""
        if self.category not in (*WEAPON_CATEGORIES, Category.AMMO):
            yield "category", "An armoury holds only weapons and ammunition."
        if not self.is_ammunition:
            if self.shots:
                yield (
                    "shots",
                    "Only ammunition has shots. "
                    f"Enter the {self.shots:,} shots on this weapon’s ammunition instead.",
                )
            if self.feeds:
                yield "feeds", f"Only ammunition can be for “{self.feeds}”, and this is a weapon."
            return
        if not self.shots:
            yield "shots", "Enter the number of shots per ton."
        if self.tons not in (None, 1):
            yield (
                "tons",
                f"Ammunition must weigh 1 ton, not {self.tons}. Enter the price and shots for one ton.",
            )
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
