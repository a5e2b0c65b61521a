"""Armouries as spreadsheets: their rows, and what an uploaded one would change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from campaign.armies.selectors import armies
from campaign.designs.names import simplified
from campaign.designs.plain.design import MOST_PART_TONS, MOST_SHOTS
from campaign.designs.sheet import WEAPON_CATEGORIES, Category
from campaign.library.selectors import armouries
from campaign.models import Armament, Campaign, Faction
from campaign.rules.armament.armouries import MOST_ARMAMENTS, ArmouryItem
from campaign.rules.inputs import NAME_LENGTH
from campaign.spreadsheets import cells
from campaign.spreadsheets.headers import Column, named_in
from campaign.spreadsheets.preview import ImportPreview, RowChange, without_repeats
from campaign.spreadsheets.reader import ParsedRow, ParsedRows
from campaign.spreadsheets.writer import Value

_CATEGORIES = {
    **{f"{kind}{ending}": kind for ending in ("", " weapon", " weapons") for kind in WEAPON_CATEGORIES},
    "missiles": Category.MISSILE,
    "melee": Category.PHYSICAL,
    "ammunition": Category.AMMO,
    "ammo": Category.AMMO,
}

FACTION = Column(
    "Faction",
    cells.text(NAME_LENGTH),
    ("Race",),
    help=(
        "One of this campaign’s factions. "
        "You can leave this column out if the tab is named after the faction."
    ),
)
NAME = Column(
    "Name", cells.text(NAME_LENGTH), ("Item", "Weapon"), help="The name of the weapon or ammunition."
)
CATEGORY = Column(
    "Category",
    cells.one_of(_CATEGORIES),
    ("Type", "Kind"),
    help="Energy, ballistic, missile, physical or ammunition.",
)
PRICE = Column(
    "Price",
    cells.amount,
    ("Cost", "Points", "Build points"),
    help="The price of one weapon, or one ton of ammunition.",
)
TONS = Column(
    "Tons",
    cells.number(0, MOST_PART_TONS, places=3, units=("t", "ton", "tons")),
    ("Weight", "Tonnage"),
    required=False,
    help="The weight of a weapon, for shipping costs.",
)
SHOTS = Column(
    "Shots",
    cells.whole(0, MOST_SHOTS),
    ("Shots per ton", "Rounds"),
    required=False,
    help="Shots per ton. This is required for ammunition.",
)
FEEDS = Column(
    "Ammunition for",
    cells.text(NAME_LENGTH),
    ("Ammo for", "Feeds"),
    required=False,
    help="The weapon that fires it, if that is not clear from its name.",
)
_FIGURES = {"tons": TONS, "shots": SHOTS, "feeds": FEEDS}
_OWN_COLUMNS = (NAME, CATEGORY, PRICE, TONS, SHOTS, FEEDS)

HEADER = (FACTION.name, *(column.name for column in _OWN_COLUMNS), "Note")


class ArmouryRow(NamedTuple):
    faction: Faction
    listing: ArmouryItem
    known: Armament | None


def columns(faction: Faction | None, *, campaign: Campaign) -> tuple[Column, ...]:
    """One faction's file need not name it."""
    if faction:
        return *_OWN_COLUMNS, replace(FACTION, required=False)
    return *_OWN_COLUMNS, replace(FACTION, tab_names=_faction_names(campaign))


def own_tabs(titles: list[str], *, only: Faction | None) -> list[str]:
    """The tabs named after the one faction, or if there are none, those named after no other."""
    if only is None:
        return titles
    names = _faction_names(only.campaign)
    owners = {title: named_in(title, names) for title in titles}
    wanted = only.name if only.name in owners.values() else None
    return [title for title in titles if owners[title] == wanted]


def _faction_names(campaign: Campaign) -> tuple[str, ...]:
    return tuple(faction.name for faction in armies.factions(campaign))


def lines(campaign: Campaign, faction: Faction | None) -> Iterator[Sequence[Value]]:
    for row in armouries.armaments(campaign, faction).filter(faction__retired_week=None):
        tons = None if row.tons is None else Decimal(cells.as_text(float(row.tons)))
        figures = (row.get_category_display(), row.price, tons, row.shots, row.feeds)
        yield row.faction.name, row.name, *figures, "Made up" if row.is_made_up else ""


def compare(campaign: Campaign, parsed: ParsedRows, *, only: Faction | None) -> ImportPreview[ArmouryRow]:
    preview: ImportPreview[ArmouryRow] = ImportPreview()
    factions = {cells.folded(it.name): it for it in ([only] if only else armies.factions(campaign))}
    wanted = f"{only}, the faction that you are importing for" if only else "a faction of this campaign"
    rows_of: defaultdict[Faction, list[ParsedRow]] = defaultdict(list)
    # Under another faction's name, an empty cell may well mean “the same again”.
    every_row = (*parsed.rows, *parsed.bad_rows)
    mixed_tabs = {
        it.place.tab for it in every_row if it[FACTION] and cells.folded(it[FACTION]) not in factions
    }
    for row in parsed.rows:
        if not row[FACTION] and row.place.tab in mixed_tabs:
            text = "Enter this row’s faction. It is needed because other rows name other factions."
            preview.problems.append(row.problem(FACTION, text))
        elif faction := factions.get(cells.folded(row[FACTION])) if row[FACTION] else only:
            rows_of[faction].append(ParsedRow(row.place, {**row.values, FACTION.name: faction.name}))
        else:
            preview.problems.append(row.problem(FACTION, f"“{row[FACTION]}” is not {wanted}."))
    held: defaultdict[Faction, dict[str, Armament]] = defaultdict(dict)
    for armament in armouries.armaments(campaign, only):
        held[armament.faction][cells.folded(armament.name)] = armament
    for faction, rows in rows_of.items():
        _compare_one(preview, faction, rows, held[faction], prefix="" if only else f"{faction}: ")
    return preview


def _compare_one(
    preview: ImportPreview[ArmouryRow],
    faction: Faction,
    rows: list[ParsedRow],
    held: Mapping[str, Armament],
    *,
    prefix: str,
) -> None:
    rows, repeats = without_repeats(rows, NAME, _key)
    preview.problems += repeats
    listings = {_key(row): _listing(row, held.get(_key(row))) for row in rows}
    afterwards = {key: armament.listing for key, armament in held.items()} | listings
    weapons = {listing.name.casefold() for listing in afterwards.values() if not listing.is_ammunition}
    spellings = {simplified(armament.name): armament.name for armament in held.values()}
    room = MOST_ARMAMENTS - len(held)
    for row in rows:
        listing, known = listings[_key(row)], held.get(_key(row))
        label, entry = prefix + listing.name, ArmouryRow(faction, listing, known)
        if known and known.listing == listing:  # Even ammunition whose weapon has since been removed.
            preview.unchanged.append(label)
        elif faults := [row.problem(_FIGURES[field], text) for field, text in listing.faults(weapons)]:
            preview.problems += faults
        elif known:
            preview.changed.append(RowChange(label, f"Before: {known.listing}. After: {listing}.", entry))
        elif room > 0:
            room -= 1
            preview.added.append(RowChange(label, f"{listing}", entry))
            if (twin := spellings.setdefault(simplified(listing.name), listing.name)) != listing.name:
                text = (
                    f"“{listing.name}” looks like {twin}, but will be added as a separate item. "
                    "Check its spelling."
                )
                preview.warnings.append(row.problem(NAME, text))
        else:
            full = f"There is no room for “{listing.name}”: an armoury holds at most {MOST_ARMAMENTS} items."
            preview.problems.append(row.problem(NAME, full))
    preview.removed += [
        RowChange(prefix + known.name, str(known.listing), ArmouryRow(faction, known.listing, known))
        for key, known in held.items()
        if key not in listings
    ]


def _key(row: ParsedRow) -> str:
    return cells.folded(row[NAME])


def _listing(row: ParsedRow, known: Armament | None) -> ArmouryItem:
    """A column that the file lacks leaves that figure as it is."""
    listing = ArmouryItem(known.name if known else row[NAME], row[CATEGORY], row[PRICE])
    if known and known.listing.is_ammunition == listing.is_ammunition:
        listing = replace(known.listing, category=listing.category, price=listing.price)
    if TONS in row:
        tons = None if row[TONS] is None else Decimal(row[TONS].numerator) / row[TONS].denominator
        listing = replace(listing, tons=tons)
    if SHOTS in row:
        listing = replace(listing, shots=row[SHOTS] or None)
    if FEEDS in row and cells.folded(row[FEEDS] or "") != cells.folded(listing.feeds):
        listing = replace(listing, feeds=row[FEEDS] or "")
    return listing
