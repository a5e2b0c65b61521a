from collections.abc import Collection


def is_enemy_vehicle(
    vehicle_faction: str | None, *, own: str | None, enemies: Collection[str | None]
) -> bool:
    """F7: an army cannot use a vehicle of a faction it is about to fight, unless that is its own too."""
    return vehicle_faction is not None and vehicle_faction != own and vehicle_faction in enemies
