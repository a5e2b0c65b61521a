"""F9: what each mount that the Fixers left bare is offered, and what the chosen ones come to."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.designs.arsenal import Arsenal, ArsenalItem, Moves
from campaign.designs.condition import Condition
from campaign.designs.identity import construction_digest
from campaign.designs.machine import Machine
from campaign.designs.sheet import Component, Part, Role, Section
from campaign.designs.unit_kind import Blueprint
from campaign.rules.armament.variants import unpriced
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal

Swaps = Mapping[Component, ArsenalItem | None]


@dataclass(frozen=True)
class MountOffer:
    """What one bare mount or bin would take, or why it can take nothing."""

    mount: Component
    section: Section
    swaps: Swaps  # What taking it does to the design. Like mounts and their bins change together.
    part: Part | None = None
    obstacle: str = ""
    lacks_price: bool = False

    @property
    def key(self) -> str:
        """With the part in it, a tick from an old page cannot buy something else."""
        return f"{self.mount.slot}:{self.part.key if self.part else ''}"

    @property
    def is_substitute(self) -> bool:
        return self.mount in self.swaps


def offers(machine: Machine, arsenal: Arsenal[Any], stock: Mapping[str, int]) -> list[MountOffer]:
    """`stock` counts, by key, the army's parts where the unit stands."""
    racks: defaultdict[str, list[Component]] = defaultdict(list)
    for component in filter(machine.is_bare, machine.sheet.components):
        fed = arsenal.weapon_fed_by(component) if component.role is Role.AMMO else None
        racks[fed or component.part.key].append(component)
    return [
        offer for key, rack in racks.items() for offer in _rack_offers(machine, arsenal, stock, key, rack)
    ]


def _rack_offers(
    machine: Machine, arsenal: Arsenal[Any], stock: Mapping[str, int], weapon_key: str, rack: list[Component]
) -> Iterator[MountOffer]:
    """A rack is every bare mount of one weapon, and the bare bins that feed it."""
    mounts = [component for component in rack if component.role is Role.WEAPON]
    bins = [component for component in rack if component.role is Role.AMMO]
    is_stocked = all(
        stock.get(part.key, 0) >= count for part, count in _whole_parts([(c, c.part) for c in rack]).items()
    )
    swaps: Swaps = {}
    if not is_stocked and mounts and not arsenal.original(mounts[0]):
        if match := closest_match(arsenal, mounts, bins):
            swaps = dict.fromkeys(mounts, match) | {b: arsenal.ammunition(match.part.key, b) for b in bins}
    elif not is_stocked:
        others = {b: arsenal.ammunition(weapon_key, b) for b in bins if not arsenal.original(b)}
        swaps = {place: item for place, item in others.items() if item}

    for component in (*mounts, *bins):
        section = machine.sheet.section(component.slot.section)
        if component in swaps:
            part = item.part if (item := swaps[component]) else None
        else:
            part = arsenal.original(component) or (component.part if is_stocked else None)
        if not all(machine.is_attached(machine.sheet.section(slot.section)) for slot in component.slots):
            yield MountOffer(component, section, {}, obstacle="its section has to be reattached first")
        elif part:
            yield MountOffer(component, section, swaps, part)
        else:
            yield _nothing_for(component, section, arsenal, is_dropped=component in swaps)


def closest_match(
    arsenal: Arsenal[Any], mounts: Sequence[Component], bins: Sequence[Component]
) -> ArsenalItem | None:
    """The same category, then the nearest price. Of two as near, the cheaper."""
    wanted = mounts[0].part
    if wanted.price is None:
        return None
    alike = [weapon for weapon in arsenal.weapons if weapon.category is wanted.category]
    alike.sort(key=lambda weapon: (abs(weapon.price - wanted.price), weapon.price, weapon.name))
    return next((weapon for weapon in alike if arsenal.fits(weapon, mounts, bins)), None)


def _nothing_for(
    mount: Component, section: Section, arsenal: Arsenal[Any], *, is_dropped: bool
) -> MountOffer:
    lacks_price = False
    if is_dropped:
        why = "the substitute weapon does not need this bin, so it will be removed"
    elif mount.part.price is None:
        why, lacks_price = "the GM has not priced it, so no substitute can be chosen", True
    elif mount.role is Role.AMMO:
        why = f"{arsenal.name} has none for sale"
    else:
        why = f"{arsenal.name} has no {mount.part.category} weapon for sale that fits"
    return MountOffer(mount, section, {}, obstacle=why, lacks_price=lacks_price)


def _whole_parts(fitted: Collection[tuple[Component, Part]]) -> dict[Part, int]:
    """R7: two half-ton bins share a ton."""
    halves: Counter[Part] = Counter()
    for mount, part in fitted:
        halves[part] += 1 if mount.half_ton else 2
    return {part: (count + 1) // 2 for part, count in halves.items()}


@dataclass(frozen=True)
class Arming:
    design: Blueprint
    swaps: Swaps
    condition: Condition
    parts: Mapping[Part, int]
    from_stores: Mapping[Part, int]
    quote: Quote


def plan(machine: Machine, arsenal: Arsenal[Any], stock: Mapping[str, int], keys: Collection[str]) -> Arming:
    """The army's own stores come first. The rest is at the arsenal's price, wherever the unit stands."""
    chosen = [(o, o.part) for o in offers(machine, arsenal, stock) if o.part and o.key in keys]
    if len(chosen) != len(set(keys)):
        raise Refusal("The weapons available for this unit have changed. Check the list again.")
    if not chosen:
        raise Refusal("Tick at least one mount to arm.")
    swaps = {mount: item for offer, _ in chosen for mount, item in offer.swaps.items()}
    design, moves = arsenal.rebuilt(swaps)
    parts = _whole_parts([(offer.mount, part) for offer, part in chosen])
    own = {part: min(count, stock.get(part.key, 0)) for part, count in parts.items()}
    lines = [line for part, count in parts.items() for line in _lines(part, own[part], count - own[part])]
    notes = ("The closest match is fitted right away, with no refit fee, roll or kinks.",) if swaps else ()
    quote = Quote(tuple(lines), notes=notes, basis=f"{construction_digest(design)} {sorted(keys)}")
    condition = _armed(machine, [offer.mount for offer, _ in chosen], moves)
    return Arming(design, swaps, condition, parts, {part: n for part, n in own.items() if n}, quote)


def _lines(part: Part, own: int, bought: int) -> Iterator[QuoteLine]:
    if own:
        yield QuoteLine(f"{own} × {part.name}, from the stores", 0, "F9")
    if bought and part.price is not None:
        yield QuoteLine(f"{bought} × {part.name} at {part.price:,}", bought * part.price, "F9")
    elif bought:
        raise unpriced([part.name])


def _armed(machine: Machine, mounts: Sequence[Component], moves: Moves) -> Condition:
    condition = machine.condition
    for mount in mounts:
        condition = condition.fitted(mount)
    return condition.moved(moves, [section.code for section in machine.sheet.sections])
