"""One weapon as it is mounted on a unit, with what works on it and what there is for it to fire."""

from dataclasses import dataclass

from campaign.designs.catalogue.attacks import Attack
from campaign.designs.catalogue.equipment import Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.sheet import Slot

CAPACITOR_DAMAGE = 5


@dataclass(frozen=True)
class WeaponFigures:
    """Melee weapons, anti-missile systems and TAG have them too."""

    item: Equipment
    slot: Slot  # That of its component on the sheet.
    works: bool  # It is not hit or lost. It may still be out of ammunition.
    attack: Attack
    munitions: tuple[Equipment, ...]  # Each that is on board for it, once.
    attachment: Equipment | None  # Its Artemis, capacitor or the like, while that works.
    heat: int  # Of one shot, with its attachment.
    shots_left: int | None  # In all the bins that fit it. None if it needs no ammunition.
    rear: bool = False
    turret: bool = False

    @property
    def other_attacks(self) -> tuple[tuple[str, Attack], ...]:
        """By name, each munition on board with which its damage, ranges or modifier are different."""
        return tuple({m.name: self.attack_with(m) for m in self.munitions if m.attack}.items())

    def attack_with(self, munition: Equipment) -> Attack:
        """A munition gives only the figures that it changes."""
        own, other = self.attack, munition.attack or self.attack
        ranges = other.ranges if other.ranges.longest else own.ranges
        return Attack(other.damage or own.damage, ranges, other.to_hit or own.to_hit)

    @property
    def can_fire(self) -> bool:
        return self.works and self.item.is_fired and self.shots_left != 0

    @property
    def most_heat(self) -> int:
        """In a turn, at its highest rate of fire."""
        return self.heat * self.item.shots_a_turn

    @property
    def most_damage(self) -> int:
        """In a turn, at its best range and with its best munition, if everything hits."""
        attacks = (self.attack, *(attack for _, attack in self.other_attacks))
        damage = max(a.most_damage(rack=self.item.rack, shots=self.item.shots_a_turn) for a in attacks)
        is_charged = self.attachment and Trait.CAPACITOR in self.attachment.traits
        return damage + (CAPACITOR_DAMAGE if is_charged else 0)
