"""A sheet read together with a condition: what is left of a unit, and whether it works."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from campaign.designs.catalogue.munitions import loaded_sheet
from campaign.designs.condition import Condition, SectionState
from campaign.designs.sheet import Component, Effect, Role, Section, Sheet, Slot

ENGINE_HITS_TO_DISABLE = 3


class State(StrEnum):
    READY = "ready"
    DAMAGED = "damaged"
    DISABLED = "disabled"
    WRECK = "wreck"


@dataclass(frozen=True)
class Machine:
    """Each bin on its `sheet` has the name, part and full load of the munition that it holds (R7)."""

    sheet: Sheet
    condition: Condition = field(default_factory=Condition)

    def __post_init__(self) -> None:
        object.__setattr__(self, "sheet", loaded_sheet(self.sheet, self.condition.munitions))

    def reloaded(self, munitions: Mapping[Slot, str]) -> "Machine":
        """With these in place of its condition's munitions. A bin that changes is full."""
        condition = self.condition
        for slot in condition.munitions.keys() | munitions.keys():
            if condition.munitions.get(slot) != munitions.get(slot):
                component = self.sheet.by_slot[slot].as_designed
                condition = condition.with_munition(component, munitions.get(slot, component.part.key))
        return Machine(self.sheet, condition)

    def section_state(self, section: Section) -> SectionState:
        return self.condition.section(section.code).state

    def is_attached(self, section: Section) -> bool:
        return self.section_state(section) is SectionState.PRESENT

    def armor_left(self, section: Section) -> int:
        return self._left(section, section.armor, self.condition.section(section.code).armor_lost)

    def rear_left(self, section: Section) -> int:
        return self._left(section, section.rear or 0, self.condition.section(section.code).rear_lost)

    def structure_left(self, section: Section) -> int:
        return self._left(section, section.structure, self.condition.section(section.code).structure_lost)

    def _left(self, section: Section, full: int, lost: int) -> int:
        return 0 if self.section_state(section).is_gone else max(full - lost, 0)

    def points_left(self, effect: Effect) -> int:
        if (component := self.sheet.component_with(effect)) and self.is_absent(component):
            return 0
        return max(effect.points - self.condition.effects.get(effect.key, 0), 0)

    def is_absent(self, component: Component) -> bool:
        return not self.condition.absent.isdisjoint(component.slots)

    def is_bare(self, component: Component) -> bool:
        """F9: it waits to be armed, which is no damage and no job for a repair order."""
        return component.slot in self.condition.bare

    def hits_on(self, component: Component) -> int:
        return len(self.condition.hits.intersection(component.slots))

    def may_roll_for(self, component: Component) -> bool:
        """R2: it is hit, and no roll for it has failed or been missed."""
        hits = self.condition.hits.intersection(component.slots)
        return bool(hits) and hits <= self.condition.new_hits

    def roll_waits_for_a_section(self, component: Component) -> bool:
        """R5: an engine cannot be rolled for while a side torso that held part of it is gone."""
        return bool(self._slots_in_lost_sections(component))

    def keeps_its_roll(self, component: Component) -> bool:
        """R5: nor does that roll lapse, before the torso is replaced or after."""
        has_lost_slots = not self.condition.lost_with_torso.isdisjoint(component.slots)
        return has_lost_slots or self.roll_waits_for_a_section(component)

    def _slots_in_lost_sections(self, component: Component) -> set[Slot]:
        return {slot for slot in component.slots if self.condition.section(slot.section).state.is_gone}

    def as_loaded(self, component: Component) -> Component:
        """For a component of another sheet of the same design: the one in its place here."""
        return self.sheet.by_slot[component.slot]

    def shots_left(self, component: Component) -> int:
        if self.is_absent(component):
            return 0
        return max(self.as_loaded(component).shots - self.condition.shots_fired.get(component.slot, 0), 0)

    def is_intact(self, component: Component) -> bool:
        return not self.is_absent(component) and not self.hits_on(component)

    def is_as_new(self, component: Component) -> bool:
        """It could go into the stores: it is there, has no hit and has all of its shots."""
        is_full = self.shots_left(component) == self.as_loaded(component).shots
        return self.is_intact(component) and is_full and component.slot not in self.condition.unsized_bins

    def is_usable(self, component: Component) -> bool:
        sections = (self.sheet.section(slot.section) for slot in component.slots)
        return self.is_intact(component) and all(map(self.is_attached, sections))

    @property
    def armor_points(self) -> tuple[int, int]:
        """Left, and when whole."""
        sections = self.sheet.sections
        left = sum(self.armor_left(section) + self.rear_left(section) for section in sections)
        return left, sum(section.armor + (section.rear or 0) for section in sections)

    @property
    def troopers_left(self) -> int:
        return sum(self.structure_left(section) for section in self.sheet.sections if section.is_troops)

    @property
    def troopers_lost(self) -> int:
        return self.sheet.troopers - self.troopers_left

    @property
    def is_wiped_out(self) -> bool:
        """U4: it is a squad or a platoon with nobody left."""
        return bool(self.sheet.troopers) and not self.troopers_left

    @property
    def is_wreck(self) -> bool:
        cores = (section for section in self.sheet.sections if section.is_core)
        return self.is_wiped_out or not all(map(self.is_attached, cores))

    @property
    def is_unarmed(self) -> bool:
        weapons = [c for c in self.sheet.components if c.role is Role.WEAPON]
        return bool(weapons) and all(map(self.is_absent, weapons))

    @property
    def awaits_rolls(self) -> bool:
        """Whether it has rolls that it would lose by moving or fighting again."""
        hit = filter(self.may_roll_for, self.sheet.components)
        return not self.is_wreck and not all(map(self.keeps_its_roll, hit))

    @property
    def has_lost_its_cockpit(self) -> bool:
        """It was hit, or went with its section, which is nearly always the head."""
        return any(c.role is Role.COCKPIT and not self.is_usable(c) for c in self.sheet.components)

    @property
    def why_disabled(self) -> str | None:
        if self.is_wiped_out:
            return "it has nobody left"
        for section in self.sheet.sections:
            if (section.is_core or section.is_vital) and not self.is_attached(section):
                return f"its {section.name.lower()} is gone"
        for component in self.sheet.components:
            name, hit_slots = component.name.lower(), self.condition.hits.intersection(component.slots)
            hits = len(hit_slots | self._slots_in_lost_sections(component))
            if component.role in (Role.ENGINE, Role.GYRO, Role.COCKPIT, Role.VITAL) and self.is_absent(
                component
            ):
                return f"it has no {name}"
            if component.disables_when_hit and hits:
                return f"its {name} is hit"
            if component.role is Role.ENGINE and hits >= ENGINE_HITS_TO_DISABLE:
                return f"its engine has {hits} hits"
        return None

    @property
    def state(self) -> State:
        if self.is_wreck:
            return State.WRECK
        if self.why_disabled:
            return State.DISABLED
        return State.READY if self._is_whole else State.DAMAGED

    @property
    def _is_whole(self) -> bool:
        sheet = self.sheet
        if any(self.points_left(effect) < effect.points for effect in sheet.effects):
            return False
        return all(
            self.is_attached(s)
            and (self.armor_left(s), self.rear_left(s), self.structure_left(s))
            == (s.armor, s.rear or 0, s.structure)
            for s in sheet.sections
        ) and all(
            self.is_bare(c) or (self.is_intact(c) and self.shots_left(c) == c.shots) for c in sheet.components
        )


def unarmed(sheet: Sheet) -> Condition:
    """F9: in full working order, with no weapons or ammunition."""
    return Condition().bared([component for component in sheet.components if component.is_armament])
