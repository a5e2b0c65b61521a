"""What both kinds of file are read into. JSON can carry it from the preview to the import."""

from dataclasses import dataclass

from campaign.designs.kinds import USUAL_CREW_KIND
from campaign.designs.mul.entities import Crew, Entity
from campaign.designs.mul.markup import printable
from campaign.designs.stored import Stored
from campaign.rules.inputs import NAME_LENGTH


@dataclass(frozen=True)
class ListedPilot:
    """A pilot, or a whole crew under its commander's name."""

    crew: Crew
    kills: int = 0
    kind: str = USUAL_CREW_KIND  # What they are trained for, unless they come with a unit.


@dataclass(frozen=True)
class ListedUnit:
    entity: Entity
    pilot: ListedPilot | None = None
    name: str = ""  # Its own, if it does not go by its design's.
    lance: str = ""


@dataclass(frozen=True)
class ArmyFile(Stored):
    name: str
    source: str  # Such as “a MUL”.
    units: tuple[ListedUnit, ...]
    spare_pilots: tuple[ListedPilot, ...] = ()
    balance: int | None = None
    left_behind: tuple[str, ...] = ()  # Sentences about what else the file holds.


def as_name(said: str) -> str:
    return " ".join(printable(said).split())[:NAME_LENGTH].rstrip()
