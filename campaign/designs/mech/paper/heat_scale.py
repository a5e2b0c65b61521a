"""The heat scale as a chart: under each level of heat, everything that applies at it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from campaign.designs.catalogue.traits import Trait
from campaign.designs.mech.state import MechState

LEVELS = range(1, 31)

# Each is by the level from which it applies.
_MOVEMENT = {5: "−1", 10: "−2", 15: "−3", 20: "−4", 25: "−5"}
_TO_HIT = {8: "+1", 13: "+2", 17: "+3", 24: "+4"}
_SHUTDOWN = {14: "4+", 18: "6+", 22: "8+", 26: "10+", 30: "Off"}
_EXPLOSION = {19: "4+", 23: "6+", 28: "8+"}
_WOUNDS = {15: "1 a turn", 26: "2 a turn"}
_WOUNDS_IN_A_TORSO_COCKPIT = {1: "1 a turn", 15: "2 a turn"}
_TRIPLE_STRENGTH = {9: "+2 walking MP, and double damage from punches, kicks and most melee weapons"}


@dataclass(frozen=True)
class HeatEffect:
    name: str
    steps: Mapping[int, str]

    @property
    def spans(self) -> list[tuple[int, str]]:
        """From the lowest level up: how many levels each step lasts for, and what it does."""
        starts = sorted({LEVELS.start, *self.steps, LEVELS.stop})
        return [(end - start, self.steps.get(start, "")) for start, end in pairwise(starts)]


def heat_effects(mech: MechState) -> list[HeatEffect]:
    is_in_the_torso = mech.design.cockpit == "torso-mounted"
    effects = [
        HeatEffect("Walking MP", _MOVEMENT),
        HeatEffect("To hit with weapons", _TO_HIT),
        HeatEffect("Roll to avoid shutdown", _SHUTDOWN),
        HeatEffect("Roll to avoid ammo explosion", _EXPLOSION),
        HeatEffect(
            "Wounds, if life support is hit", _WOUNDS_IN_A_TORSO_COCKPIT if is_in_the_torso else _WOUNDS
        ),
    ]
    if mech.count(Trait.TSM):
        effects.append(HeatEffect("Triple-strength myomer", _TRIPLE_STRENGTH))
    return effects
