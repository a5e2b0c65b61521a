"""Plain designs: vehicles that are whatever the GM states them to be.

Sections and components keep their numbers for good, so editing a design never moves a unit's damage.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from campaign.designs.plain.diagram import decks
from campaign.designs.sheet import (
    WEAPON_CATEGORIES,
    Armor,
    Category,
    Component,
    Part,
    Role,
    Section,
    Sheet,
    Slot,
)
from campaign.designs.stored import Stored
from campaign.designs.unit_kind import MegaMekName

CORE_NUMBER = 1
MAX_SECTIONS = 20
MAX_COMPONENTS = 100
MOST_POINTS = 9999
MOST_TONS = 100_000
MOST_PART_TONS = 999
MOST_SHOTS = 9999


@dataclass(frozen=True)
class PlainSection:
    number: int
    name: str
    price: int | None = None
    armor: int = 0
    structure: int = 1

    @property
    def code(self) -> str:
        return f"S{self.number}"

    @property
    def is_core(self) -> bool:
        return self.number == CORE_NUMBER


@dataclass(frozen=True)
class PlainComponent:
    number: int
    section: int
    name: str
    category: Category = Category.EQUIPMENT
    price: int | None = None
    shots: int = 0
    is_vital: bool = False
    tons: Fraction | None = None
    feeds: str = ""  # For ammunition: the name of its weapon, where its own name does not say.

    @property
    def role(self) -> Role:
        if self.category in WEAPON_CATEGORIES:
            return Role.WEAPON
        if self.category is Category.AMMO:
            return Role.AMMO
        return Role.VITAL if self.is_vital else Role.EQUIPMENT

    @property
    def is_armament(self) -> bool:
        return self.role in (Role.WEAPON, Role.AMMO)

    @property
    def part(self) -> Part:
        return _part(self.name, self.category, self.price, self.tons)

    @property
    def slot(self) -> Slot:
        return Slot(f"S{self.section}", self.number)


@dataclass(frozen=True)
class PlainDesign(Stored):
    name: str
    tons: Fraction | None = None
    armor_points_per_ton: int | None = None
    armor_price_per_ton: int | None = None
    sections: tuple[PlainSection, ...] = (PlainSection(CORE_NUMBER, "Hull"),)
    components: tuple[PlainComponent, ...] = ()
    last_number: int = CORE_NUMBER
    variant_of: str = ""
    name_in_megamek: MegaMekName | None = None  # If it came from one of MegaMek's files (U1).

    year: ClassVar[None] = None
    tech_base: ClassVar[None] = None

    @property
    def model(self) -> str:
        """A variant changes its whole name."""
        return self.name

    @property
    def chassis(self) -> str:
        """A variant takes the armor and sections of the design that it came from."""
        return self.variant_of or self.name

    def to_data(self) -> dict[str, Any]:
        """Reports hold a hash of this, so a design that was stored without a field stays as it was."""
        data = super().to_data()
        if self.name_in_megamek is None:
            del data["name_in_megamek"]
        return data

    def variant(self, name: str) -> "PlainDesign":
        return replace(self, name=name, variant_of="" if name == self.chassis else self.chassis)

    @property
    def next_number(self) -> int:
        return self.last_number + 1

    def with_section(self, section: PlainSection) -> "PlainDesign":
        """Add the section, or replace the one that has its number."""
        sections = {s.number: s for s in (*self.sections, section)}
        return replace(
            self, sections=tuple(sections.values()), last_number=max(self.last_number, section.number)
        )

    def with_component(self, component: PlainComponent) -> "PlainDesign":
        """Add the component, or replace the one that has its number."""
        components = {c.number: c for c in (*self.components, component)}
        return replace(
            self, components=tuple(components.values()), last_number=max(self.last_number, component.number)
        )

    def without(self, number: int) -> "PlainDesign":
        """Remove a component, or a section with all it holds."""
        return replace(
            self,
            sections=tuple(s for s in self.sections if s.number != number),
            components=tuple(c for c in self.components if number not in (c.number, c.section)),
        )


def weapon_fed_by(ammunition: PlainComponent, among: Sequence[PlainComponent]) -> PlainComponent | None:
    """The weapon it is said to feed, else the one in its name, else the only one that could need it."""
    if ammunition.role is not Role.AMMO:
        return None
    weapons = {c.name.casefold(): c for c in among if c.role is Role.WEAPON}
    if ammunition.feeds:
        return weapons.get(ammunition.feeds.casefold())
    if named := [name for name in weapons if f" {name} " in f" {ammunition.name.casefold()} "]:
        return weapons[max(named, key=len)]
    guns = [c for c in weapons.values() if c.category in (Category.BALLISTIC, Category.MISSILE)]
    return guns[0] if len(guns) == 1 else None


def ammunition_for(weapon: PlainComponent, among: Sequence[PlainComponent]) -> list[PlainComponent]:
    """Cheapest first."""
    found = [c for c in among if (fed := weapon_fed_by(c, among)) and fed.part.key == weapon.part.key]
    return sorted(found, key=lambda c: (c.price or 0, c.name))


def plain_sheet(design: PlainDesign) -> Sheet:
    armor = _part(f"{design.chassis} armor", Category.ARMOR, design.armor_price_per_ton)
    points = design.armor_points_per_ton
    sections = tuple(_section(design, section) for section in design.sections)
    return Sheet(
        tons=design.tons,
        armor=Armor(armor, None if points is None else Fraction(points)),
        sections=sections,
        components=tuple(
            Component(c.name, c.part, c.role, (c.slot,), shots=c.shots) for c in design.components
        ),
        diagram=decks(sections),
    )


def _section(design: PlainDesign, section: PlainSection) -> Section:
    spare = _part(f"{design.chassis} {section.name}", Category.SECTION, section.price)
    return Section(
        code=section.code,
        name=section.name,
        armor=section.armor,
        rear=None,
        structure=section.structure,
        slot_count=sum(component.section == section.number for component in design.components),
        part=None if section.is_core else spare,
        is_core=section.is_core,
    )


def _part(name: str, category: Category, price: int | None, tons: Fraction | None = None) -> Part:
    tons = Fraction(1) if category in (Category.ARMOR, Category.AMMO) else tons or Fraction(0)
    return Part(f"plain:{category}:{name.casefold()}", name, category, tons, price)
