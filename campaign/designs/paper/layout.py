"""What a kind of unit tells its record sheet, beyond what its `Sheet` does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.designs.paper.drawing import Drawing
from campaign.designs.paper.pips import PipRows
from campaign.designs.paper.weapon_table import WeaponTable
from campaign.designs.sheet import Slot


@dataclass(frozen=True)
class Speed:
    label: str
    now: str
    whole: str  # Before any damage.


@dataclass(frozen=True)
class HitTrack:
    """A box for each hit that a system can take, which says what that hit does."""

    name: str
    boxes: tuple[str, ...]
    hits: int
    remark: str = ""


@dataclass(frozen=True, kw_only=True)
class PaperLayout:
    """With no drawing, sections flow down the page with rows of pips. A kind may add its own figures."""

    drawing: Drawing | None = None
    speeds: Sequence[Speed] = ()
    weapons: WeaponTable = field(default_factory=WeaponTable)
    loaded_rounds: Sequence[tuple[str, PipRows]] = ()  # Of one-shot weapons, each with its place.
    hit_tracks: Sequence[HitTrack] = ()
    remarks: Mapping[str, str] = field(default_factory=dict)  # By heading, such as its quirks.
    # The sections whose slots are listed, in order, each with the code that the sheet prints for it.
    codes: Mapping[str, str] = field(default_factory=dict)
    armored_slots: frozenset[Slot] = frozenset()  # Each shrugs off one critical hit.
