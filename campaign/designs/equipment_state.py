"""Which of a 'Mech's or a vehicle's equipment works, with the damage that it has."""

from abc import ABC, abstractmethod
from collections import Counter
from functools import cached_property
from typing import Generic, Protocol, TypeVar

from campaign.designs.catalogue.attachments import added_heat
from campaign.designs.catalogue.attacks import Attack
from campaign.designs.catalogue.equipment import Equipment
from campaign.designs.catalogue.traits import Trait
from campaign.designs.condition import Condition, SectionState
from campaign.designs.sheet import Slot
from campaign.designs.weapon_figures import WeaponFigures


class Mounted(Protocol):
    @property
    def item(self) -> Equipment: ...

    @property
    def slot(self) -> Slot: ...


M = TypeVar("M", bound=Mounted)


class EquipmentState(ABC, Generic[M]):
    condition: Condition

    @property
    @abstractmethod
    def equipment(self) -> list[M]:
        """All that has not been taken out, working or not. Each bin holds the munition that it has now."""

    @abstractmethod
    def is_broken(self, mount: M) -> bool: ...

    @abstractmethod
    def attached_to(self, weapon: M) -> M | None:
        """Its Artemis, capacitor or the like, working or not."""

    @cached_property
    def working(self) -> list[M]:
        return list(filter(self.works, self.equipment))

    @cached_property
    def weapons(self) -> tuple[WeaponFigures, ...]:
        armed = (mount for mount in self.equipment if not mount.item.munition)
        return tuple(self._figures(mount, attack) for mount in armed if (attack := mount.item.attack))

    def is_attached(self, code: str) -> bool:
        return self.condition.section(code).state is SectionState.PRESENT

    def works(self, mount: M) -> bool:
        """An empty bin does not."""
        return not self.is_broken(mount) and (not mount.item.shots or self._shots_left(mount) > 0)

    def count(self, trait: Trait) -> int:
        """How many working items have the trait."""
        return self._traits[trait]

    def working_attachment(self, weapon: M) -> Equipment | None:
        attachment = self.attached_to(weapon)
        return attachment.item if attachment and self.works(attachment) else None

    @cached_property
    def _traits(self) -> Counter[Trait]:
        return Counter(trait for mount in self.working for trait in mount.item.traits)

    def _shots_left(self, mount: M) -> int:
        left = mount.item.shots - self.condition.shots_fired.get(mount.slot, 0)
        return self.condition.unsized_bins.get(mount.slot, left)

    def _figures(self, mount: M, attack: Attack) -> WeaponFigures:
        item, attachment = mount.item, self.working_attachment(mount)
        feeding = self.working if item.needs_ammunition else ()
        bins = [each for each in feeding if each.item.munition and each.item.calibre == item.calibre]
        return WeaponFigures(
            item=item,
            slot=mount.slot,
            works=self.works(mount),
            attack=attack,
            munitions=tuple({each.item.key: each.item for each in bins}.values()),
            attachment=attachment,
            heat=item.heat + added_heat(item, attachment),
            shots_left=sum(map(self._shots_left, bins)) if item.needs_ammunition else None,
        )
