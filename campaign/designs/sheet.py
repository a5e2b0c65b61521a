"""The record sheet: the one view of a design that damage, repairs and pages work from.

Every kind of unit gives a `Sheet`, so no rule has to ask which kind it has.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from campaign.designs.diagram import Diagram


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
    DRIVE = "drive"  # A vehicle's motive system, or what turns a turret or steadies its guns.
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
    # U3: no source prices it, so a store charges the campaign's own rate for each of these tons of vehicle.
    rated_tons: int = 0

    def list_price(self, vehicle_part_rate: int) -> int | None:
        return None if self.price is None else self.price + self.rated_tons * vehicle_part_rate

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
    is_vital: bool = False  # One hit disables the unit, whatever its role.
    piloting_penalty: int = 0  # While it does not work.
    # The keys of the effects in which its damage is counted. It is hit while any of them has lost points.
    effects: tuple[str, ...] = ()
    # If it is the second item in one slot of a superheavy 'Mech: that slot. Its own is then only a label.
    shares: Slot | None = None
    designed: "Component | None" = None  # R7: set on a bin that holds another munition than its design's.
    is_built_in: bool = False  # U4: it comes and goes with its trooper. A bin that does is reloaded free.

    @property
    def disables_when_hit(self) -> bool:
        return self.is_vital or self.role in (Role.COCKPIT, Role.VITAL)

    @property
    def is_removable(self) -> bool:
        """Whether it is a part of its own, and not one that comes with its section."""
        return not self.is_built_in and self.role not in (Role.JOINT, Role.FILLER)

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
    is_troops: bool = False  # U4: each point of its structure is a trooper, who is replaced and not mended.

    @property
    def is_one_trooper(self) -> bool:
        return self.is_troops and self.structure == 1

    @property
    def structure_name(self) -> str:
        return "troopers" if self.is_troops else "structure"


@dataclass(frozen=True)
class Effect:
    """Damage to a component that is counted in points, as armor is, such as to a motive system."""

    key: str  # Conditions are stored under it, so it never changes.
    name: str
    section: str  # Where pages list it.
    points: int
    counts_up: bool = False  # Players count the points that are lost, as with hits, and not those left.
    hinders_piloting: bool = False  # Each point lost adds one to a piloting roll.

    def shown(self, left: int) -> int:
        """The figure that players go by. Given that figure, it gives the points left."""
        return self.points - left if self.counts_up else left


@dataclass(frozen=True)
class Armor:
    """The unit's kind of armor. `part` is one ton of it, unless it is sold by the point."""

    part: Part
    points_per_ton: Fraction | None  # That is, in one `part`.
    is_sold_by_the_point: bool = False  # U4


CriticalTable = tuple[tuple[Slot, ...] | None, ...]
"""For each total of two dice from 6 to 12, the slots that it can hit. None is a hit on the crew, or worse."""


@dataclass(frozen=True)
class Sheet:
    tons: Fraction | None
    armor: Armor
    sections: tuple[Section, ...]
    components: tuple[Component, ...]
    diagram: Diagram
    effects: tuple[Effect, ...] = ()
    has_numbered_slots: bool = False  # Players find a component by its slot, and not only by its name.
    hit_table: tuple[str, ...] = ()  # The section that each total of two dice hits, from 2 to 12.
    # By section, where a critical hit is rolled on a table and does not pick a slot.
    critical_tables: Mapping[str, CriticalTable] = field(default_factory=dict, hash=False)

    @cached_property
    def troopers(self) -> int:
        """At full strength. A machine has none."""
        return sum(section.structure for section in self.sections if section.is_troops)

    def section(self, code: str) -> Section:
        return next(section for section in self.sections if section.code == code)

    def components_in(self, code: str) -> list[Component]:
        """Everything with a slot in that section, so a split weapon is in two."""
        return [c for c in self.components if any(slot.section == code for slot in c.slots)]

    def effects_in(self, code: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.section == code]

    def component_with(self, effect: Effect) -> Component | None:
        """The one that is rolled for or replaced to mend it, if there is one."""
        return next((component for component in self.components if effect.key in component.effects), None)

    def effects_of_hits(self, slots: Collection[Slot]) -> list[str]:
        """A hit on a component whose damage is counted in effects takes one point of the first of them."""
        return [each.effects[0] for each in self.components if each.effects and each.slot in slots]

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
