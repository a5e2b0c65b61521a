"""The weapons of a suit, or a platoon's field guns, as they stand."""

from collections.abc import Mapping

from campaign.designs.catalogue.equipment import Equipment, every_item
from campaign.designs.machine import Machine
from campaign.designs.sheet import Role, Slot
from campaign.designs.weapon_figures import WeaponFigures


def weapons_of(items: Mapping[Slot, Equipment], machine: Machine) -> list[WeaponFigures]:
    """Troops make no heat."""
    bins = [
        (munition, machine.shots_left(component))
        for component in machine.sheet.components
        if component.role is Role.AMMO and machine.is_usable(component)
        if (munition := every_item().get(component.part.key))
    ]
    weapons = []
    for slot, item in items.items():
        if item.attack and item.is_fired:
            fitting = [(each, shots) for each, shots in bins if each.calibre == item.calibre]
            weapons.append(
                WeaponFigures(
                    item,
                    slot,
                    works=machine.is_usable(machine.sheet.by_slot[slot]),
                    attack=item.attack,
                    munitions=tuple(dict.fromkeys(each for each, shots in fitting if shots)),
                    attachment=None,
                    heat=0,
                    shots_left=sum(shots for _, shots in fitting) if item.needs_ammunition else None,
                )
            )
    return weapons
