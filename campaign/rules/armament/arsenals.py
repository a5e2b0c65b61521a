"""F9: what a design's mounts can be filled from. A 'Mech and a plain design answer the same questions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from typing import Protocol, TypeVar

from campaign.designs import substitution
from campaign.designs.catalogue.equipment import Appraisals, Equipment, catalogue
from campaign.designs.mech import construction
from campaign.designs.mech.design import MechDesign
from campaign.designs.plain.design import (
    CORE_NUMBER,
    PlainComponent,
    PlainDesign,
    ammunition_for,
    weapon_fed_by,
)
from campaign.designs.sheet import Component, Part, Role
from campaign.designs.substitution import Moves

EQUIPMENT_LIST = "the equipment list"

Item = TypeVar("Item", Equipment, PlainComponent)


class Arsenal(Protocol[Item]):
    @property
    def name(self) -> str: ...

    @property
    def weapons(self) -> Sequence[Item]: ...

    def original(self, component: Component) -> Part | None:
        """The very part that the mount calls for, at the arsenal's price, if it has it."""

    def weapon_fed_by(self, ammunition: Component) -> str | None:
        """The key of the design's own weapon that fires it."""

    def ammunition(self, weapon_key: str, place: Component) -> Item | None:
        """That weapon's ordinary kind, if it goes into this bin."""

    def fits(self, weapon: Item, mounts: Sequence[Component], bins: Sequence[Component]) -> bool: ...

    def rebuilt(self, swaps: Mapping[Component, Item | None]) -> tuple[MechDesign | PlainDesign, Moves]: ...


def on_the_list(*, clan_goods: bool) -> list[Equipment]:
    """Its weapons and ammunition, as far as W3 lets them be sold."""
    armament = (item for item in catalogue().values() if item.role in (Role.WEAPON, Role.AMMO))
    return [item for item in armament if item.price and (clan_goods or not item.clan)]


def as_plain(items: Iterable[Equipment]) -> list[PlainComponent]:
    return [
        PlainComponent(
            0,
            CORE_NUMBER,
            item.full_name,
            item.category,
            ceil(item.price or 0),
            item.shots,
            tons=item.tons,
            feeds=catalogue()[item.ammo_for[0]].full_name if item.ammo_for else "",
        )
        for item in items
        if not item.half_ton
    ]


@dataclass(frozen=True)
class MechArsenal:
    design: MechDesign
    appraisals: Appraisals
    clan_goods: bool
    name: str = EQUIPMENT_LIST

    @cached_property
    def _sold(self) -> list[Equipment]:
        return on_the_list(clan_goods=self.clan_goods)

    @property
    def weapons(self) -> list[Equipment]:
        return [item for item in self._sold if item.role is Role.WEAPON]

    def original(self, component: Component) -> Part | None:
        part = component.part
        return part if part.price is not None and (self.clan_goods or not part.clan) else None

    def weapon_fed_by(self, ammunition: Component) -> str | None:
        carried = {fitting.item for _, fitting in self.design.fittings()}
        item = catalogue().get(ammunition.part.key)
        return next((key for key in item.ammo_for if key in carried), None) if item else None

    def ammunition(self, weapon_key: str, place: Component) -> Equipment | None:
        kinds = (a for a in self._sold if weapon_key in a.ammo_for and a.half_ton == place.half_ton)
        # Special rounds are named after the standard ones, and some are cheaper.
        return min(kinds, key=lambda item: (len(item.name), item.name), default=None)

    def fits(self, weapon: Equipment, mounts: Sequence[Component], bins: Sequence[Component]) -> bool:
        """It is no heavier and no larger, can be fed if it must be, and breaks no construction rule."""
        if any(
            weapon.tons > m.part.tons or weapon.slots > len(substitution.largest_share(m)) for m in mounts
        ):
            return False
        feeds = {place: self.ammunition(weapon.key, place) for place in bins}
        if not any(feeds.values()) and any(weapon.key in item.ammo_for for item in self._sold):
            return False
        design, _ = self.rebuilt(dict.fromkeys(mounts, weapon) | feeds)
        return len(construction.problems(design, self.appraisals)) <= self._problem_count

    @cached_property
    def _problem_count(self) -> int:
        return len(construction.problems(self.design, self.appraisals))

    def rebuilt(self, swaps: Mapping[Component, Equipment | None]) -> tuple[MechDesign, Moves]:
        return substitution.in_mech(self.design, swaps)


@dataclass(frozen=True)
class PlainArsenal:
    design: PlainDesign
    items: Sequence[PlainComponent]
    name: str

    @property
    def weapons(self) -> list[PlainComponent]:
        return [item for item in self.items if item.role is Role.WEAPON]

    def original(self, component: Component) -> Part | None:
        return next((item.part for item in self.items if item.part.key == component.part.key), None)

    def weapon_fed_by(self, ammunition: Component) -> str | None:
        own = next(c for c in self.design.components if c.slot == ammunition.slot)
        weapon = weapon_fed_by(own, self.design.components)
        return weapon.part.key if weapon else None

    def ammunition(self, weapon_key: str, place: Component) -> PlainComponent | None:
        weapon = next((weapon for weapon in self.weapons if weapon.part.key == weapon_key), None)
        if weapon is None or not (kinds := ammunition_for(weapon, self.items)):
            return None
        return replace(kinds[0], feeds=weapon.name)

    def fits(self, weapon: PlainComponent, mounts: Sequence[Component], bins: Sequence[Component]) -> bool:
        """A plain design has no weight or slots to run out of."""
        return True

    def rebuilt(self, swaps: Mapping[Component, PlainComponent | None]) -> tuple[PlainDesign, Moves]:
        return substitution.in_plain(self.design, swaps)
