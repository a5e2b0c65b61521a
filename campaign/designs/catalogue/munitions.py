"""The kinds of ammunition that one bin can be loaded with (R7)."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cache

from campaign.designs.catalogue.equipment import Equipment, catalogue
from campaign.designs.sheet import Component, Role, Sheet, Slot


def munitions_for(component: Component) -> list[Equipment]:
    """What is sold for the bin's weapon, its own munition included. Empty for any other component."""
    own = munition_in(component.as_designed)
    return [item for item in _fitting(own) if own and not set(own.ammo_for).isdisjoint(item.ammo_for)]


def other_munitions(component: Component) -> list[Equipment]:
    """What it could be loaded with in place of what it holds."""
    return [item for item in munitions_for(component) if item.part.key != component.part.key]


def can_hold(component: Component, key: str) -> bool:
    """Wider than what is sold for it: in a game, a weapon also fires the other tech base's ammunition."""
    return any(item.key == key for item in _fitting(munition_in(component.as_designed)))


def _fitting(own: Equipment | None) -> tuple[Equipment, ...]:
    return _of_one_size(own.calibre, own.tons) if own else ()


@cache
def _of_one_size(calibre: tuple[str, int], tons: Fraction) -> tuple[Equipment, ...]:
    ammunition = (item for item in catalogue().values() if item.munition and item.price)
    return tuple(item for item in ammunition if (item.calibre, item.tons) == (calibre, tons))


def require_munition(key: str) -> str:
    if key not in catalogue() or not catalogue()[key].munition:
        raise ValueError(f"{key} is not a munition.")
    return key


def munition_in(component: Component) -> Equipment | None:
    """None if it is no bin, or holds something that is not in the catalogue."""
    item = catalogue().get(component.part.key) if component.role is Role.AMMO else None
    return item.half_ton_bin if item and component.half_ton else item


def loaded_sheet(sheet: Sheet, munitions: Mapping[Slot, str]) -> Sheet:
    """With those munitions in those bins, and its design's own in the rest."""
    if munitions == sheet.munitions:
        return sheet
    components = (
        loaded_with(each, munitions[each.slot]) if each.slot in munitions else each.as_designed
        for each in sheet.components
    )
    return replace(sheet, components=tuple(components))


def loaded_with(component: Component, key: str) -> Component:
    designed, munition = component.as_designed, catalogue()[key]
    if munition.part.key == designed.part.key:
        return designed
    return replace(designed, name=munition.name, part=munition.part, shots=munition.shots, designed=designed)
