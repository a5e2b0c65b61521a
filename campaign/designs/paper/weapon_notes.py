"""What a player needs to know about a weapon that does not fit in the columns of its line."""

from collections.abc import Iterator

from campaign.designs.catalogue.traits import Trait
from campaign.designs.weapon_figures import WeaponFigures

_BY_MUNITION = {
    "armor-piercing": "Armor-piercing ammo rolls for a critical hit through armor.",
    "narc": "Narc-capable ammo adds 2 to the cluster roll against a target with a pod on it.",
    "precision": "Precision ammo takes up to 2 off the target’s movement modifier.",
    "semi-guided": "Semi-guided ammo ignores the movement modifier of a target marked by TAG.",
}
_BY_FAMILY = {
    "atm": "An ATM adds 2 to the cluster roll.",
    "hag": "A HAG rolls for cluster hits, with +2 at short range and −2 at long.",
    "rotary-ac": "A rotary AC fires up to 6 shots, and its heat is for each.",
    "ultra-ac": "An Ultra AC fires 1 or 2 shots, and its heat is for each.",
    **dict.fromkeys(
        ("streak-lrm", "streak-srm"), "A Streak fires only on a hit, and then every missile hits."
    ),
}
_BY_TRAIT = {
    Trait.RANGE_IN_MAPS: "Artillery ranges are in map sheets.",
    Trait.UNDERWATER: "Torpedoes work only in water.",
    Trait.APOLLO: "Apollo takes 1 off the cluster roll.",
    Trait.ARTEMIS_IV: "Artemis IV adds 2 to the cluster roll, with its own ammo.",
    Trait.ARTEMIS_V: "Artemis V adds 3 to the cluster roll, with its own ammo.",
    Trait.ARTEMIS_PROTOTYPE: "Prototype Artemis adds 1 to the cluster roll, with its own ammo.",
}


def notes_on(weapon: WeaponFigures) -> Iterator[str]:
    traits = weapon.item.traits | (weapon.attachment.traits if weapon.attachment else frozenset())
    if note := _BY_FAMILY.get(weapon.item.ammo_family):
        yield note
    yield from (note for trait, note in _BY_TRAIT.items() if trait in traits)
    yield from filter(None, (_BY_MUNITION.get(each.munition) for each in weapon.munitions))
