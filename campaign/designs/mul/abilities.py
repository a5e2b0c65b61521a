"""Special pilot abilities, as MegaMek writes them: “jumping_jack”, or “weapon_specialist LRM 15”."""

import re
from collections.abc import Iterable

MOST_ABILITIES = 60
LONGEST_ABILITY = 100
# MegaMek splits its list at any colon, and cannot load its own files with “&” or “<” in them.
ABILITY_PATTERN = r"^[A-Za-z0-9_-]+( [^:&<>\x00-\x1f\x7f]+)?$"

# What the pages offer. A file from another version of MegaMek may bring others, which are kept as they are.
_PLAIN = """
    allweather animal_mimic aptitude_gunnery aptitude_piloting blind_fighter clan_pilot_training
    cluster_hitter cluster_master dodge_maneuver eagle_eyes foot_cav forward_observer hopping_jack hot_dog
    iron_man jumping_jack maneuvering_ace melee_master melee_specialist multi_tasker oblique_artillery
    oblique_attacker pain_resistance sensor_geek small_pilot sniper some_like_it_hot tactical_genius
    tm_forest_ranger tm_frogman tm_mountaineer tm_swamp_beast urban_guerrilla weathered zweihander
"""
PLAIN = tuple(_PLAIN.split())
WITH_A_WEAPON = ("weapon_specialist", "sandblaster")
WITH_A_CHOICE = {
    "specialist": ("Ballistic", "Energy", "Missile"),
    "range_master": ("Medium", "Long", "Extreme"),
    "human_tro": ("Mek", "Vee", "BA", "Aero"),
}
_NOT_OFFERED = """
    atow_combat_paralysis atow_combat_sense atow_g_tolerance blood_stalker cross_country env_specialist
    golden_goose gunnery_ballistic gunnery_laser gunnery_missile hvy_lifter shaky_stick tm_nightwalker
"""
_TITLES = {
    "allweather": "All weather",
    "aptitude_gunnery": "Natural aptitude for gunnery",
    "aptitude_piloting": "Natural aptitude for piloting",
    "dodge_maneuver": "Dodge",
    "foot_cav": "Foot cavalry",
    "human_tro": "Human TRO",
    "specialist": "Gunnery specialist",
}


def title_of(ability: str) -> str:
    """Such as “Weapon specialist (LRM 15)”."""
    key, _, value = ability.partition(" ")
    title = _TITLES.get(key) or key.removeprefix("tm_").replace("_", " ").capitalize()
    return f"{title} ({value})" if value else title


def is_megameks(ability: str) -> bool:
    """A MekHQ save mixes these with traits and flaws of its own, which have no place in a MUL."""
    return ability.partition(" ")[0] in (*PLAIN, *WITH_A_WEAPON, *WITH_A_CHOICE, *_NOT_OFFERED.split())


def read_abilities(listed: str) -> tuple[str, ...]:
    """One that could not be written back is left out, since that is no reason to lose the unit."""
    found = dict.fromkeys(" ".join(each.split()) for each in listed.split("::"))
    usable = (each for each in found if len(each) <= LONGEST_ABILITY and re.match(ABILITY_PATTERN, each))
    return tuple(usable)[:MOST_ABILITIES]


def write_abilities(abilities: Iterable[str]) -> str:
    return "::".join(abilities)
