"""What a MUL says, before any design is consulted. It lists only what differs from the design."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator, ValidationInfo

from campaign.designs.kinds import keys_where, kinds
from campaign.designs.mul_format import MulFormat
from campaign.designs.stored import Stored
from campaign.designs.unit_kind import Blueprint, UnitKind

DEAD = 6  # A pilot's hits, where the file says "Dead".
GENERATOR = "Stormcrow"
LONGEST_CALLSIGN = 60
ON_FOOT = ("Pilot", "MechWarrior", "MekWarrior", "Vehicle Crew")  # The chassis of someone who has ejected.


class EntityKind(StrEnum):
    MECH = "mech"
    EJECTED_PILOT = "ejected pilot"
    TRIPOD = "tripod"  # Only in results that were stored before tripods were read as 'Mechs.
    PROTOMECH = "ProtoMech"
    SQUAD = "battle armor squad"
    PLATOON = "infantry platoon"
    INFANTRY = "infantry unit"  # Only in results that were stored before troops were read.
    AIRCRAFT = "aerospace unit"
    VEHICLE = "ground, naval or VTOL vehicle"
    UNREAD_VEHICLE = "vehicle"  # Only in results that were stored, with no damage, before vehicles were read.
    UNREADABLE = "unreadable"


class Heading(StrEnum):
    """The part of a full record that a unit is listed in."""

    NONE = ""
    SURVIVORS = "survivors"
    ALLIES = "allies"
    SALVAGE = "salvage"  # The wrecks of every side, and the enemies that are still standing.
    RETREATED = "retreated"
    DEVASTATED = "devastated"


class Allegiance(StrEnum):
    """Whose a unit was, as the player who saved a full record saw it."""

    UNKNOWN = ""
    OWN = "own"
    ENEMY = "enemy"


@dataclass(frozen=True)
class Crew:
    """The pilot; of several, the one at the controls."""

    name: str = ""
    external_id: str = ""
    gunnery: int = 4
    piloting: int = 5
    hits: int = 0
    has_ejected: bool = False
    casualties: tuple[str, ...] = ()  # Those of a vehicle's crew who were hit, such as "driver".
    callsign: str = ""
    abilities: tuple[str, ...] = ()

    @property
    def is_out(self) -> bool:
        return self.has_ejected or self.hits == DEAD


@dataclass(frozen=True)
class ListedSlot:
    number: int
    name: str  # "System", or MegaMek's own name for the equipment.
    is_hit: bool = False
    is_destroyed: bool = False
    shots: int | None = None


@dataclass(frozen=True)
class Location:
    """Points are those that remain, or None where the design's own stand."""

    is_destroyed: bool = False
    is_blown_off: bool = False
    is_breached: bool = False
    armor: int | None = None
    rear: int | None = None
    structure: int | None = None
    slots: tuple[ListedSlot, ...] = ()
    # Its number in the file, where only the design can say which section that is. Its code is then a guess.
    index: int | None = None


@dataclass(frozen=True)
class DamageAs:
    """An entity's damage, if it is a unit of this kind."""

    kind: EntityKind
    locations: Mapping[str, Location]
    effects: Mapping[str, int]


def _unit_kind(entity_kind: EntityKind | None) -> UnitKind[Any] | None:
    return next((kind for kind in kinds().values() if kind.mul and kind.mul.entity_kind is entity_kind), None)


def _stored_design(data: Mapping[str, Any], info: ValidationInfo) -> Blueprint:
    if (kind := _unit_kind(info.data.get("kind"))) is None:
        raise ValueError("No design is read for an entity of this kind.")
    design: Blueprint = kind.design_class.from_data(data)
    return design


_CarriedDesign = Annotated[
    Blueprint, PlainValidator(_stored_design), PlainSerializer(lambda design: design.to_data())
]


@dataclass(frozen=True)
class Entity(Stored):
    chassis: str
    model: str = ""
    kind: EntityKind = EntityKind.MECH
    external_id: str = ""
    game_id: str = ""  # Its number in one game.
    crew: Crew = Crew()
    locations: Mapping[str, Location] = field(default_factory=dict)  # By section code.
    effects: Mapping[str, int] = field(default_factory=dict)  # The points that each `Effect` has lost.
    design: _CarriedDesign | None = None  # If the file carries it.
    design_problem: str = ""  # Why one that it carries is of no use.
    problem: str = ""  # Why it is unreadable.
    unused: tuple[str, ...] = ()  # What the file says of it that a sheet has no place for.
    heading: Heading = Heading.NONE
    allegiance: Allegiance = Allegiance.UNKNOWN
    other_names: tuple[str, ...] = ()  # What other versions of MegaMek's files call its design.
    kills: tuple[str, ...] = ()  # The designs that a full record says it destroyed.
    # A MUL does not name a unit's kind. Where ours is a guess, these are the others that it could be.
    alternatives: tuple[DamageAs, ...] = ()

    @property
    def name(self) -> str:
        return f"{self.chassis} {self.model}".rstrip()

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, *self.other_names

    def taken_as(self, kind: UnitKind[Any]) -> "Entity":
        """Its design's kind outweighs our guess."""
        for other in self.alternatives:
            if _unit_kind(other.kind) is kind:
                return replace(self, **vars(other), alternatives=())
        return self

    @property
    def unit_kind(self) -> UnitKind[Any] | None:
        """The kind of unit that reads it, if any does."""
        return _unit_kind(self.kind)

    @property
    def is_supported(self) -> bool:
        return self.unit_kind is not None

    @property
    def format(self) -> MulFormat | None:
        return kind.mul if (kind := self.unit_kind) else None

    @property
    def section_names(self) -> Mapping[str, str]:
        return self.format.section_names if self.format else {}

    @property
    def has_plainly_fallen(self) -> bool:
        """As far as can be told without its design."""
        vital = self.format.vital_sections if self.format else ()
        return self.crew.is_out or any(self.location(code).is_destroyed for code in vital)

    @property
    def is_plainly_standing(self) -> bool:
        return (
            not self.crew.is_out
            and not self.effects
            and not any(
                each.is_destroyed
                or each.is_blown_off
                or each.is_breached
                or any(s.is_hit for s in each.slots)
                for each in self.locations.values()
            )
        )

    @property
    def possible_kinds(self) -> tuple[str, ...]:
        """Their keys. A tank can share its name with a 'Mech or a platoon."""
        possible = {self.kind, *(other.kind for other in self.alternatives)}
        return tuple(keys_where(lambda kind: kind.mul and kind.mul.entity_kind in possible))

    def location(self, code: str) -> Location:
        return self.locations.get(code, Location())


@dataclass(frozen=True)
class UnitList:
    entities: tuple[Entity, ...]
    is_record: bool = False  # The full result of a game, which leaves no unit out.
    is_ours: bool = False  # As Stormcrow wrote it, so no game has been played with it.
    # The file itself: its SHA-256, and its bytes as zlib packs them.
    checksum: str = field(default="", compare=False)
    packed: bytes = field(default=b"", compare=False, repr=False)
