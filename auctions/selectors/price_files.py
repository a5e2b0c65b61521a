"""The price list (F6) as a spreadsheet: its rows, and what an uploaded one would change."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from django.db.models import Q

from auctions.selectors import table
from campaign.designs.kinds import keys_where
from campaign.library.selectors import library
from campaign.library.selectors.design_lookup import MODEL, DesignFinder, as_options, described, with_model
from campaign.models import Campaign, Design
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed
from campaign.spreadsheets import cells
from campaign.spreadsheets.headers import Column, named_in
from campaign.spreadsheets.preview import ImportPreview, RowChange, without_repeats
from campaign.spreadsheets.reader import ParsedRow, ParsedRows, Place
from campaign.spreadsheets.writer import Value

VEHICLE = Column(
    "Vehicle",
    cells.text(200),
    ("Name", "Design", "Unit", "’Mech", "Chassis"),
    help="The name of a design in the library.",
)
COST = Column(
    "Normal cost",
    cells.amount,
    ("Cost", "Price", "Points", "Build points"),
    may_be_empty=True,
    help="The usual price of one vehicle. An empty cell changes nothing.",
)
FACTION = Column(
    "Faction",
    cells.text(200),
    ("Race",),
    required=False,
    help="Needed only if two vehicles have the same name.",
)
COLUMNS = (VEHICLE, MODEL, COST, FACTION)
HEADER = (VEHICLE.name, FACTION.name, COST.name, "Note")

Price = tuple[Design, int]


def lines(campaign: Campaign) -> Iterator[Sequence[Value]]:
    """Whatever could come to the block, and every design whose normal cost the GM has stated."""
    designs = library.designs(campaign).defer("spec", "unlisted", "appraised")
    by_hand = keys_where(lambda kind: not kind.is_priced_from_parts)
    is_stated = Q(stated_unarmed_cost__isnull=False) | Q(kind__in=by_hand, stated_cost__isnull=False)
    wanted = designs.filter(is_stated | Q(pk__in=table.price_list(campaign).values("pk")))
    names = {cells.folded(name) for name in wanted.values_list("name", flat=True)}
    for design in designs.order_by("faction__name", "name", "pk"):
        if cells.folded(design.name) in names:  # Namesakes go together, or an import could not tell which.
            note = "Made up" if design.price_is_made_up else ""
            yield design.name, design.faction_name, design.normal_cost, note


def compare(campaign: Campaign, parsed: ParsedRows) -> ImportPreview[Price]:
    preview: ImportPreview[Price] = ImportPreview(parsed.answers)
    finder = DesignFinder(campaign)
    rows_by_candidates: defaultdict[tuple[Design, ...], list[ParsedRow]] = defaultdict(list)
    for row in parsed.rows:
        try:
            rows_by_candidates[_of_its_faction(row, finder.named(with_model(row, VEHICLE)))].append(row)
        except Refusal as refusal:
            preview.problems.append(row.problem(VEHICLE, str(refusal)))
    meant: dict[Place, Design] = {}
    for candidates, rows in rows_by_candidates.items():
        meant |= _designs_meant(campaign, preview, rows, candidates)
    priced = (
        ParsedRow(row.place, {VEHICLE.name: meant[row.place].name, COST.name: row[COST]})
        for row in parsed.rows
        if row.place in meant
    )
    rows, repeats = without_repeats(priced, VEHICLE, lambda row: meant[row.place])
    preview.problems += repeats
    for row in rows:
        design, cost = meant[row.place], row[COST]
        label, was = f"{design} ({described(design)})", design.normal_cost
        if cost in (None, was):
            preview.unchanged.append(design.name)
        elif was is None:
            preview.added.append(RowChange(label, campaign.money(cost), (design, cost)))
        else:
            preview.changed.append(
                RowChange(label, f"From {was:,} to {campaign.money(cost)}", (design, cost))
            )
    return preview


def _of_its_faction(row: ParsedRow, namesakes: Sequence[Design]) -> tuple[Design, ...]:
    """Going by its Faction cell, or else by the title of its tab."""
    factions = dict.fromkeys(design.faction_name for design in namesakes)
    stated = row[FACTION] or named_in(row.place.tab, filter(None, factions))
    if not stated and FACTION not in row:
        return tuple(namesakes)
    found = [it for it in namesakes if cells.folded(it.faction_name or "") == cells.folded(stated or "")]
    if stated and not found:
        known = listed((name or "no faction" for name in factions), "or")
        raise Refusal(f"The library’s “{namesakes[0]}” belongs to {known}, not “{stated}”.")
    return tuple(found or namesakes)


def _designs_meant(
    campaign: Campaign, preview: ImportPreview[Price], rows: Sequence[ParsedRow], candidates: Sequence[Design]
) -> Mapping[Place, Design]:
    if len(candidates) == 1:
        return {row.place: candidates[0] for row in rows}
    if Counter(row[COST] for row in rows) == Counter(design.normal_cost for design in candidates):
        # The file lists them all as they are, as a download does, so there is nothing to ask.
        rows = sorted(rows, key=lambda row: str(row[COST]))
        in_order = sorted(candidates, key=lambda design: str(design.normal_cost))
        return {row.place: design for row, design in zip(rows, in_order, strict=True)}
    doubt, options = (
        f"{len(candidates)} designs are called {candidates[0]}.",
        as_options(campaign, candidates),
    )
    return {row.place: design for row in rows if (design := preview.ask(row, VEHICLE, doubt, options))}
