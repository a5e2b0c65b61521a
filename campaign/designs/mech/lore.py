"""What a file says about a 'Mech that is no part of its construction."""

from collections.abc import Collection
from dataclasses import dataclass


@dataclass(frozen=True)
class Lore:
    """Quirks keep MegaMek's own names, so that an export gives them back."""

    role: str = ""  # As in "Brawler".
    mul_id: int | None = None  # Its number in the Master Unit List.
    quirks: tuple[str, ...] = ()  # As in "easy_maintain" or "obsolete:2780".
    weapon_quirks: tuple[str, ...] = ()  # Each is "quirk:section:slot:weapon".

    def after_changes_in(self, codes: Collection[str]) -> "Lore":
        """A variant is not the listed 'Mech, and a slot number no longer finds a weapon in those sections."""
        kept = tuple(quirk for quirk in self.weapon_quirks if section_of(quirk) not in codes)
        return Lore(self.role, None, self.quirks, kept)


NO_LORE = Lore()


def section_of(weapon_quirk: str) -> str:
    code = weapon_quirk.split(":")[1].upper()
    return {"FRL": "RA", "FLL": "LA", "RRL": "RL", "RLL": "LL"}.get(code, code)
