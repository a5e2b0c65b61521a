"""The editor's operations on a plain design."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.designs.errors import EditRefused
from campaign.designs.menus import FittedItem, MenuOption
from campaign.designs.plain.design import MAX_COMPONENTS, PlainComponent, PlainDesign, plain_sheet
from campaign.designs.sheet import Sheet, Slot
from campaign.designs.unit_kind import Blueprint


@dataclass(frozen=True)
class PlainEditor:
    """Only the GM sets prices, so a player builds from the components that the library already has."""

    design: PlainDesign
    components: Mapping[str, PlainComponent]

    # The GM states no weights or slots for a plain design's parts, so it can run out of neither.
    tons_left = slots_left = free_slots = None
    cautions = ()
    help_with_choices = ""

    @property
    def sheet(self) -> Sheet:
        return plain_sheet(self.design)

    def contents(self) -> list[FittedItem]:
        return [
            FittedItem(
                c.name,
                c.slots,
                c.role,
                Fraction(0),
                False,
                False,
                may_remove=True,
                may_move=True,
                may_turn=False,
            )
            for c in self.sheet.components
        ]

    def choices(self, section: str, chosen: Collection[str] = ()) -> list[MenuOption]:
        return [MenuOption(key, component.name, component.part) for key, component in self.components.items()]

    def places_to_add(self, section: str) -> dict[str, str]:
        return {section: "All in this section"}

    def places_to_move(self, slot: Slot) -> dict[str, str]:
        return {
            section.code: section.name for section in self.design.sections if section.code != slot.section
        }

    def add_all(self, keys: Sequence[str], place: str) -> PlainDesign:
        if len(self.design.components) + len(keys) > MAX_COMPONENTS:
            raise EditRefused(f"A design holds at most {MAX_COMPONENTS} components. Remove some first.")
        design = self.design
        for key in keys:
            design = replace(self, design=design)._with(self._listed(key), design.next_number, place)
        return design

    def with_added(self, keys: Sequence[str], place: str) -> "PlainEditor":
        return replace(self, design=self.add_all(keys, place))

    def swap(self, slot: Slot, key: str) -> PlainDesign:
        return self._with(self._listed(key), self._at(slot).number, slot.section)

    def move(self, slot: Slot, place: str) -> PlainDesign:
        return self._with(self._at(slot), slot.number, place)

    def remove(self, slot: Slot) -> PlainDesign:
        return self.design.without(self._at(slot).number)

    def turn(self, slot: Slot) -> PlainDesign:
        raise EditRefused("A plain design’s components have no facing.")

    def remount(self, slot: Slot, *, pod: bool) -> PlainDesign:
        raise EditRefused("A plain design has no pods.")

    def set_systems(self, walk: int | None, types: Mapping[str, str], sinks: int | None) -> PlainDesign:
        raise EditRefused("A plain design has no engine or systems.")

    def set_armor(
        self, front: Mapping[str, int], rear: Mapping[str, int], armor: str, *, maximise: bool
    ) -> PlainDesign:
        """It has no weight to run out of, so its armor can be moved but not added to."""
        total = sum(section.armor for section in self.design.sections)
        if front.keys() != {section.code for section in self.design.sections}:
            raise EditRefused("Enter the armor points for every section of the design.")
        if (placed := sum(front.values())) != total:
            raise EditRefused(f"It carries {total} points of armor, and you have placed {placed}.")
        return replace(
            self.design, sections=tuple(replace(s, armor=front[s.code]) for s in self.design.sections)
        )

    def side_effects(self, changed: Blueprint) -> list[str]:
        return []

    def rename(self, name: str, chassis: str | None = None) -> PlainDesign:
        if not name:
            raise EditRefused("Give the design a name.")
        return self.design.variant(name)

    def _listed(self, key: str) -> PlainComponent:
        if key not in self.components:
            raise EditRefused("No design in the library has that component. Choose one from the list.")
        return self.components[key]

    def _at(self, slot: Slot) -> PlainComponent:
        for component in self.design.components:
            if component.slot == slot:
                return component
        raise EditRefused("There is nothing in that place.")

    def _with(self, component: PlainComponent, number: int, place: str) -> PlainDesign:
        for section in self.design.sections:
            if section.code == place:
                return self.design.with_component(replace(component, number=number, section=section.number))
        raise EditRefused("Choose one of the design’s sections.")
