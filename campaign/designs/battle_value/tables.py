"""The tables that Battle Value uses for every kind of unit."""

from bisect import bisect_right
from fractions import Fraction
from functools import cache, lru_cache

from campaign.designs.tonnage import nearest

# The least MP for a movement modifier of 1, 2, 3 and so on.
_MODIFIER_STEPS = (3, 5, 7, 10, 18, 25)
# In hundredths. There is a row for each gunnery skill from 0, and a column for each piloting skill.
_SKILL_FACTORS = (
    (242, 231, 221, 210, 193, 175, 168, 159, 150),
    (221, 211, 202, 192, 176, 160, 154, 146, 138),
    (193, 185, 176, 168, 154, 140, 135, 128, 121),
    (166, 158, 151, 144, 132, 120, 116, 110, 104),
    (138, 132, 126, 120, 110, 100, 95, 90, 85),
    (131, 119, 113, 108, 99, 90, 86, 81, 77),
    (124, 112, 107, 102, 94, 85, 81, 77, 72),
    (117, 106, 101, 96, 88, 80, 76, 72, 68),
    (110, 99, 95, 90, 83, 75, 71, 68, 64),
)
_SKILLS = range(len(_SKILL_FACTORS))


def movement_modifier(mp: int, *, airborne: bool = False) -> int:
    """How hard a unit is to hit after it has moved so far. A jump or a flight adds one."""
    return bisect_right(_MODIFIER_STEPS, mp) + (airborne and mp > 0)


@cache
def speed_factor(speed: int) -> Fraction:
    return Fraction(round((1 + (speed - 5) / 10) ** 1.2 * 100), 100)


def skill_factor(gunnery: int, piloting: int) -> Fraction:
    if gunnery not in _SKILLS or piloting not in _SKILLS:
        raise ValueError(
            f"Skills go from 0 to {_SKILLS[-1]}, so there is no factor for {gunnery}/{piloting}."
        )
    return Fraction(_SKILL_FACTORS[gunnery][piloting], 100)


@lru_cache(maxsize=4096)  # Fractions are slow, and a dashboard values every unit.
def with_skills(battle_value: int, gunnery: int, piloting: int) -> int:
    """V2: the rounded Battle Value is multiplied, and rounded again. A 4/5 crew changes nothing."""
    return nearest(battle_value * skill_factor(gunnery, piloting))
