"""From slots to things: which slots of a design belong to the same piece of equipment."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from campaign.designs.catalogue.equipment import Equipment, UnknownKind, catalogue, squash
from campaign.designs.catalogue.systems import CLAN_PREFIX
from campaign.designs.catalogue.traits import Trait
from campaign.designs.catalogue.unknowns import appraised, repriced, unlisted_item
from campaign.designs.mech.anatomy import INWARD, BuiltIn
from campaign.designs.mech.design import Fitting
from campaign.designs.mech.frame import Frame
from campaign.designs.mech.sizing import sized
from campaign.designs.sheet import Role, Slot
from campaign.designs.tonnage import format_tons

_ONE_PER_MECH = (Role.ENGINE, Role.GYRO, Role.COCKPIT, Role.SENSORS, Role.LIFE_SUPPORT)


@dataclass(frozen=True)
class Mount:
    """One piece of equipment in its place. A split weapon's home, and first slot, is its inner section."""

    item: Equipment
    fitting: Fitting
    slots: tuple[Slot, ...]
    armored: int  # How many of its slots are.

    @property
    def slot(self) -> Slot:
        return self.slots[0]

    @property
    def home(self) -> str:
        return self.slots[0].section

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(slot.section for slot in self.slots))


def mounts(frame: Frame) -> list[Mount]:
    """Everything that has a slot, in the order of the sheet."""
    return list(_mounts(frame))


@lru_cache(maxsize=8)
def _mounts(frame: Frame) -> list[Mount]:
    fittings = dict(frame.design.fittings())
    places: defaultdict[str, list[Slot]] = defaultdict(list)
    items: dict[str, Equipment] = {}
    for (code, fitting), run in groupby(fittings, key=lambda slot: (slot.section, fittings[slot])):
        item = _equipment(fitting, code, frame)
        items[item.key] = item
        places[item.key] += run

    order = {slot: position for position, slot in enumerate(fittings)}
    armored = {slot for slot, fitting in fittings.items() if fitting.armored}
    found = [
        Mount(item, fittings[slots[0]], slots, len(armored.intersection(slots)))
        for key, item in items.items()
        for slots in _copies(item, places[key], fittings)
    ]
    return sorted(found, key=lambda mount: order[mount.slots[0]])


def slotless(frame: Frame) -> list[Equipment]:
    """Its systems and equipment that take no slot."""
    return [_priced(sized(item, Fitting(item.key), frame.design), frame) for item in frame.extras]


def _priced(item: Equipment, frame: Frame) -> Equipment:
    if not item.listing:
        return item
    if item.price is not None:
        return repriced(item, frame.appraisals)
    # The catalogue has every figure of a chain drape but its price, which is left to the GM.
    return replace(appraised(item, UnknownKind.SYSTEM, frame.appraisals), tons=item.tons, slots=item.slots)


def _equipment(fitting: Fitting, code: str, frame: Frame) -> Equipment:
    if fitting.is_built_in:
        return frame.built_in(BuiltIn(fitting.item))
    if item := catalogue().get(fitting.item):
        return _priced(sized(item, fitting, frame.design, code), frame)
    own_sinks = squash(frame.design.heat_sink_type.removeprefix(CLAN_PREFIX) + " heat sink")
    if squash(fitting.item).removesuffix("s").endswith(own_sinks):
        return frame.heat_sink
    name = f"{fitting.item} ({format_tons(fitting.size)})" if fitting.size else fitting.item
    return unlisted_item(name, frame.appraisals)


def _copies(item: Equipment, slots: list[Slot], fittings: dict[Slot, Fitting]) -> list[tuple[Slot, ...]]:
    """Share out all the slots that hold one kind of item among its copies."""
    if item.role in _ONE_PER_MECH or Trait.SPREADABLE in item.traits:
        return [tuple(slots)]
    if item.slots == 1:
        return [(slot,) for slot in slots]
    copies: list[tuple[Slot, ...]] = []
    pieces: list[tuple[Slot, ...]] = []
    for run in _runs(slots, fittings):
        size = item.slots or len(run)  # With no size to go by, a run is taken as one item.
        for start in range(0, len(run), size):
            chunk = run[start : start + size]
            (copies if len(chunk) == size else pieces).append(chunk)
    # An appraised item may be one of those that are spread over the whole 'Mech.
    return copies + _joined(pieces, item.slots, anywhere=not item.spellings)


def _runs(slots: list[Slot], fittings: dict[Slot, Fitting]) -> Iterator[tuple[Slot, ...]]:
    """Stretches of neighbouring slots that face the same way."""

    def stretch(numbered: tuple[int, Slot]) -> tuple[str, int, bool]:
        index, slot = numbered
        return slot.section, slot.number - index, fittings[slot].rear

    for _, run in groupby(enumerate(slots), key=stretch):
        yield tuple(slot for _, slot in run)


def _joined(pieces: list[tuple[Slot, ...]], size: int, *, anywhere: bool) -> list[tuple[Slot, ...]]:
    """Put split items together. A piece that nothing completes still counts as a copy."""
    copies = []
    while pieces:
        copy, *pieces = pieces
        # An exact fit goes first, so that two weapons split into the centre torso each find their own half.
        for piece in sorted(pieces, key=lambda piece: len(copy) + len(piece) != size):
            is_near = anywhere or any(_adjoin(slot.section, piece[0].section) for slot in copy)
            if len(copy) + len(piece) <= size and is_near:
                copy += piece
                pieces.remove(piece)
        copies.append(copy)
    return copies


def _adjoin(one: str, other: str) -> bool:
    return one == other or INWARD.get(one) == other or INWARD.get(other) == one
