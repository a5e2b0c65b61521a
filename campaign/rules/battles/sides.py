"""What the result files say of whose each unit was, and of which were left on the field as salvage."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from campaign.designs.mul.entities import Allegiance, Entity, Heading
from campaign.rules.battles.reported_units import keyed

# MegaMek's list of wrecks looks like any other unit list inside. It may have a date or a copy's number.
_SALVAGE_FILE = re.compile(r"salvage[\d\s_().-]*\.mul", re.IGNORECASE)


@dataclass(frozen=True)
class FileSides:
    """One file, read with the battle's sides in mind. Units are given by their keys in the files."""

    name: str
    entities: Sequence[Entity]
    uploaded_by: int  # A side, as are the rest.
    fielded_by: Mapping[str, int]
    sides: Collection[int]

    def salvage(self) -> Iterator[str]:
        """A record also lists the enemies that are still standing as salvage, and those do not count."""
        for key, entity in self._units.items():
            is_ours = key in self.fielded_by and self.fielded_by[key] == self._saved_by
            has_fallen = is_ours or entity.allegiance is not Allegiance.UNKNOWN
            if (entity.heading is Heading.SALVAGE and has_fallen) or _SALVAGE_FILE.fullmatch(self.name):
                yield key

    def sides_of_units(self) -> Iterator[tuple[str, int]]:
        if (own := self._saved_by or self._probably_saved_by) is None:
            return
        sides = {Allegiance.OWN: own, Allegiance.ENEMY: self._only_enemy_of(own), Allegiance.UNKNOWN: None}
        for key, entity in self._units.items():
            if side := sides[entity.allegiance]:
                yield key, side

    @cached_property
    def _units(self) -> dict[str, Entity]:
        return dict(keyed(self.entities))

    @cached_property
    def _fielded(self) -> list[tuple[Entity, int]]:
        return [(unit, self.fielded_by[key]) for key, unit in self._units.items() if key in self.fielded_by]

    @cached_property
    def _saved_by(self) -> int | None:
        """The side that saved it, where the fielded units in it show that."""
        shown: set[int | None] = {side for unit, side in self._fielded if unit.allegiance is Allegiance.OWN}
        if not shown:
            shown = {
                self._only_enemy_of(side)
                for unit, side in self._fielded
                if unit.allegiance is Allegiance.ENEMY
            }
        if not shown and len(self._fielded) == len(self._units):
            shown = {side for _, side in self._fielded}  # A record leaves out none of its own side.
        return shown.pop() if len(shown) == 1 else None

    @property
    def _probably_saved_by(self) -> int | None:
        """The uploader's, unless a sound unit of theirs is salvage in it, as only in an enemy's record."""
        own = (unit for unit, side in self._fielded if side == self.uploaded_by)
        is_enemys = any(unit.allegiance is Allegiance.ENEMY or unit.is_plainly_standing for unit in own)
        return self._only_enemy_of(self.uploaded_by) if is_enemys else self.uploaded_by

    def _only_enemy_of(self, side: int) -> int | None:
        others = set(self.sides) - {side}
        return others.pop() if len(others) == 1 else None
