"""A vehicle as it stands: which of its equipment works, and how fast it is."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil

from campaign.designs.catalogue.equipment import every_item
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition
from campaign.designs.equipment_state import EquipmentState
from campaign.designs.sheet import Category, Slot
from campaign.designs.tonnage import nearest
from campaign.designs.vehicle import anatomy
from campaign.designs.vehicle.design import VehicleDesign
from campaign.designs.vehicle.frame import VehicleFrame, frame_of
from campaign.designs.vehicle.sizing import VehicleMount


@dataclass(frozen=True)
class VehicleMovement:
    cruise: int
    jump: int = 0
    is_boosted: bool = False  # By a supercharger or a jet booster.

    @property
    def flank(self) -> int:
        return ceil(self.cruise * 3 / 2)

    @property
    def fastest(self) -> int:
        return self.cruise * 2 if self.is_boosted else self.flank


def cruising_mp(design: VehicleDesign) -> int:
    """When it is whole."""
    keys = [fitting.item for _, fitting in design.fittings()]
    mp = max(design.cruise_mp - any(key.endswith("chassis-mod-dune-buggy") for key in keys), 0)
    return nearest(Fraction(mp * 5, 4)) if "sv-chassis-mod-hydrofoil" in keys else mp


@dataclass(frozen=True)
class VehicleState(EquipmentState[VehicleMount]):
    design: VehicleDesign
    condition: Condition = field(default_factory=Condition)

    @cached_property
    def frame(self) -> VehicleFrame:
        return frame_of(self.design)

    @cached_property
    def equipment(self) -> list[VehicleMount]:
        loaded, absent = self.condition.munitions, self.condition.absent
        return [
            replace(mount, item=every_item()[loaded[mount.slot]]) if mount.slot in loaded else mount
            for mount in self.frame.mounts
            if mount.slot not in absent or not self.is_attached(mount.home)
        ]

    @cached_property
    def unknown(self) -> tuple[str, ...]:
        """The names of what we have no figures for. A GM's appraisal gives only a price and a size."""
        items = (self.frame.armor, *(mount.item for mount in self.equipment))
        return tuple(dict.fromkeys(item.full_name for item in items if item.unknown))

    @cached_property
    def movement(self) -> VehicleMovement:
        is_stripped = anatomy.MOTIVE_SYSTEM in self.condition.absent
        is_whole = all(self.is_attached(code) for code in self.design.codes if code not in anatomy.TURRETS)
        if self.is_out(anatomy.ENGINE) or is_stripped or not is_whole:
            return VehicleMovement(0)
        return VehicleMovement(
            max(cruising_mp(self.design) - self.condition.effects.get(anatomy.MP_LOST, 0), 0),
            self.count(Trait.JUMP_JET),
            is_boosted=bool(self.count(Trait.SUPERCHARGER) or self.count(Trait.JET_BOOSTER)),
        )

    def is_out(self, slot: Slot) -> bool:
        """Hit, taken out, or gone with its section."""
        return (
            slot in self.condition.hits or slot in self.condition.absent or not self.is_attached(slot.section)
        )

    def is_broken(self, mount: VehicleMount) -> bool:
        """An energy weapon is, once the engine is out."""
        lacks_power = mount.item.category is Category.ENERGY and self.is_out(anatomy.ENGINE)
        return lacks_power or self.is_out(mount.slot)

    def attached_to(self, weapon: VehicleMount) -> VehicleMount | None:
        return self.frame.attached.get(weapon.slot)
