"""Rosters and ledgers as rows of a spreadsheet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from campaign.armies.selectors import armies, careers
from campaign.models import Army, LedgerEntry, Pilot
from campaign.spreadsheets.writer import Value
from campaign.transfer.selectors.roster_columns import TEMPLATE_HEADER, site_name

ROSTER_HEADER = (*TEMPLATE_HEADER, "State", "Quirk", "Doing", "Tons", "Cost new", "BV")
LEDGER_HEADER = ("Army", "Week", "Date (UTC)", "Kind", "What for", "Amount", "Balance", "By", "Itemised")


def roster_rows(shown: Sequence[Army]) -> Iterator[Sequence[Value]]:
    """A row for each unit and each pilot without one. A treasury is given once, so they can be summed."""
    lines: dict[int, list[Sequence[Value]]] = defaultdict(list)
    everyone = Pilot.objects.filter(army__in=shown).select_related("unit", "site", "trip__destination")
    pilots = {pilot.pk: pilot for pilot in careers.with_tallies(everyone)}
    for unit in armies.units().filter(army__in=shown):
        figures = (unit.state, unit.quirk, unit.job_description, unit.design.tons, unit.design.cost, unit.bv)
        lines[unit.army_id].append(
            (
                unit.design.name,
                unit.name,
                site_name(unit),
                *_crew(pilots.get(unit.pilot_id), lance=unit.lance),
                *figures,
            )
        )
    for pilot in pilots.values():
        if not hasattr(pilot, "unit"):
            lines[pilot.army_id].append((None, None, site_name(pilot), *_crew(pilot)))
    for army in shown:
        player = str(army.player) if army.player else None
        about = (army.name, player, army.faction_name, "yes" if army.is_opposition else None)
        for place, line in enumerate(lines[army.pk] or [()]):
            cells = (*about, None if place else army.treasury, *line)
            yield (*cells, *[None] * (len(ROSTER_HEADER) - len(cells)))


def _crew(pilot: Any, *, lance: str = "") -> Sequence[Value]:
    """The cells from Pilot to Notes. A pilot comes from `careers.with_tallies`."""
    if pilot is None:
        return *[None] * 5, lance or None, *[None] * 6
    return (
        *(pilot.name, pilot.gunnery, pilot.piloting, pilot.wounds, pilot.get_kind_display()),
        lance or None,
        *(pilot.callsign or None, pilot.experience, pilot.game_count, pilot.kill_count),
        *(pilot.salary, pilot.notes or None),
    )


def ledger_rows(shown: Sequence[Army]) -> Iterator[Sequence[Value]]:
    entries = LedgerEntry.objects.filter(army__in=shown).select_related("army", "author")
    for entry in entries.order_by("army_id", "pk"):
        yield (
            entry.army.name,
            entry.week,
            f"{entry.at:%Y-%m-%d %H:%M}",
            entry.get_kind_display(),
            entry.memo,
            entry.amount,
            entry.balance,
            str(entry.author) if entry.author else None,
            "; ".join(f"{line['label']}: {line['amount']:,}" for line in entry.lines),
        )
