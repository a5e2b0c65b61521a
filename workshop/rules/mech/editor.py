"""The editor's operations on a 'Mech."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from campaign.designs.catalogue.equipment import Appraisals
from campaign.designs.errors import EditRefused
from campaign.designs.mech import construction, editing, placement
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.editing import System
from campaign.designs.mech.editing.items import SPLIT
from campaign.designs.mech.mech_sheet import mech_sheet
from campaign.designs.menus import FittedItem, MenuOption
from campaign.designs.sheet import Role, Sheet, Slot
from campaign.designs.unit_kind import Blueprint


@dataclass(frozen=True)
class MechEditor:
    design: MechDesign
    appraisals: Appraisals

    help_with_choices = "To find ammunition, first add its weapon to the design or the basket."

    @property
    def sheet(self) -> Sheet:
        return mech_sheet(self.design, self.appraisals)

    @cached_property
    def tons_left(self) -> Fraction:
        return construction.tons_left(self.design, self.appraisals)

    @cached_property
    def slots_left(self) -> int:
        return construction.slots_left(self.design, self.appraisals)

    @property
    def free_slots(self) -> Mapping[str, int]:
        return construction.free_slots(self.design)

    @property
    def cautions(self) -> list[str]:
        lacking = {
            "It has no armor.": not self.design.armor_points,
            "It has no weapons.": all(c.role is not Role.WEAPON for c in self.sheet.components),
        }
        return [*(text for text, is_so in lacking.items() if is_so), *construction.cautions(self.design)]

    def contents(self) -> list[FittedItem]:
        return editing.contents(self.design, self.appraisals)

    def choices(self, section: str, chosen: Collection[str] = ()) -> list[MenuOption]:
        return editing.equipment_choices(self.design, section, self.appraisals, chosen=chosen)

    def places_to_add(self, section: str) -> dict[str, str]:
        """The section alone, or for a large weapon, running on into a neighbour."""
        neighbours = (
            s for s in self.sheet.sections if s.code != section and placement.may_span((section, s.code))
        )
        return {section: "All in this section"} | {
            f"{section}{SPLIT}{s.code}": f"Split with the {s.name.lower()}" for s in neighbours
        }

    def places_to_move(self, slot: Slot) -> dict[str, str]:
        return editing.places_to_move(self.design, slot, self.appraisals)

    def add_all(self, keys: Sequence[str], place: str) -> MechDesign:
        return editing.add_all(self.design, keys, place)

    def with_added(self, keys: Sequence[str], place: str) -> "MechEditor":
        return replace(self, design=self.add_all(keys, place))

    def swap(self, slot: Slot, key: str) -> MechDesign:
        return editing.swap(self.design, slot, key, self.appraisals)

    def move(self, slot: Slot, place: str) -> MechDesign:
        return editing.move(self.design, slot, place, self.appraisals)

    def remove(self, slot: Slot) -> MechDesign:
        return editing.remove(self.design, slot, self.appraisals)

    def turn(self, slot: Slot) -> MechDesign:
        return editing.turn(self.design, slot, self.appraisals)

    def remount(self, slot: Slot, *, pod: bool) -> MechDesign:
        return editing.set_pod(self.design, slot, pod=pod, appraisals=self.appraisals)

    def set_systems(self, walk: int | None, types: Mapping[str, str], sinks: int | None) -> MechDesign:
        if unknown := types.keys() - set(System):
            raise EditRefused(f"A ’Mech has no system called {min(unknown)}.")
        mech = self.design if walk is None else editing.set_walk(self.design, walk)
        for system, key in types.items():
            mech = editing.set_system(mech, System(system), key)
        return mech if sinks is None else editing.set_heat_sinks(mech, sinks)

    def set_armor(
        self, front: Mapping[str, int], rear: Mapping[str, int], armor: str, *, maximise: bool
    ) -> MechDesign:
        mech = editing.set_system(self.design, System.ARMOR, armor or self.design.armor)
        for code, points in front.items():
            mech = editing.set_armor(mech, code, points, rear.get(code, 0))
        return editing.maximise_armor(mech, self.appraisals) if maximise else mech

    def side_effects(self, changed: Blueprint) -> list[str]:
        return editing.side_effects(self.design, changed) if isinstance(changed, MechDesign) else []

    def rename(self, name: str, chassis: str | None = None) -> MechDesign:
        return editing.rename(self.design, model=name, chassis=chassis)
