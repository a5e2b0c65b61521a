"""A 'Mech as it stands: which of its equipment works. Movement, heat and Battle Value all start here."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby

from campaign.designs.catalogue import attachments
from campaign.designs.catalogue.attacks import Attack
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.equipment_state import EquipmentState
from campaign.designs.mech.anatomy import BuiltIn
from campaign.designs.mech.design import MechDesign
from campaign.designs.mech.frame import Frame, frame_of
from campaign.designs.mech.mounts import Mount, mounts, slotless
from campaign.designs.sheet import Role, Slot
from campaign.designs.weapon_figures import WeaponFigures

_MYOMER_TRAITS = {
    "triple-strength": Trait.TSM,
    "industrial-triple-strength": Trait.INDUSTRIAL_TSM,
    "super-cooled": Trait.SUPER_COOLED,
}


@dataclass(frozen=True)
class MechState(EquipmentState[Mount]):
    design: MechDesign
    condition: Condition = field(default_factory=Condition)

    @cached_property
    def frame(self) -> Frame:
        return frame_of(self.design)

    @cached_property
    def mounts(self) -> list[Mount]:
        """All but the filler, with each bin holding the munition that it has now."""
        loaded = self.condition.munitions
        return [
            replace(mount, item=catalogue()[loaded[mount.slot]]) if mount.slot in loaded else mount
            for mount in mounts(self.frame)
            if mount.item.role is not Role.FILLER or mount.armored
        ]

    @cached_property
    def equipment(self) -> list[Mount]:
        return [m for m in self.mounts if not m.fitting.is_built_in and not self._was_taken_out(m)]

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        """The names of what we have no figures for. A GM's appraisal gives only a price and a size."""
        frame = self.frame
        whole = (frame.engine, frame.gyro, frame.cockpit, frame.structure, frame.myomer, frame.armor)
        items = (*whole, frame.heat_sink, *slotless(frame), *(mount.item for mount in self.equipment))
        return tuple(dict.fromkeys(item.full_name for item in items if item.unknown and not item.listing))

    def is_broken(self, mount: Mount) -> bool:
        return not self.broken_slots.isdisjoint(mount.slots)

    def slots_out(self, system: BuiltIn) -> int:
        """How many of its slots are hit, or went with their section."""
        mounted = (mount for mount in self.mounts if mount.fitting.item == system)
        return sum(len(self.broken_slots.intersection(mount.slots)) for mount in mounted)

    def count_in(self, code: str, trait: Trait) -> int:
        if not self.count(trait):
            return 0
        return sum(mount.home == code and trait in mount.item.traits for mount in self.working)

    def attached_to(self, weapon: Mount) -> Mount | None:
        return self._attachments.get(weapon.slot)

    def guns_in(self, array: Mount) -> list[Mount]:
        beside = self._by_section[array.home]
        guns = attachments.arrays([mount.item for mount in beside])[beside.index(array)]
        return [beside[position] for position in guns]

    def _was_taken_out(self, mount: Mount) -> bool:
        return not self.condition.absent.isdisjoint(mount.slots) and all(
            map(self.is_attached, mount.sections)
        )

    @cached_property
    def broken_slots(self) -> frozenset[Slot]:
        """Hit, empty, or gone with their section."""
        gone = (code for code in self.condition.sections if not self.is_attached(code))
        lost = (slot for code in gone for slot, _ in self.design.section(code).fittings())
        return self.condition.hits.union(self.condition.absent, lost)

    @cached_property
    def _traits(self) -> Counter[Trait]:
        """Its type of myomer counts as one item."""
        traits = Counter(trait for mount in self.working for trait in mount.item.traits)
        if myomer := _MYOMER_TRAITS.get(self.design.myomer):
            traits[myomer] += 1
        return traits

    @cached_property
    def _by_section(self) -> dict[str, list[Mount]]:
        return {code: list(beside) for code, beside in groupby(self.equipment, key=lambda mount: mount.home)}

    @cached_property
    def _attachments(self) -> dict[Slot, Mount]:
        return {
            beside[weapon].slot: beside[attachment]
            for beside in self._by_section.values()
            for weapon, attachment in attachments.attachments([mount.item for mount in beside]).items()
        }

    def _figures(self, mount: Mount, attack: Attack) -> WeaponFigures:
        return replace(super()._figures(mount, attack), rear=mount.fitting.rear, turret=mount.fitting.turret)
