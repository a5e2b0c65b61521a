"""The record sheet: the one view of a design that damage, repairs and pages work from.

Every kind of unit gives a `Sheet`, so no rule has to ask which kind it has.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from campaign.designs.figure import Figure


class Category(StrEnum):
    """The shelf a part is sold from."""

    ENERGY = "energy"
    BALLISTIC = "ballistic"
    MISSILE = "missile"
    PHYSICAL = "physical"
    EQUIPMENT = "equipment"
    AMMO = "ammo"
    ARMOR = "armor"
    SYSTEM = "system"
    SECTION = "section"


WEAPON_CATEGORIES = (Category.ENERGY, Category.BALLISTIC, Category.MISSILE, Category.PHYSICAL)


class Role(StrEnum):
    """What a component does for its unit."""

    ENGINE = "engine"
    GYRO = "gyro"
    COCKPIT = "cockpit"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life support"
    JOINT = "joint"  # A hip or shoulder: it comes with its section and is never a spare.
    ACTUATOR = "actuator"
    HEAT_SINK = "heat sink"
    JUMP_JET = "jump jet"
    WEAPON = "weapon"
    AMMO = "ammo"
    EQUIPMENT = "equipment"
    VITAL = "vital"  # On a plain design: one hit here disables the unit.
    FILLER = "filler"  # Slots taken by the structure, armor or myomer: they come with the section.


@dataclass(frozen=True)
class Part:
    """Something that can be bought and kept in the stores. Parts with one key are interchangeable."""

    key: str
    name: str
    category: Category
    tons: Fraction
    price: int | None
    clan: bool = False
    tech_rating: str = ""  # A to F, where the equipment list or the construction rules give one.

    def repriced(self, prices: Mapping[str, int]) -> "Part":
        """At the GM's price, if `prices` has one under its key."""
        return replace(self, price=prices[self.key]) if self.key in prices else self


class Slot(NamedTuple):
    """A place on the sheet. Numbers count from 1."""

    section: str
    number: int

    def __str__(self) -> str:
        return f"{self.section}-{self.number}"

    @classmethod
    def parse(cls, text: str) -> "Slot":
        section, _, number = text.rpartition("-")
        return cls(section, int(number))


@dataclass(frozen=True)
class Component:
    """A part as fitted. An ammunition bin's part is the whole ton that reloads it."""

    name: str
    part: Part
    role: Role
    slots: tuple[Slot, ...]
    hittable: bool = True
    rear: bool = False
    shots: int = 0
    half_ton: bool = False
    # If it is the second item in one slot of a superheavy 'Mech: that slot. Its own is then only a label.
    shares: Slot | None = None
    designed: "Component | None" = None  # R7: set on a bin that holds another munition than its design's.

    @property
    def as_designed(self) -> "Component":
        return self.designed or self

    @property
    def slot(self) -> Slot:
        """The slot that identifies this component: its first."""
        return self.slots[0]

    @property
    def is_armament(self) -> bool:
        return self.role in (Role.WEAPON, Role.AMMO)


@dataclass(frozen=True)
class Section:
    code: str
    name: str
    armor: int
    rear: int | None
    structure: int
    slot_count: int
    part: Part | None = None  # The bare replacement; the core has none.
    is_core: bool = False
    is_vital: bool = False  # Losing it disables the unit, though it can be replaced.
    is_limb: bool = False  # It can be blown off whole.
    is_leg: bool = False
    hangs_from: str | None = None
    passes_hits_to: str | None = None  # Where a critical hit goes if there is nothing here to take it.


@dataclass(frozen=True)
class Effect:
    """Damage that is in no slot, such as to a motive system. It is counted in points, as armor is."""

    key: str  # Conditions are stored under it, so it never changes.
    name: str
    section: str  # Where pages list it.
    points: int
    part: Part | None = None  # One of these mends it, however many points are lost. With none, that is free.
    is_vital: bool = False  # With no points left, the unit is disabled.


@dataclass(frozen=True)
class Armor:
    """The unit's kind of armor. `part` is one ton of it."""

    part: Part
    points_per_ton: Fraction | None


@dataclass(frozen=True)
class Sheet:
    tons: Fraction | None
    armor: Armor
    sections: tuple[Section, ...]
    components: tuple[Component, ...]
    figure: Figure
    effects: tuple[Effect, ...] = ()
    has_numbered_slots: bool = False  # Players find a component by its slot, and not only by its name.
    hit_table: tuple[str, ...] = ()  # The section that each total of two dice hits, from 2 to 12.

    def section(self, code: str) -> Section:
        return next(section for section in self.sections if section.code == code)

    def components_in(self, code: str) -> list[Component]:
        """Everything with a slot in that section, so a split weapon is in two."""
        return [c for c in self.components if any(slot.section == code for slot in c.slots)]

    def effects_in(self, code: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.section == code]

    def distinct_name(self, component: Component) -> str:
        """Its name, and which it is where a section has two bins of one ammunition."""
        if component.role is not Role.AMMO:
            return component.name
        alike = [each for each in self.components_in(component.slot.section) if each.name == component.name]
        if len(alike) == 1:
            return component.name
        if not self.has_numbered_slots:
            return f"{component.name} #{alike.index(component) + 1}"
        second = ", second bin" if component.shares else ""
        return f"{component.name} in slot {(component.shares or component.slot).number}{second}"

    def name_in_place(self, component: Component) -> str:
        return f"{self.distinct_name(component)} ({self.section(component.slot.section).name.lower()})"

    def struck_with(self, slot: Slot) -> set[Slot]:
        """A critical hit takes out both of the items that share a slot."""
        return {slot, *(component.slot for component in self.components if component.shares == slot)}

    @cached_property
    def munitions(self) -> dict[Slot, str]:
        """R7: the key of the munition in each bin that holds another than its design's."""
        return {component.slot: component.part.key for component in self.components if component.designed}

    @cached_property
    def by_slot(self) -> dict[Slot, Component]:
        return {slot: component for component in self.components for slot in component.slots}
