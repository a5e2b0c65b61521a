"""The price list (F6) as a spreadsheet: its rows, and what an uploaded one would change."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from auctions.selectors import table
from campaign.models import Campaign, Design
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.selectors import library
from campaign.spreadsheets import cells
from campaign.spreadsheets.preview import Change, Preview, without_repeats
from campaign.spreadsheets.reader import Column, Reading, Row
from campaign.spreadsheets.writer import Value

VEHICLE = Column(
    "Vehicle",
    cells.text(200),
    ("Name", "Design", "Unit", "’Mech"),
    help="The name of a design in the library.",
)
COST = Column(
    "Normal cost",
    cells.amount,
    ("Cost", "Price", "Points", "Build points"),
    may_be_empty=True,
    help="Of one vehicle. An empty cell changes nothing.",
)
FACTION = Column(
    "Faction", cells.text(200), ("Race",), required=False, help="Tells apart vehicles that share a name."
)
COLUMNS = (VEHICLE, COST, FACTION)
HEADER = (VEHICLE.name, FACTION.name, COST.name, "Note")

Price = tuple[Design, int]


def lines(campaign: Campaign) -> Iterator[Sequence[Value]]:
    for design in table.price_list(campaign).filter(built_for=None):
        yield (
            design.name,
            design.faction_name,
            design.normal_cost,
            "Made up" if design.price_is_made_up else "",
        )


def compare(campaign: Campaign, reading: Reading) -> Preview[Price]:
    preview: Preview[Price] = Preview()
    by_name = defaultdict(list)
    for design in library.designs(campaign).defer("spec", "unlisted", "appraised"):
        by_name[cells.folded(design.name)].append(design)
    meant: dict[int, list[Design]] = {}
    rows = []
    for row in reading.rows:
        try:
            meant[row.number] = _designs_meant(row, by_name[cells.folded(row[VEHICLE])])
        except Refusal as refusal:
            preview.problems.append(row.problem(VEHICLE, str(refusal)))
        else:
            rows.append(Row(row.number, {VEHICLE.name: row[VEHICLE], COST.name: row[COST]}))
    rows, repeats = without_repeats(rows, VEHICLE, lambda row: meant[row.number][0].pk)
    preview.problems += repeats
    for row in rows:
        for design in meant[row.number]:
            was, cost = design.normal_cost, row[COST]
            if cost in (None, was):
                preview.unchanged.append(design.name)
            elif was is None:
                preview.added.append(Change(design.name, campaign.money(cost), (design, cost)))
            else:
                detail = f"From {was:,} to {campaign.money(cost)}"
                preview.changed.append(Change(design.name, detail, (design, cost)))
    return preview


def _designs_meant(row: Row, namesakes: list[Design]) -> list[Design]:
    """Two files of one 'Mech may share a name and a faction. A row then prices both."""
    name, faction = row[VEHICLE], row[FACTION]
    if not namesakes:
        raise Refusal(f"“{name}” is not in the library. Check its spelling, or add it there first.")
    factions = dict.fromkeys(design.faction_name or "no faction" for design in namesakes)
    if not faction and len(factions) == 1:
        return namesakes
    found = [it for it in namesakes if cells.folded(it.faction_name or "") == cells.folded(faction or "")]
    if not found:
        stated = f"not “{faction}”" if faction else "so say which in a Faction column"
        raise Refusal(f"The library’s “{name}” is of {listed(factions, 'or')}, {stated}.")
    return found
