"""Comparing a spreadsheet of armies, units and pilots with the campaign. Nothing is ever removed."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from campaign.armies.selectors import armies, careers
from campaign.designs.names import simplified
from campaign.library.selectors.design_lookup import DesignFinder, as_options, described, with_model
from campaign.models import Army, Campaign, Design, Pilot, Unit
from campaign.rules.jobs import Job
from campaign.rules.refusal import Refusal
from campaign.rules.words import a_or_an, counted
from campaign.spreadsheets.cells import folded
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.preview import ImportPreview, Option, RowChange
from campaign.spreadsheets.reader import ParsedRow, ParsedRows
from campaign.transfer.selectors.roster_armies import (
    ARMY_FACTS,
    ArmyComparison,
    BadRow,
    Treasury,
    by_name,
    choose,
)
from campaign.transfer.selectors.roster_careers import CAREER_COLUMNS, career_changes, career_in_words
from campaign.transfer.selectors.roster_columns import (
    ARMY,
    DESIGN,
    LANCE,
    PILOT,
    SITE,
    TRAINED_AS,
    UNIT,
    site_name,
)
from campaign.transfer.selectors.roster_matching import PILOT_FIGURES, RosterLine, match_pilots, match_units

MOST_ROWS = 1000  # They are written under one lock.


@dataclass(frozen=True)
class Arrival:
    """A unit, a pilot or both. One that is not saved yet is new. With both, the pilot is seated."""

    army: Army
    unit: Unit | None
    pilot: Pilot | None


Item = Treasury | Arrival


def compare(campaign: Campaign, parsed: ParsedRows) -> ImportPreview[Item]:
    comparison = _RosterComparison(campaign, ImportPreview(parsed.answers))
    by_army = defaultdict(list)
    for row in (*parsed.rows, *parsed.bad_rows):
        if row[ARMY]:
            by_army[folded(row[ARMY])].append(row)
    for rows in by_army.values():
        comparison.take(rows)
    return comparison.preview


class _RosterComparison:
    def __init__(self, campaign: Campaign, preview: ImportPreview[Item]) -> None:
        self.campaign, self.preview = campaign, preview
        self._armies = ArmyComparison(campaign, preview)
        self._designs = DesignFinder(campaign)
        self._sites = by_name(armies.sites(campaign))
        self._outreach = next(site for site in self._sites.values() if site.is_outreach)
        self._units = list(armies.units().filter(campaign=campaign))
        pilots = Pilot.objects.filter(campaign=campaign).select_related("unit", "site", "trip__destination")
        self._pilots = list(careers.with_tallies(pilots))

    def take(self, rows: Sequence[ParsedRow]) -> None:
        """All the rows of one army."""
        army = self._armies.army_of(rows[0])
        units = [unit for unit in self._units if unit.army_id == army.pk]
        pilots = [pilot for pilot in self._pilots if pilot.army_id == army.pk]
        lines = list(self._lines([row for row in rows if not row.unreadable], units))
        lines = list(self._with_pilots(list(self._with_units(lines, units)), pilots))
        if not lines and all(row[column] is None for row in rows for column in ARMY_FACTS):
            return
        try:
            self._armies.take(army, rows)
        except BadRow as bad:
            whole = replace(bad.problem, text=f"{bad.problem.text} Until then all of {army} is left out.")
            self.preview.problems.append(whole)
            return
        lances = {folded(unit.lance): unit.lance for unit in units}
        for line in lines:
            name = line.row[LANCE]
            self._take_line(army, line, lance=lances.setdefault(folded(name), name) if name else "")

    def _lines(self, rows: Sequence[ParsedRow], units: Sequence[Unit]) -> Iterator[RosterLine]:
        own_designs = dict.fromkeys(unit.design for unit in units)  # Custom ones are among them.
        for row in rows:
            try:
                yield self._line(row, [*own_designs])
            except BadRow as bad:
                self.preview.problems.append(bad.problem)

    def _line(self, row: ParsedRow, own_designs: Sequence[Design]) -> RosterLine:
        if not row[PILOT] and any(row[column] is not None for column in PILOT_FIGURES.values()):
            raise BadRow(row, PILOT, "There are skills or wounds, but no name. Name the pilot.")
        site = choose(row, SITE, self._sites) or self._outreach
        column = DESIGN if row[DESIGN] else UNIT
        design_name = with_model(row, column)
        try:
            designs = self._designs.named(design_name, or_among=own_designs) if design_name else []
        except Refusal as refusal:
            raise BadRow(row, column, str(refusal)) from refusal
        has_own_name = column is DESIGN and row[UNIT] and folded(row[UNIT]) != folded(design_name)
        return RosterLine(row, site, designs, row[UNIT] if has_own_name else "")

    def _with_units(self, lines: Sequence[RosterLine], units: Sequence[Unit]) -> Iterator[RosterLine]:
        """Each line gets the unit that it already is or a new one, or else is left out."""
        match_units(lines, units)
        taken = {folded(unit.name): f"{unit} is already a {unit.design}." for unit in units}
        for line in lines:
            row, name = line.row, folded(line.unit_name)
            if line.unit or not line.designs:
                yield line
            elif name in taken:
                self.preview.problems.append(row.problem(UNIT, f"{taken[name]} Give this one another name."))
            elif design := self._design_meant(line):
                line.unit = Unit(design=design, name=line.unit_name, site=line.site)
                if name:
                    taken[name] = f"“{line.unit_name}” is also in {row.place}."
                yield line

    def _design_meant(self, line: RosterLine) -> Design | None:
        first, *others = line.designs
        if not others:
            return first
        doubt = f"{len(line.designs)} designs are called {first}."
        column = DESIGN if line.row[DESIGN] else UNIT
        return self.preview.ask(line.row, column, doubt, as_options(self.campaign, line.designs))

    def _with_pilots(self, lines: Sequence[RosterLine], pilots: Sequence[Pilot]) -> Iterator[RosterLine]:
        """Each line that names a pilot gets that pilot or a new one, or is left out while in doubt."""
        free = match_pilots(lines, pilots)
        rows_by_pilot = {simplified(line.row[PILOT]): line.row for line in lines if line.pilot}
        for line in lines:
            if line.row[PILOT] and not line.pilot:
                name = simplified(line.row[PILOT])
                line.pilot = self._pilot_meant(line, free, other_row=rows_by_pilot.get(name))
                if not line.pilot:
                    continue
                free[name] = [pilot for pilot in free[name] if pilot is not line.pilot]
                rows_by_pilot.setdefault(name, line.row)
            yield line

    def _pilot_meant(
        self, line: RosterLine, free: Mapping[str, list[Pilot]], *, other_row: ParsedRow | None
    ) -> Pilot | None:
        name = line.row[PILOT]
        namesakes, new = free[simplified(name)], Pilot(campaign=self.campaign, name=name)
        new.site = (line.unit and line.unit.site) or line.site
        new.kind = (line.unit and line.unit.design.crew_kind) or line.row[TRAINED_AS] or new.kind
        if not namesakes and not other_row:
            return new
        if len(namesakes) == 1 and not (line.unit and hasattr(namesakes[0], "unit")):
            return namesakes[0]
        if other_row and not namesakes:
            doubt = f"“{name}” is also in {other_row.place}."
        else:
            doubt = f"The army already has {counted(len(namesakes), 'pilot')} called {name}."
        options = [Option(str(it.pk), f"{_described(it)}, {_whereabouts(it)}", it) for it in namesakes]
        return self.preview.ask(line.row, PILOT, doubt, [*options, Option("new", f"Another {name}", new)])

    def _take_line(self, army: Army, line: RosterLine, *, lance: str) -> None:
        unit, pilot = line.unit, line.pilot
        career = self._take_figures(army, line, pilot) if pilot else ""
        if career is None:
            pilot = None
        is_regrouped = self._take_lance(army, line, lance)
        seats = self._seats(line, unit, pilot) if unit and pilot else False
        self._warn_of_what_stays(line)
        self._warn_of_unused_cells(line)
        if unit and not unit.pk:
            crew = f", piloted by {_described(pilot)}{career}" if pilot and seats else ""
            place = f"in {lance} at {unit.site}" if lance else f"at {unit.site}"
            detail = f"{army}: {unit.design} ({described(unit.design)}) {place}{crew}"
            arrival = Arrival(army, unit, pilot if seats else None)
            self.preview.added.append(RowChange(unit.name or unit.design.name, detail, arrival))
        elif unit and pilot and pilot.pk and seats:
            self.preview.changed.append(
                RowChange(unit.name, f"{army}: {pilot} becomes its pilot", Arrival(army, unit, pilot))
            )
        elif unit and not is_regrouped:
            self.preview.unchanged.append(unit.name)
        if pilot and not pilot.pk and not (seats and unit and not unit.pk):
            role = f"of {unit}, which it already has" if seats else f"without a unit, at {pilot.site}"
            arrival = Arrival(army, unit if seats else None, pilot)
            self.preview.added.append(RowChange(_described(pilot), f"{army}: pilot {role}{career}", arrival))

    def _take_figures(self, army: Army, line: RosterLine, pilot: Pilot) -> str | None:
        """What changes in the pilot's career, in words. None if they cannot be given the row's figures."""
        was = _described(pilot)
        try:
            changes = career_changes(line.row, pilot)
        except BadRow as bad:
            self.preview.problems.append(bad.problem)
            return None
        if pilot.pk and line.has_figures_of(pilot) and not changes:
            self.preview.unchanged.append(pilot.name)
            return ""
        if hasattr(pilot, "unit") and pilot.unit.job == Job.FIELDED:
            text = f"{pilot} is in a battle, and can be changed once its report is in."
            self.preview.problems.append(line.row.problem(PILOT, text))
            return None
        for name, value in changes.items():
            setattr(pilot, name, value)
        career = career_in_words(line.row, changes)
        for name, column in PILOT_FIGURES.items():
            if line.row[column] is not None:
                setattr(pilot, name, line.row[column])
        if pilot.pk:
            self.preview.changed.append(
                RowChange(_described(pilot), f"{army}: was {was}{career}", Arrival(army, None, pilot))
            )
        return career

    def _take_lance(self, army: Army, line: RosterLine, lance: str) -> bool:
        """Whether the line's unit changes its lance."""
        if (unit := line.unit) is None or lance in ("", unit.lance):
            return False
        unit.lance = lance
        if unit.pk:
            self.preview.changed.append(
                RowChange(unit.name, f"{army}: joins {lance}", Arrival(army, unit, None))
            )
        return True

    def _seats(self, line: RosterLine, unit: Unit, pilot: Pilot) -> bool:
        """Whether the import puts the pilot into the unit. It moves nobody out of one."""
        if pilot.pk and unit.pilot_id == pilot.pk:
            return False
        if obstacle := _obstacle_to_seating(unit, pilot):
            self._warn(
                line,
                PILOT,
                f"{pilot} does not become the pilot of {unit.name or unit.design}, since {obstacle}.",
            )
        return not obstacle

    def _warn_of_what_stays(self, line: RosterLine) -> None:
        known, row = line.unit or line.pilot, line.row
        if known is None or not known.pk:
            return
        is_guess = isinstance(known, Unit) and not line.unit_name
        advice = " If this row is another unit, give it a name in a Unit column." if is_guess else ""
        if not line.is_at_site_of(known):
            self._warn(
                line,
                SITE,
                f"{known} is already in the army, and stays at {site_name(known)}.{advice}",
            )
        elif isinstance(known, Unit) and known.pilot and PILOT in row and not row[PILOT]:
            self._warn(
                line, PILOT, f"The army already has {known}, which keeps its pilot, {known.pilot}.{advice}"
            )

    def _warn_of_unused_cells(self, line: RosterLine) -> None:
        row = line.row
        if row[LANCE] and not line.unit:
            self._warn(line, LANCE, "Only a unit can be in a lance, and this row has none.")
        for column in CAREER_COLUMNS.values():
            if row[column] and not row[PILOT]:
                self._warn(
                    line, column, "This belongs to a pilot, and the row names none, so it is left out."
                )

    def _warn(self, line: RosterLine, column: Column, text: str) -> None:
        self.preview.warnings.append(line.row.problem(column, text))


def _obstacle_to_seating(unit: Unit, pilot: Pilot) -> str:
    obstacles = {
        f"{pilot} is dead": pilot.is_dead,
        f"{pilot} is {a_or_an(pilot.words.title)}": not pilot.can_crew(unit.design),
        f"it keeps its pilot, {unit.pilot}": unit.pilot_id is not None,
        "it is travelling or in a battle": unit.trip_id is not None or unit.job == Job.FIELDED,
        f"{pilot} is {_whereabouts(pilot)}": hasattr(pilot, "unit")
        or pilot.trip_id is not None
        or pilot.site_id != unit.site_id,
    }
    return next((obstacle for obstacle, holds in obstacles.items() if holds), "")


def _whereabouts(pilot: Pilot) -> str:
    if hasattr(pilot, "unit"):
        return f"the pilot of {pilot.unit}"
    return "travelling" if pilot.trip_id else f"at {pilot.site}"


def _described(pilot: Pilot) -> str:
    health = ", dead" if pilot.is_dead else f", {counted(pilot.wounds, 'wound')}" if pilot.wounds else ""
    return f"{pilot} ({pilot.skills}{health})"
