"""Which slot of the design a slot in the file is.

Two files of one design do not always fill a section in the same order, so a slot's name outweighs its number.
"""

from collections.abc import Iterator
from typing import NamedTuple

from campaign.designs.equipment import Equipment, identify
from campaign.designs.errors import UnreadableFile
from campaign.designs.mul.entities import Entity, ListedSlot
from campaign.designs.sheet import Component, Role, Sheet, Slot


class Placed(NamedTuple):
    listed: ListedSlot
    slot: Slot
    component: Component

    @property
    def is_critical_hit(self) -> bool:
        """An ejection marks the cockpit destroyed, but not hit."""
        is_out = self.listed.is_destroyed and self.component.role is not Role.COCKPIT
        return self.component.hittable and (self.listed.is_hit or is_out)


def placed_slots(entity: Entity, sheet: Sheet) -> list[Placed]:
    """Raises `UnreadableFile` for a slot that the design lacks."""
    return [placed for code in entity.locations for placed in _in_section(entity, sheet, code)]


def _in_section(entity: Entity, sheet: Sheet, code: str) -> Iterator[Placed]:
    # A weapon may be listed only for its quirks.
    telling = [s for s in entity.location(code).slots if s.is_hit or s.is_destroyed or s.shots is not None]
    items = {listed: identify(listed.name, clan=False) for listed in telling}
    free = {slot.number: component for slot, component in sheet.by_slot.items() if slot.section == code}

    def is_in_place(listed: ListedSlot) -> bool:
        return listed.number in free and (not (item := items[listed]) or _is(item, free[listed.number]))

    for listed in sorted(telling, key=is_in_place, reverse=True):
        item, number = items[listed], listed.number
        if item and not is_in_place(listed):
            number = next((n for n, component in free.items() if _is(item, component)), number)
        component = free.pop(number, None)
        if component is None or not _could_be(listed, item, component):
            raise _misfit(entity, sheet, Slot(code, number), listed)
        yield Placed(listed, Slot(code, number), component)


def _is(item: Equipment, component: Component) -> bool:
    return item.name == component.name


def _could_be(listed: ListedSlot, item: Equipment | None, component: Component) -> bool:
    if listed.shots is not None:
        # The lobby can load a bin with another munition, and equipment such as a coolant pod counts shots.
        return component.role in (Role.AMMO, Role.EQUIPMENT)
    return item is None or item.role is not Role.WEAPON or _is(item, component)


def _misfit(entity: Entity, sheet: Sheet, slot: Slot, listed: ListedSlot) -> UnreadableFile:
    there = sheet.by_slot[slot].name if slot in sheet.by_slot else "nothing"
    return UnreadableFile(
        f"{entity.name}: The file has {listed.name or 'something'} in slot {slot.number} of the "
        f"{sheet.section(slot.section).name.lower()}, where the design has {there}. "
        "It was played with another version of the design."
    )
