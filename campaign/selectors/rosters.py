"""Rosters and ledgers as rows of a spreadsheet. A roster's columns are the ones that an import reads."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from campaign.models import Army, Campaign, Design, LedgerEntry, Pilot, Unit
from campaign.models.base import NAME_LENGTH
from campaign.models.library import MOST_NAME_LENGTH
from campaign.rules.pilots import FATAL_WOUNDS, RECRUIT_SKILL, WORST_SKILL
from campaign.selectors import armies
from campaign.spreadsheets.cells import signed_amount, text, whole, yes_or_no
from campaign.spreadsheets.reader import Column
from campaign.spreadsheets.writer import Value

_name, _skill = text(NAME_LENGTH), whole(0, WORST_SKILL)
_UNTRAINED = f"For a new pilot, {RECRUIT_SKILL} if empty."

ARMY = Column(
    "Army", _name, ("Company", "Force"), help="In every row. An army that is not here yet is founded."
)
PLAYER = Column(
    "Player",
    text(150),
    ("Owner",),
    required=False,
    help="The account name of a new army’s player. If they have not joined, the GM runs it for now.",
)
FACTION = Column("Faction", _name, ("Race",), required=False, help="Of a new army: one of this campaign’s.")
OPPOSITION = Column(
    "Opposition", yes_or_no, required=False, help="Yes makes a new army the hidden opposition."
)
TREASURY = Column(
    "Treasury",
    signed_amount,
    ("Funds", "Balance", "Money", "Cash"),
    required=False,
    help="What the army has now, in any one of its rows. A debt is negative.",
)
DESIGN = Column(
    "Design",
    text(MOST_NAME_LENGTH),
    ("’Mech", "Vehicle"),
    required=False,
    help="Its name in the library, so upload the designs first. Each row is one undamaged unit.",
)
UNIT = Column(
    "Unit",
    text(MOST_NAME_LENGTH),
    ("Unit name",),
    required=False,
    help="The unit’s own name, if it has one. With no Design, this is taken for the design.",
)
SITE = Column("Site", _name, ("Location", "Where"), required=False, help="Outreach if empty.")
PILOT = Column(
    "Pilot",
    _name,
    ("MechWarrior", "Pilot name"),
    required=False,
    help="In a row with no unit, a spare pilot.",
)
GUNNERY = Column("Gunnery", _skill, ("Gunnery skill",), required=False, help=_UNTRAINED)
PILOTING = Column("Piloting", _skill, ("Piloting skill",), required=False, help=_UNTRAINED)
WOUNDS = Column("Wounds", whole(0, FATAL_WOUNDS), required=False, help=f"{FATAL_WOUNDS} is dead.")

COLUMNS = (ARMY, PLAYER, FACTION, OPPOSITION, TREASURY, DESIGN, UNIT, SITE, PILOT, GUNNERY, PILOTING, WOUNDS)
TEMPLATE_HEADER = tuple(column.name for column in COLUMNS)
ROSTER_HEADER = (*TEMPLATE_HEADER, "State", "Quirk", "Doing", "Tons", "Cost new")
LEDGER_HEADER = ("Army", "Week", "Date (UTC)", "Kind", "What for", "Amount", "Balance", "By", "Itemised")


def template_rows(campaign: Campaign) -> list[Sequence[Value]]:
    """An army with two units and a spare pilot, of a design that is in the library if any is."""
    first = Design.objects.filter(campaign=campaign, built_for=None).values_list("name", flat=True).first()
    army, design = "Example Company", first or "A design from the library"
    return [
        (army, None, None, None, 1_250_000, design, "Old Faithful", None, "Magpie", 4, 5, 0),
        (army, None, None, None, None, design, None, None, "Rook", 5, 6, 1),
        (army, None, None, None, None, None, None, None, "Jackdaw", 7, 7, 0),
    ]


def roster_rows(shown: Sequence[Army]) -> Iterator[Sequence[Value]]:
    """A row for each unit and each pilot without one. A treasury is given once, so they can be summed."""
    lines: dict[int, list[Sequence[Value]]] = defaultdict(list)
    for unit in armies.units().filter(army__in=shown):
        figures = (unit.state, unit.quirk, unit.job_description, unit.design.tons, unit.design.cost)
        lines[unit.army_id].append((unit.design.name, unit.name, _site(unit), *_pilot(unit.pilot), *figures))
    for pilot in Pilot.objects.filter(army__in=shown, unit=None).select_related("site", "trip__destination"):
        lines[pilot.army_id].append((None, None, _site(pilot), *_pilot(pilot)))
    for army in shown:
        player = str(army.player) if army.player else None
        about = (army.name, player, army.faction_name, "yes" if army.is_opposition else None)
        for place, line in enumerate(lines[army.pk] or [()]):
            cells = (*about, None if place else army.treasury, *line)
            yield (*cells, *[None] * (len(ROSTER_HEADER) - len(cells)))


def _site(row: Unit | Pilot) -> str:
    """What is in transit is listed where it is going."""
    return str(row.site or (row.trip and row.trip.destination))


def _pilot(pilot: Pilot | None) -> Sequence[Value]:
    return (pilot.name, pilot.gunnery, pilot.piloting, pilot.wounds) if pilot else [None] * 4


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
