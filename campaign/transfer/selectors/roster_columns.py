"""The columns of a roster that an import reads, and its template."""

from collections.abc import Sequence
from dataclasses import replace

from campaign.designs.mul.entities import LONGEST_CALLSIGN
from campaign.library.selectors.design_lookup import MODEL
from campaign.models import Army, Campaign, Design, Pilot, Unit
from campaign.models.library import MOST_NAME_LENGTH
from campaign.models.units import LONGEST_NOTES, crew_choices
from campaign.rules.economy.pilots import (
    FATAL_WOUNDS,
    MOST_EXPERIENCE,
    MOST_IN_A_CAREER,
    RECRUIT_SKILL,
    WORST_SKILL,
)
from campaign.rules.inputs import NAME_LENGTH
from campaign.spreadsheets.cells import amount, one_of, paragraphs, signed_amount, text, whole, yes_or_no
from campaign.spreadsheets.headers import Column
from campaign.spreadsheets.writer import Value

_name, _skill = text(NAME_LENGTH), whole(0, WORST_SKILL)
_tally = whole(0, MOST_IN_A_CAREER)
_IN_ALL = "The pilot’s total, including any already recorded in Stormcrow."
_UNTRAINED = f"If this is empty, a new pilot gets {RECRUIT_SKILL}."

ARMY = Column(
    "Army",
    _name,
    ("Company", "Force"),
    help=(
        "The army’s name. Put it in every row, or name the tab after the army. "
        "If the army does not exist yet, it is created."
    ),
)
PLAYER = Column(
    "Player",
    text(150),
    ("Owner",),
    required=False,
    help="The account name of a new army’s player. If they have not joined, the GM runs it for now.",
)
FACTION = Column(
    "Faction",
    _name,
    ("Race",),
    required=False,
    help="A new army’s faction. It must be one of this campaign’s factions.",
)
OPPOSITION = Column(
    "Opposition", yes_or_no, required=False, help="Yes makes a new army the hidden opposition."
)
TREASURY = Column(
    "Treasury",
    signed_amount,
    ("Funds", "Balance", "Money", "Cash"),
    required=False,
    help=(
        "The money that the army has now. Put it in any one of the army’s rows. "
        "Write a debt as a negative number."
    ),
)
DESIGN = Column(
    "Design",
    text(MOST_NAME_LENGTH),
    ("’Mech", "Vehicle", "Chassis"),
    required=False,
    help="The design’s name in the library. Upload the designs first. Each row is one undamaged unit.",
)
UNIT = Column(
    "Unit",
    text(MOST_NAME_LENGTH),
    ("Unit name",),
    required=False,
    help="The unit’s own name, if it has one. If Design is empty, this is used as the design’s name.",
)
SITE = Column(
    "Site",
    _name,
    ("Location", "Where"),
    required=False,
    help="Where the unit is. If this is empty, it is at Outreach, the home base.",
)
PILOT = Column(
    "Pilot",
    _name,
    ("MechWarrior", "Pilot name"),
    required=False,
    help="The pilot’s name. A row with a pilot and no unit adds a spare pilot.",
)
GUNNERY = Column("Gunnery", _skill, ("Gunnery skill",), required=False, help=_UNTRAINED)
PILOTING = Column(
    "Piloting", _skill, ("Piloting skill", "Driving", "Anti-’Mech"), required=False, help=_UNTRAINED
)
WOUNDS = Column(
    "Wounds", whole(0, FATAL_WOUNDS), required=False, help=f"A pilot with {FATAL_WOUNDS} wounds is dead."
)
TRAINED_AS = Column(
    "Trained as",
    one_of(
        {
            name: key
            for key, title in crew_choices()
            for name in (title, title.replace("’", "'"), title.replace("’", ""), key)
        }
    ),
    ("Trained for",),
    required=False,
    help=(
        "What a new spare pilot is trained as, such as “Vehicle crew”. "
        "If this is empty, they are a ’Mech pilot."
    ),
)

LANCE = Column("Lance", _name, ("Star", "Platoon"), required=False, help="The lance that the unit is in.")
CALLSIGN = Column(
    "Callsign", text(LONGEST_CALLSIGN), ("Nickname",), required=False, help="The pilot’s callsign."
)
EXPERIENCE = Column(
    "Experience",
    whole(0, MOST_EXPERIENCE),
    ("XP",),
    required=False,
    help="The experience points that the pilot has left to spend.",
)
GAMES = Column("Games", _tally, ("Games played",), required=False, help=_IN_ALL)
KILLS = Column("Kills", _tally, required=False, help=_IN_ALL)
SALARY = Column(
    "Salary",
    amount,
    required=False,
    help="The pilot’s weekly salary. If this is empty, a new pilot gets the usual salary.",
)
NOTES = Column(
    "Notes", paragraphs(LONGEST_NOTES), required=False, help="Notes about the pilot, which everyone can read."
)
_DETAILS = (
    PLAYER,
    FACTION,
    OPPOSITION,
    TREASURY,
    DESIGN,
    MODEL,
    UNIT,
    SITE,
    PILOT,
    GUNNERY,
    PILOTING,
    WOUNDS,
    TRAINED_AS,
    LANCE,
    CALLSIGN,
    EXPERIENCE,
    GAMES,
    KILLS,
    SALARY,
    NOTES,
)
TEMPLATE_HEADER = tuple(column.name for column in (ARMY, *_DETAILS) if column is not MODEL)


def columns(campaign: Campaign) -> tuple[Column, ...]:
    names = Army.objects.filter(campaign=campaign).values_list("name", flat=True)
    return replace(ARMY, tab_names=tuple(names)), *_DETAILS


def site_name(row: Unit | Pilot) -> str:
    """What is in transit is listed where it is going."""
    return str(row.site or (row.trip and row.trip.destination))


def template_rows(campaign: Campaign) -> list[Sequence[Value]]:
    """An army with two units and a spare pilot, of a design that is in the library if any is."""
    first = Design.objects.filter(campaign=campaign, built_for=None).values_list("name", flat=True).first()
    army, design = "Example Company", first or "A design from the library"
    career = ("Command Lance", "Mags", 4, 7, 3, None, "Founded the company.")
    rows: list[Sequence[Value]] = [
        (army, None, None, None, 1_250_000, design, "Old Faithful", None, "Magpie", 4, 5, 0, None, *career),
        (army, None, None, None, None, design, None, None, "Rook", 5, 6, 1, None, "Command Lance"),
        (army, None, None, None, None, None, None, None, "Jackdaw", 7, 7, 0, "’Mech pilot"),
    ]
    return [(*row, *[None] * (len(TEMPLATE_HEADER) - len(row))) for row in rows]
