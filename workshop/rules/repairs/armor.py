"""R6: armor comes in whole tons, and its points go where the player says."""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.designs.condition import Condition
from campaign.designs.machine import Machine
from campaign.designs.sheet import Section
from campaign.rules.refusal import Refusal


@dataclass(frozen=True)
class Gap:
    """The armor that one side of a section lacks."""

    section: Section
    is_rear: bool
    full: int
    points: int

    @property
    def key(self) -> str:
        return f"{self.section.code}-rear" if self.is_rear else self.section.code

    @property
    def name(self) -> str:
        return f"{self.section.name}, rear" if self.is_rear else self.section.name


@dataclass(frozen=True)
class Patch:
    tons: int
    points: Mapping[Gap, int]
    points_lost: int


def gaps_in(machine: Machine) -> tuple[Gap, ...]:
    """A section that is not on the unit takes no armor."""
    return tuple(
        Gap(section, is_rear, full, full - left)
        for section in machine.sheet.sections
        if machine.is_attached(section)
        for is_rear, full, left in (
            (False, section.armor, machine.armor_left(section)),
            (True, section.rear or 0, machine.rear_left(section)),
        )
        if left < full
    )


def tons_for(points: int, points_per_ton: Fraction) -> int:
    return math.ceil(points / points_per_ton)


def plan_patch(
    gaps: Sequence[Gap],
    points_per_ton: Fraction,
    *,
    most_tons: int | None,
    placed: Mapping[str, int],
    is_by_the_point: bool = False,
) -> Patch:
    """`placed` gives the player's own figures, by gap. What is left is spread over the other gaps."""
    chosen = _chosen(gaps, placed)
    others = [gap for gap in gaps if gap not in chosen]
    needed = tons_for(sum(chosen.values()) + sum(gap.points for gap in others), points_per_ton)
    tons = needed if most_tons is None else min(most_tons, needed)
    bought = math.floor(tons * points_per_ton)
    if sum(chosen.values()) > bought:
        gives = "The order buys" if is_by_the_point else f"{tons} t of armor gives"
        raise Refusal(
            f"{gives} {bought} points, and {sum(chosen.values())} are placed. Place fewer, or buy more."
        )
    points = chosen | _spread(others, bought - sum(chosen.values()))
    return Patch(tons, {gap: points[gap] for gap in gaps if points[gap]}, bought - sum(points.values()))


def with_patch(condition: Condition, patch: Patch) -> Condition:
    for gap, points in patch.points.items():
        old, lost = condition.section(gap.section.code), gap.points - points
        new = replace(old, rear_lost=lost) if gap.is_rear else replace(old, armor_lost=lost)
        condition = condition.with_section(gap.section.code, new)
    return condition


def _chosen(gaps: Sequence[Gap], placed: Mapping[str, int]) -> dict[Gap, int]:
    chosen = {gap: placed[gap.key] for gap in gaps if gap.key in placed}
    if sum(chosen.values()) != sum(placed.values()):
        raise Refusal(
            "You have placed armor on a section that is missing or already fully armored. "
            "Remove those points."
        )
    for gap, points in chosen.items():
        if not 0 <= points <= gap.points:
            raise Refusal(f"{gap.name} can take from 0 to {gap.points} points of armor, not {points}.")
    return chosen


def _spread(gaps: Sequence[Gap], points: int) -> dict[Gap, int]:
    """Each point goes where the smallest share is left. Ties go to what the unit cannot lose."""
    given = dict.fromkeys(gaps, 0)

    def urgency(index: int) -> tuple[Fraction, bool, bool, int]:
        gap = gaps[index]
        share_left = Fraction(gap.full - gap.points + given[gap], gap.full)
        return share_left, gap.is_rear, not (gap.section.is_core or gap.section.is_vital), index

    if points >= sum(gap.points for gap in gaps):
        return {gap: gap.points for gap in gaps}
    queue = sorted(map(urgency, range(len(gaps))))
    for _ in range(points):
        index = heapq.heappop(queue)[-1]
        given[gaps[index]] += 1
        heapq.heappush(queue, urgency(index))
    return given
