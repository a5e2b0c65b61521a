"""What a kind of unit has to say for MULs to carry it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple
from xml.etree.ElementTree import Element

from campaign.designs.catalogue.equipment import Carrier
from campaign.designs.sheet import Sheet

if TYPE_CHECKING:
    from campaign.designs.mul.entities import Entity, EntityKind
    from campaign.designs.mul.writer import Deployed


class Seats(NamedTuple):
    """A cockpit that MegaMek fills with more than a pilot."""

    crew_type: str
    other_jobs: tuple[str, ...]


@dataclass(frozen=True)
class MulFormat:
    """A MUL carries each design's own file, so the kind needs a `FileFormat` too."""

    entity_kind: "EntityKind"
    section_names: Mapping[str, str]  # By code, in the sheet's order, for when the design is not known.
    vital_sections: tuple[str, ...]  # With any of these destroyed, it has fallen.
    read: Callable[["Entity", Element], "Entity"]  # Adds its damage to what is read of every entity.
    write: Callable[["Deployed"], Element]  # Its name, type and damage. The writer adds the rest.
    describe: Callable[["Entity", Sheet | None], dict[str, dict[str, Any]]]  # Its sections, for `inspect`.
    seats: Callable[[Any], Seats | None] = lambda design: None
    # What else `inspect` says of it, by JSON key.
    more_facts: Callable[["Entity", Sheet | None], dict[str, Any]] = lambda entity, sheet: {}
    # Whether an entity looks like this kind, where its way of moving does not tell. It is only a guess.
    recognises: Callable[[Element], bool] = lambda element: False
    carrier: Carrier = Carrier.MECH  # Whose equipment its slots name.
    crew_on_foot: str = ""  # The chassis that a MUL gives its crew once they have got out.
