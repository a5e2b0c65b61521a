"""What the rows of a roster say about an army itself: its treasury, player, faction and side."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Any, TypeVar

from campaign.armies.selectors import armies
from campaign.designs.names import simplified
from campaign.models import Army, Campaign, Faction, Site, User
from campaign.models.armies import MAX_ARMIES
from campaign.people.selectors import people
from campaign.rules.words import listed
from campaign.spreadsheets.cells import folded
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.preview import ImportPreview, RowChange
from campaign.spreadsheets.reader import ParsedRow
from campaign.transfer.selectors.roster_columns import ARMY, FACTION, OPPOSITION, PLAYER, TREASURY

ARMY_FACTS = (TREASURY, PLAYER, FACTION, OPPOSITION)
_ALIKE = 0.8  # Two letters of six may have changed places.
_NO_ARMY = re.compile(r"(grand |sub-?)?totals?:?|sum:?|[-=_*`.#~ ]+")  # What stands under a table.

Named = TypeVar("Named", Army, Faction, Site, User)


@dataclass(frozen=True)
class Treasury:
    """An army, founded if it is not saved yet, and what it is to hold."""

    army: Army
    amount: int


class BadRow(Exception):
    def __init__(self, row: ParsedRow, column: Column, text: str, *, is_mendable_here: bool = False) -> None:
        self.problem = row.problem(column, text, is_mendable_here=is_mendable_here)


def by_name(rows: Iterable[Named]) -> dict[str, Named]:
    return {folded(str(row)): row for row in rows}


def choose(row: ParsedRow, column: Column, choices: Mapping[str, Named]) -> Named | None:
    if row[column] and folded(row[column]) not in choices:
        instead = f", or use {listed(choices.values(), 'or')}" if choices else ""
        raise BadRow(
            row, column, f"There is no {column.name.lower()} called “{row[column]}”. Add it first{instead}."
        )
    return choices.get(folded(row[column] or ""))


class ArmyComparison:
    def __init__(self, campaign: Campaign, preview: ImportPreview[Any]) -> None:
        self._campaign, self._preview = campaign, preview
        self._armies = by_name(Army.objects.filter(campaign=campaign).select_related("player", "faction"))
        self._retired = by_name(Army.all_objects.filter(campaign=campaign).exclude(retired_week=None))
        self._factions = by_name(armies.factions(campaign))
        self._users = by_name(people.users(campaign))

    def army_of(self, row: ParsedRow) -> Army:
        """Unsaved, if it is new."""
        return self._armies.get(folded(row[ARMY])) or Army(campaign=self._campaign, name=row[ARMY])

    def take(self, army: Army, rows: Sequence[ParsedRow]) -> None:
        """These are all of its rows. One with a bad unit or pilot still says what it says about the army."""
        if army.pk is None:
            self._found(army, rows)
            return
        money, amount = self._campaign.money, _agreed(rows, TREASURY)[TREASURY]
        if amount in (None, army.treasury):
            self._preview.unchanged.append(army.name)
        else:
            detail = f"Treasury from {money(army.treasury)} to {money(amount)}"
            self._preview.changed.append(RowChange(army.name, detail, Treasury(army, amount)))
        self._warn_of_what_it_keeps(army, rows)

    def _warn_of_what_it_keeps(self, army: Army, rows: Sequence[ParsedRow]) -> None:
        side = "the opposition" if army.is_opposition else "not the opposition"
        for column, now, stays in (
            (
                PLAYER,
                str(army.player or ""),
                f"is run by {army.player or 'the GM'}. Use “Change the player” on its page",
            ),
            (
                FACTION,
                army.faction_name,
                f"belongs to {army.faction or 'no faction'}. Change that in its settings",
            ),
            (OPPOSITION, army.is_opposition, f"is {side}, and that cannot be changed"),
        ):
            if row := next(
                (row for row in rows if _compared(row[column]) not in (None, _compared(now))), None
            ):
                text = f"This column applies only to new armies. {army} {stays}."
                self._preview.warnings.append(row.problem(column, text))

    def _found(self, army: Army, rows: Sequence[ParsedRow]) -> None:
        self._check_can_be_founded(army, rows)
        army.faction = choose(_agreed(rows, FACTION), FACTION, self._factions)
        army.is_opposition = bool(_agreed(rows, OPPOSITION)[OPPOSITION])
        row = _agreed(rows, PLAYER)
        if army.is_opposition and row[PLAYER]:
            raise BadRow(row, PLAYER, "The opposition is run by the GM. Leave this empty.")
        army.player = self._users.get(folded(row[PLAYER] or ""))
        stated = _agreed(rows, TREASURY)[TREASURY]
        amount = stated if stated is not None else 0 if army.is_opposition else self._campaign.starting_funds
        funds = self._campaign.money(amount) + (" since no treasury is given" if stated is None else "")
        run_by = "hidden opposition" if army.is_opposition else f"run by {army.player or 'the GM'}"
        if row[PLAYER] and not army.player:
            text = f"The GM runs {army}, since {row[PLAYER]} has not joined. Invite them to it from People."
            self._preview.warnings.append(row.problem(PLAYER, text))
        if near := get_close_matches(folded(army.name), self._armies, n=1, cutoff=_ALIKE):
            text = f"{army} will be a new army, separate from {self._armies[near[0]]}. Check its spelling."
            self._preview.warnings.append(rows[0].problem(ARMY, text))
        facts = filter(None, (f"New army with {funds}", army.faction_name, run_by))
        self._armies[folded(army.name)] = army
        self._preview.added.append(RowChange(army.name, ", ".join(facts), Treasury(army, amount)))

    def _check_can_be_founded(self, army: Army, rows: Sequence[ParsedRow]) -> None:
        if _NO_ARMY.fullmatch(folded(army.name)):
            raise BadRow(
                rows[0], ARMY, f"“{army}” does not look like an army. If it is one, create the army first."
            )
        if twin := next(
            (it for it in self._armies.values() if simplified(it.name) == simplified(army.name)), None
        ):
            raise BadRow(
                rows[0], ARMY, f"Is “{army}” {twin}? Spell it the same way, or create the army first."
            )
        if folded(army.name) in self._retired:
            raise BadRow(rows[0], ARMY, f"{army} is retired. Bring it back first, or use another name.")
        if len(self._armies) >= MAX_ARMIES:
            raise BadRow(rows[0], ARMY, f"A campaign holds at most {MAX_ARMIES} armies. Merge some.")
        for column in ARMY_FACTS:
            if row := next((row for row in rows if column.name in row.unreadable), None):
                raise BadRow(row, column, "Fix this cell, because a new army needs it.")


def _compared(value: object) -> object:
    return folded(value) if isinstance(value, str) else value


def _agreed(rows: Sequence[ParsedRow], column: Column) -> ParsedRow:
    """The row that states a fact about the army. Others may repeat it."""
    first, *others = [row for row in rows if row[column] is not None] or rows[:1]
    for row in others:
        if _compared(row[column]) != _compared(first[column]):
            raise BadRow(row, column, f"This differs from {first.place}. Keep one.", is_mendable_here=True)
    return first
