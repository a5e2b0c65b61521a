"""Comparing a spreadsheet of armies, units and pilots with the campaign. Nothing is ever removed."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any, TypeVar

from campaign.models import Army, Campaign, Design, Faction, Pilot, Site, Unit, User
from campaign.models.armies import MAX_ARMIES
from campaign.rules.jobs import Job
from campaign.rules.words import counted, listed
from campaign.selectors import armies, people
from campaign.selectors.rosters import (
    ARMY,
    DESIGN,
    FACTION,
    GUNNERY,
    OPPOSITION,
    PILOT,
    PILOTING,
    PLAYER,
    SITE,
    TREASURY,
    UNIT,
    WOUNDS,
)
from campaign.spreadsheets.cells import folded
from campaign.spreadsheets.preview import Change, Preview
from campaign.spreadsheets.reader import Column, Reading, Row

MOST_ROWS = 1000  # They are written under one lock.
MOST_SUGGESTIONS = 20  # Each one searches the whole library.
_NO_ARMY = re.compile(r"(grand |sub-?)?totals?:?|sum:?|[-=_*`.#~ ]+")  # What stands under a table.

Named = TypeVar("Named", Army, Design, Faction, Pilot, Site, Unit, User)


@dataclass(frozen=True)
class Treasury:
    """An army, founded if it is not saved yet, and what it is to hold."""

    army: Army
    amount: int


@dataclass(frozen=True)
class Arrival:
    """A unit, a pilot or both. One that is not saved yet is new. With both, the pilot is seated."""

    army: Army
    unit: Unit | None
    pilot: Pilot | None


Item = Treasury | Arrival


@dataclass(frozen=True)
class _Line:
    row: Row
    site: Site
    design: Design | None
    name: str  # Empty if the unit goes by its design's.


class _BadRow(Exception):
    def __init__(self, row: Row, column: Column, text: str) -> None:
        self.problem = row.problem(column, text)


def _by_name(rows: Iterable[Named]) -> dict[str, Named]:
    return {folded(str(row)): row for row in rows}


def compare(campaign: Campaign, reading: Reading) -> Preview[Item]:
    muster = _Muster(campaign)
    by_army = defaultdict(list)
    for row in reading.rows:
        by_army[folded(row[ARMY])].append(row)
    for rows in by_army.values():
        muster.take(rows)
    return muster.preview


class _Muster:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.preview = campaign, Preview[Item]()
        self._armies = _by_name(Army.objects.filter(campaign=campaign))
        self._sites = _by_name(armies.sites(campaign))
        self._outreach = next(site for site in self._sites.values() if site.is_outreach)
        self._factions = _by_name(armies.factions(campaign))
        self._users = _by_name(people.users(campaign))
        self._designs: dict[str, list[Design]] = defaultdict(list)
        for design in Design.objects.filter(campaign=campaign, built_for=None).only("name"):
            self._designs[folded(design.name)].append(design)
        self._units = list(armies.units().filter(campaign=campaign))
        self._pilots = list(Pilot.objects.filter(campaign=campaign).select_related("unit"))

    def take(self, rows: Sequence[Row]) -> None:
        """All the rows of one army."""
        army = self._armies.get(folded(rows[0][ARMY])) or Army(campaign=self.campaign, name=rows[0][ARMY])
        units = [unit for unit in self._units if unit.army_id == army.pk]
        if not (lines := list(self._lines(rows, units))):
            return
        try:
            self._take_army(army, [line.row for line in lines])
        except _BadRow as bad:
            whole = replace(bad.problem, text=f"{bad.problem.text} Until then all of {army} is left out.")
            self.preview.problems.append(whole)
            return
        known = _match(lines, units)
        pilots = _by_name(pilot for pilot in self._pilots if pilot.army_id == army.pk)
        for line in lines:
            self._take_line(army, line, known.get(line.row.number), pilots)

    def _lines(self, rows: Sequence[Row], units: Sequence[Unit]) -> Iterator[_Line]:
        named, designs = _by_name(units), _by_name(unit.design for unit in units)
        seen: dict[tuple[str, str], int] = {}
        for row in rows:
            try:
                line = self._line(row, named, designs)
                for column, name in ((UNIT, line.name), (PILOT, row[PILOT])):
                    first = seen.setdefault((column.name, folded(name)), row.number) if name else row.number
                    if first != row.number:
                        raise _BadRow(row, column, f"“{name}” is also in row {first:,}. Rename one.")
                yield line
            except _BadRow as bad:
                self.preview.problems.append(bad.problem)

    def _line(self, row: Row, units: Mapping[str, Unit], designs: Mapping[str, Design]) -> _Line:
        name = row[UNIT] if row[DESIGN] and row[UNIT] and folded(row[UNIT]) != folded(row[DESIGN]) else ""
        if (twin := units.get(folded(name))) and folded(twin.design.name) != folded(row[DESIGN]):
            raise _BadRow(row, UNIT, f"{twin} is already a {twin.design}. Give this one another name.")
        if not row[PILOT] and any(row[column] is not None for column in (GUNNERY, PILOTING, WOUNDS)):
            raise _BadRow(row, PILOT, "There are skills or wounds, but no name. Name the pilot.")
        site = self._choose(row, SITE, self._sites) or self._outreach
        return _Line(row, site, self._design(row, designs), name)

    def _design(self, row: Row, own: Mapping[str, Design]) -> Design | None:
        """`own` are those that the army's units have, custom ones among them."""
        column = DESIGN if row[DESIGN] else UNIT
        if not row[column]:
            return None
        if (name := folded(row[column])) in own:
            return own[name]
        found = self._designs.get(name, [])
        if len(found) > 1:
            raise _BadRow(row, column, f"The library has {len(found)} designs called {found[0]}. Keep one.")
        if not found:
            near = len(self.preview.problems) < MOST_SUGGESTIONS and get_close_matches(name, self._designs, 1)
            advice = f"The nearest is {self._designs[near[0]][0]}." if near else "Add it there first."
            raise _BadRow(row, column, f"“{row[column]}” is not in the library. {advice}")
        return found[0]

    @staticmethod
    def _choose(row: Row, column: Column, choices: Mapping[str, Named]) -> Named | None:
        if row[column] and folded(row[column]) not in choices:
            instead = f", or use {listed(choices.values(), 'or')}" if choices else ""
            text = f"There is no {column.name.lower()} called “{row[column]}”. Add it first{instead}."
            raise _BadRow(row, column, text)
        return choices.get(folded(row[column] or ""))

    def _take_army(self, army: Army, rows: Sequence[Row]) -> None:
        money, amount = self.campaign.money, _agreed(rows, TREASURY)[TREASURY]
        if army.pk is None:
            self._found(army, rows, amount)
        elif amount in (None, army.treasury):
            self.preview.unchanged.append(army.name)
        else:
            detail = f"Treasury from {money(army.treasury)} to {money(amount)}"
            self.preview.changed.append(Change(army.name, detail, Treasury(army, amount)))

    def _found(self, army: Army, rows: Sequence[Row], amount: int | None) -> None:
        if _NO_ARMY.fullmatch(folded(army.name)):
            raise _BadRow(
                rows[0], ARMY, f"“{army}” does not look like an army. If it is one, found it first."
            )
        if len(self._armies) >= MAX_ARMIES:
            raise _BadRow(rows[0], ARMY, f"A campaign holds at most {MAX_ARMIES} armies. Merge some.")
        army.faction = self._choose(_agreed(rows, FACTION), FACTION, self._factions)
        army.is_opposition = bool(_agreed(rows, OPPOSITION)[OPPOSITION])
        row = _agreed(rows, PLAYER)
        if army.is_opposition and row[PLAYER]:
            raise _BadRow(row, PLAYER, "The opposition is run by the GM. Leave this empty.")
        army.player = self._users.get(folded(row[PLAYER] or ""))
        if amount is None:
            amount = 0 if army.is_opposition else self.campaign.starting_funds
        run_by = "hidden opposition" if army.is_opposition else f"run by {army.player or 'the GM'}"
        if row[PLAYER] and not army.player:
            run_by += f", since {row[PLAYER]} has not joined; hand it over when they have"
        facts = filter(None, (f"New army with {self.campaign.money(amount)}", army.faction_name, run_by))
        self._armies[folded(army.name)] = army
        self.preview.added.append(Change(army.name, ", ".join(facts), Treasury(army, amount)))

    def _take_line(self, army: Army, line: _Line, unit: Unit | None, pilots: Mapping[str, Pilot]) -> None:
        """A unit that is already here keeps its place and its pilot."""
        if unit:
            self.preview.unchanged.append(unit.name)
        elif line.design:
            unit = Unit(design=line.design, name=line.name, site=line.site)
        pilot = self._take_pilot(army, line.row, pilots, site=(unit and unit.site) or line.site)
        seats = unit is not None and pilot is not None and _can_seat(unit, pilot)
        if unit and not unit.pk:
            crew = f", piloted by {_described(pilot)}" if pilot and seats else ""
            detail = f"{army}: {unit.design} at {unit.site}{crew}"
            arrival = Arrival(army, unit, pilot if seats else None)
            self.preview.added.append(Change(unit.name or unit.design.name, detail, arrival))
        if pilot and not pilot.pk and not (seats and unit and not unit.pk):
            detail = f"{army}: pilot {f'of {unit}' if seats else f'without a unit, at {pilot.site}'}"
            arrival = Arrival(army, unit if seats else None, pilot)
            self.preview.added.append(Change(_described(pilot), detail, arrival))

    def _take_pilot(self, army: Army, row: Row, pilots: Mapping[str, Pilot], *, site: Site) -> Pilot | None:
        if not row[PILOT]:
            return None
        pilot = pilots.get(folded(row[PILOT])) or Pilot(campaign=self.campaign, name=row[PILOT], site=site)
        was = _described(pilot)
        for column in (GUNNERY, PILOTING, WOUNDS):
            if row[column] is not None:
                setattr(pilot, column.name.lower(), row[column])
        if pilot.pk and was == _described(pilot):
            self.preview.unchanged.append(pilot.name)
        elif hasattr(pilot, "unit") and pilot.unit.job == Job.FIELDED:
            text = f"{pilot} is in a battle, and can be changed once its report is in."
            self.preview.problems.append(row.problem(PILOT, text))
        elif pilot.pk:
            change = Change[Item](_described(pilot), f"{army}: was {was}", Arrival(army, None, pilot))
            self.preview.changed.append(change)
        return pilot


def _agreed(rows: Sequence[Row], column: Column) -> Row:
    """The row that states a fact about the army. Others may repeat it."""

    def value(row: Row) -> Any:
        return folded(row[column]) if isinstance(row[column], str) else row[column]

    first, *others = [row for row in rows if row[column] is not None] or rows[:1]
    for row in others:
        if value(row) != value(first):
            raise _BadRow(row, column, f"Row {first.number:,} says otherwise. Keep one.")
    return first


def _match(lines: Sequence[_Line], units: Sequence[Unit]) -> dict[int, Unit]:
    """By row, the unit that it already is: going by name, else by design and pilot, else by design."""
    named = _by_name(units)
    found = {line.row.number: named[folded(line.name)] for line in lines if folded(line.name) in named}
    free = {unit.pk: (unit, folded(str(unit.pilot or ""))) for unit in units}
    for unit in found.values():
        del free[unit.pk]
    for by_pilot in (True, False):
        for line in lines:
            if line.design and not line.name and line.row.number not in found:
                pilot = folded(line.row[PILOT] or "")
                for unit, its_pilot in free.values():
                    if (not by_pilot or its_pilot == pilot) and unit.design.name == line.design.name:
                        found[line.row.number], _ = free.pop(unit.pk)
                        break
    return found


def _can_seat(unit: Unit, pilot: Pilot) -> bool:
    is_vacant = unit.pilot_id is None and unit.trip_id is None and unit.job != Job.FIELDED
    is_at_hand = not hasattr(pilot, "unit") and pilot.trip_id is None and pilot.site_id == unit.site_id
    return is_vacant and is_at_hand and not pilot.is_dead


def _described(pilot: Pilot) -> str:
    health = ", dead" if pilot.is_dead else f", {counted(pilot.wounds, 'wound')}" if pilot.wounds else ""
    return f"{pilot} ({pilot.skills}{health})"
