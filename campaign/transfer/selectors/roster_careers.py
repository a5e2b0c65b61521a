"""What a row of a roster says about its pilot's career. An empty cell changes nothing."""

from typing import Any

from campaign.models import Pilot
from campaign.spreadsheets.reader import ParsedRow
from campaign.transfer.selectors.roster_armies import BadRow
from campaign.transfer.selectors.roster_columns import CALLSIGN, EXPERIENCE, GAMES, KILLS, NOTES, SALARY

CAREER_COLUMNS = {
    "callsign": CALLSIGN,
    "experience": EXPERIENCE,
    "earlier_games": GAMES,
    "earlier_kills": KILLS,
    "salary": SALARY,
    "notes": NOTES,
}
_TALLIES = {"earlier_games": "game_count", "earlier_kills": "kill_count"}


def career_changes(row: ParsedRow, pilot: Pilot) -> dict[str, Any]:
    """By field. A pilot who is already here comes from `careers.with_tallies`."""
    said = {name: row[column] for name, column in CAREER_COLUMNS.items() if row[column] is not None}
    for name, tally in _TALLIES.items():
        if name in said and pilot.pk:
            recorded, column = getattr(pilot, tally) - getattr(pilot, name), CAREER_COLUMNS[name]
            if said[name] < recorded:
                text = (
                    f"This campaign’s reports already give {pilot} {recorded:,}, so the total cannot be less."
                )
                raise BadRow(row, column, text)
            said[name] -= recorded
    return {name: value for name, value in said.items() if value != getattr(pilot, name)}


def career_in_words(row: ParsedRow, changes: dict[str, Any]) -> str:
    """To follow a description of the pilot, as in “; callsign Mags; kills 3”."""
    columns = (CAREER_COLUMNS[name] for name in changes)
    return "".join(
        "; new notes" if column is NOTES else f"; {column.name.lower()} {_shown(row[column])}"
        for column in columns
    )


def _shown(value: str | int) -> str:
    return f"{value:,}" if isinstance(value, int) else value
