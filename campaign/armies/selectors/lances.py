"""W9: an army's lances."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from campaign.models import Army, Unit
from campaign.rules.battles.force_value import ForceTotal, force_total


@dataclass(frozen=True)
class Lance:
    name: str
    units: list[Unit]

    @property
    def total(self) -> ForceTotal:
        return force_total(unit.bv for unit in self.units)


def among(units: Iterable[Unit]) -> dict[str, Lance]:
    """The lances that these units of one army make up, by name and in its order."""
    members = defaultdict(list)
    for unit in units:
        members[unit.lance].append(unit)
    return {name: Lance(name, members[name]) for name in sorted(members) if name}


def of(army: Army) -> dict[str, Lance]:
    return among(army.units.exclude(lance="").select_related("design", "pilot"))


def named(army: Army, name: str) -> str | None:
    """How the army spells its lance of that name, whatever the capitals."""
    names = army.units.exclude(lance="").values_list("lance", flat=True)
    return next((each for each in names if each.casefold() == name.casefold()), None)
