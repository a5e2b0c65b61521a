"""The cluster hits table, of which a sheet prints only the rows that the unit's weapons roll on."""

from collections.abc import Iterable

from campaign.designs.catalogue.traits import Trait
from campaign.designs.weapon_figures import WeaponFigures

# By how many missiles, pellets or shots are fired: how many hit, on a roll of 2 to 12.
CLUSTER_HITS = {
    2: (1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2),
    3: (1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3),
    4: (1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4),
    5: (1, 2, 2, 3, 3, 3, 3, 4, 4, 5, 5),
    6: (2, 2, 3, 3, 4, 4, 4, 5, 5, 6, 6),
    7: (2, 2, 3, 4, 4, 4, 4, 6, 6, 7, 7),
    8: (2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8),
    9: (3, 3, 4, 5, 5, 5, 5, 7, 7, 9, 9),
    10: (3, 3, 4, 6, 6, 6, 6, 8, 8, 10, 10),
    12: (4, 4, 5, 8, 8, 8, 8, 10, 10, 12, 12),
    15: (5, 5, 6, 9, 9, 9, 9, 12, 12, 15, 15),
    20: (6, 6, 9, 12, 12, 12, 12, 16, 16, 20, 20),
    30: (10, 10, 12, 18, 18, 18, 18, 24, 24, 30, 30),
    40: (12, 12, 18, 24, 24, 24, 24, 32, 32, 40, 40),
}
_GUNS_IN_AN_ARRAY = range(2, 5)


def cluster_rows(weapons: Iterable[WeaponFigures]) -> dict[int, tuple[int, ...]]:
    sizes = {size for weapon in weapons if weapon.can_fire for size in _sizes(weapon)}
    return {size: hits for size, hits in CLUSTER_HITS.items() if size in sizes}


def _sizes(weapon: WeaponFigures) -> Iterable[int]:
    item = weapon.item
    if item.ammo_family.startswith("streak"):  # All its missiles hit, or it does not fire.
        return ()
    if Trait.MG_ARRAY in item.traits:
        return _GUNS_IN_AN_ARRAY
    fires_pellets = item.ammo_family == "hag" or any(m.munition == "cluster" for m in weapon.munitions)
    if fires_pellets or weapon.attack.damage.endswith(("/Msl", "/Shell")):
        return (item.rack,)
    return range(2, item.shots_a_turn + 1)
