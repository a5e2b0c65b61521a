"""What the rest of Stormcrow may ask of a kind of unit. Damage and repairs need only its `Sheet`."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, Protocol, Self, TypeVar, runtime_checkable

from campaign.designs.arsenal import Arsenal, Suppliers
from campaign.designs.battle_value.statement import BattleValue
from campaign.designs.blk.document import BlkDocument
from campaign.designs.catalogue.equipment import NO_APPRAISALS, Appraisals
from campaign.designs.catalogue.successors import Successor
from campaign.designs.condition import Condition
from campaign.designs.costing import Costing
from campaign.designs.crew_words import CrewWords
from campaign.designs.machine import Machine
from campaign.designs.mul_format import MulFormat
from campaign.designs.paper.layout import PaperLayout
from campaign.designs.readout import Readout, readout_of
from campaign.designs.sheet import Component, Section, Sheet
from campaign.designs.summary import DesignSummary, summary_of
from campaign.designs.tech_base import TechBase


@runtime_checkable
class Blueprint(Protocol):
    """A design of any kind, with no campaign's prices in it. `Stored` gives the last two methods."""

    @property
    def name(self) -> str: ...
    @property
    def chassis(self) -> str: ...
    @property
    def model(self) -> str:
        """The end of its name, which tells it from the chassis's other variants."""

    @property
    def tons(self) -> Fraction | int | None: ...
    @property
    def year(self) -> int | None: ...
    @property
    def tech_base(self) -> TechBase | None: ...

    def to_data(self) -> dict[str, Any]: ...
    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self: ...


D = TypeVar("D", bound=Blueprint)


class MegaMekName(NamedTuple):
    chassis: str
    model: str

    def __str__(self) -> str:
        return f"{self.chassis} {self.model}".rstrip()


@dataclass(frozen=True)
class FileFormat:
    """A file that holds one design. Several kinds may share a format."""

    name: str  # “MTF”
    article: str  # “an”
    read: Callable[[bytes], Blueprint]  # Raises `UnreadableFile`.
    write: Callable[[Any], str]
    describe: Callable[[Any], list[tuple[str, str]]]  # The labelled facts that `stormcrow inspect` prints.

    def __str__(self) -> str:
        return f"{self.article} {self.name}"

    @property
    def extension(self) -> str:
        return self.name.lower()

    def file_name(self, design: Blueprint) -> str:
        return re.sub(r"[^\w ()-]", "_", design.name) + f".{self.extension}"


class UnitKind(Protocol[D]):
    """Subclass it, and list the result in `kinds.py`. Whatever has a default here can be left out."""

    key: str  # Databases hold it, so it never changes.
    label: str  # As in the middle of a sentence.
    design_class: type[D]

    file: FileFormat | None = None
    mul: MulFormat | None = None  # With none, its damage is marked by hand.
    design_template: str = "campaign/library/design.html"
    paper_template: str = "campaign/armies/paper/sheet.html"
    speed_label: str = "Walk/run/jump"

    crew: CrewWords = CrewWords()
    needs_pilot: bool = True  # Otherwise it can fight with no crew, or with one trained for any kind.
    is_priced_from_parts: bool = True  # Otherwise it has only the price that the GM states.
    is_typed_in: bool = False  # The GM enters its components by hand, and armies arm it from their armouries.
    is_dealt_in_by_fixers: bool = True  # U6

    def sheet(self, design: D, appraisals: Appraisals) -> Sheet: ...

    def cost(self, design: D, appraisals: Appraisals) -> Costing: ...

    def construction(self, design: D) -> list[Any]:
        """As JSON, what makes two designs the same whatever they are called. Databases hold its hash."""

    def with_model(self, design: D, model: str) -> D:
        """A variant of the same chassis."""

    def is_one_off(self, model: str) -> bool:
        """F12: whether the model's name marks it as one pilot's own machine."""
        return False

    def samples(self) -> Iterable[D]:
        """Designs of our own invention, for the library of the BattleTech sample campaign."""
        return ()

    def arsenal(self, design: D, suppliers: Suppliers) -> Arsenal[Any] | None:
        """F9: what its bare mounts can be filled from. A kind that is never sold unarmed needs none."""
        return None

    def problems(self, design: D, appraisals: Appraisals) -> list[str]:
        """The construction rules that it breaks, as sentences."""
        return []

    def battle_value(self, design: D, condition: Condition) -> BattleValue:
        """V1 and V2, before the crew's skills. An empty `Condition` gives the design's own."""
        return BattleValue()

    def fixed_piloting(self, design: D) -> int | None:
        """V2: the second skill that its Battle Value goes by, if that is not its crew's own."""
        return None

    def stand_in_for(self, document: BlkDocument) -> D | None:
        """U1: what it can make of a BLK whose unit type no kind claims."""
        return None

    def name_in_megamek(self, design: D) -> MegaMekName | None:
        """U1: for a kind with no `mul`, the name that a MUL lists it by. With none, it is left out."""
        return None

    def summary(self, design: D) -> DesignSummary:
        """Its row in the library. An import asks this of thousands of designs."""
        return summary_of(self.sheet(design, NO_APPRAISALS))

    def readout(self, design: D, appraisals: Appraisals) -> Readout:
        return readout_of(self.sheet(design, appraisals))

    def share_of_speed(self, design: D, machine: Machine) -> Fraction:
        """How much of its movement a unit has left, from 0 to 1."""
        return Fraction(0 if machine.why_disabled else 1)

    def paper_layout(self, design: D, machine: Machine) -> PaperLayout:
        return PaperLayout()

    # These three are for a kind that stores an unknown item under its file's spelling. See `rereading.py`.

    def names_in_slots(self, spec: Mapping[str, Any]) -> Collection[str]:
        """As they were stored: keys for what was known, and spellings for what was not."""
        return ()

    def as_stored(self, design: D, spec: Mapping[str, Any], unlisted: Collection[str]) -> D:
        """The design, with those spellings put back where `from_data` has recognised them."""
        return design

    def successors(self, stored: D, design: D, appraisals: Appraisals) -> Iterable[tuple[str, Successor]]:
        """By the key that each item had, what is now in its place."""
        return ()

    def page_to_state(self, design: D, piece: Component | Section | None) -> tuple[str, *tuple[int, ...]]:
        """Where a GM gives a figure that this piece lacks: a route, and its numbers after the design's id."""
        return ("campaign:design",)
