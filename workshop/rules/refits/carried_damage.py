"""C1: a refit heals nothing. Damage follows its component, and its section."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from workshop.rules.refits.matching import PieceMatching
from workshop.rules.refits.pieces import Piece

ArmorPoints = Mapping[str, tuple[int, int]]
"""Front and rear, by section code."""


def carried_over(condition: Condition, matching: PieceMatching, armor: ArmorPoints) -> Condition:
    """The same condition, on the slots and armor of the new design."""
    hits: set[Slot] = set()
    new_hits: set[Slot] = set()
    absent: set[Slot] = set()
    bare: set[Slot] = set()
    lost_with_torso: set[Slot] = set()
    shots_fired, unsized_bins, munitions = {}, {}, {}
    for before, after in matching.kept:
        if not after.slots:
            continue
        # A slot that takes over two hits can be rolled for only if both could.
        moved = _moved_hits(before, after, condition)
        hits.update(moved.values())
        new_hits |= {*moved.values()} - {now for was, now in moved.items() if was not in condition.new_hits}
        lost_with_torso.update(now for was, now in moved.items() if was in condition.lost_with_torso)
        if before.is_absent(condition):
            absent.update(after.slots)
        if not condition.bare.isdisjoint(before.slots):
            bare.update(after.slots)
        if (munition := before.munition(condition)) != after.key:
            munitions[after.slots[0]] = munition
        if shots := before.shots_fired(condition):
            shots_fired[after.slots[0]] = shots
        if before.slots and before.slots[0] in condition.unsized_bins:
            unsized_bins[after.slots[0]] = condition.unsized_bins[before.slots[0]]
    carried = Condition(
        hits=frozenset(hits),
        new_hits=frozenset(new_hits),
        absent=frozenset(absent),
        shots_fired=shots_fired,
        bare=frozenset(bare),
        unsized_bins=unsized_bins,
        lost_with_torso=frozenset(lost_with_torso),
        effects=condition.effects,
        munitions=munitions,
    )
    for code, (front, rear) in armor.items():
        section = condition.section(code)
        lost = min(section.armor_lost, front), min(section.rear_lost, rear)
        carried = carried.with_section(code, replace(section, armor_lost=lost[0], rear_lost=lost[1]))
    return carried


def points_left(condition: Condition, armor: ArmorPoints) -> int:
    return sum(
        max(front - section.armor_lost, 0) + max(rear - section.rear_lost, 0)
        for code, (front, rear) in armor.items()
        if not (section := condition.section(code)).state.is_gone
    )


def _moved_hits(before: Piece, after: Piece, condition: Condition) -> dict[Slot, Slot]:
    last = len(after.slots) - 1
    return {slot: after.slots[min(i, last)] for i, slot in enumerate(before.slots) if slot in condition.hits}
