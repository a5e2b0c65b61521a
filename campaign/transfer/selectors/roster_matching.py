"""Which of an army's units and pilots the rows of a roster are about. No two rows get the same one."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from campaign.designs.names import simplified
from campaign.models import Design, Pilot, Site, Unit
from campaign.spreadsheets.cells import folded
from campaign.spreadsheets.reader import ParsedRow
from campaign.transfer.selectors.roster_columns import GUNNERY, PILOT, PILOTING, SITE, WOUNDS, site_name

PILOT_FIGURES = {"gunnery": GUNNERY, "piloting": PILOTING, "wounds": WOUNDS}

Known = TypeVar("Known", Unit, Pilot)


@dataclass(eq=False)
class RosterLine:
    row: ParsedRow
    site: Site
    designs: Sequence[Design]  # Those that it could mean. There are none in the row of a spare pilot.
    unit_name: str  # Empty if the unit goes by its design's.
    unit: Unit | None = None
    pilot: Pilot | None = None

    def names(self, pilot: Pilot | None) -> bool:
        """An empty cell names no pilot."""
        return simplified(self.row[PILOT] or "") == simplified(pilot.name if pilot else "")

    def has_figures_of(self, pilot: Pilot | None) -> bool:
        return all(
            self.row[column] in (None, getattr(pilot, name, None)) for name, column in PILOT_FIGURES.items()
        )

    def is_at_site_of(self, known: Unit | Pilot) -> bool:
        return not self.row[SITE] or self.site.name == site_name(known)


def match_units(lines: Sequence[RosterLine], units: Iterable[Unit]) -> None:
    """By name; else by design and pilot; else by design, unless their pilots differ."""
    free: defaultdict[int, list[Unit]] = defaultdict(list)
    for unit in units:
        free[unit.design_id].append(unit)
    named = [line for line in lines if line.unit_name]
    unnamed = [line for line in lines if line.designs and not line.unit_name]

    def pair(some: Sequence[RosterLine], agrees: Callable[[RosterLine, Unit], bool]) -> None:
        for line in some:
            for design in line.designs:
                line.unit = line.unit or _take(free[design.pk], line, agrees)

    pair(named, lambda line, unit: line.unit_name == unit.name)
    pair(named, lambda line, unit: folded(line.unit_name) == folded(unit.name))
    pair(
        unnamed,
        lambda line, u: line.names(u.pilot) and line.has_figures_of(u.pilot) and line.is_at_site_of(u),
    )
    pair(unnamed, lambda line, unit: line.names(unit.pilot))
    pair(unnamed, lambda line, unit: not (line.row[PILOT] and unit.pilot) and line.is_at_site_of(unit))
    pair(unnamed, lambda line, unit: not (line.row[PILOT] and unit.pilot))


def match_pilots(lines: Sequence[RosterLine], pilots: Iterable[Pilot]) -> dict[str, list[Pilot]]:
    """Namesakes are told apart by their units, then by their figures. Returns those left, by simple name."""
    free: defaultdict[str, list[Pilot]] = defaultdict(list)
    for pilot in pilots:
        free[simplified(pilot.name)].append(pilot)

    def pair(agrees: Callable[[RosterLine, Pilot], bool]) -> None:
        for line in lines:
            if line.row[PILOT] and not line.pilot:
                line.pilot = _take(free[simplified(line.row[PILOT])], line, agrees)

    pair(lambda line, pilot: line.unit is not None and line.unit.pilot_id == pilot.pk)
    pair(lambda line, p: line.has_figures_of(p) and not hasattr(p, "unit") and line.is_at_site_of(p))
    pair(RosterLine.has_figures_of)
    return free


def _take(free: list[Known], line: RosterLine, agrees: Callable[[RosterLine, Known], bool]) -> Known | None:
    found = next((known for known in free if agrees(line, known)), None)
    if found:
        free.remove(found)
    return found
