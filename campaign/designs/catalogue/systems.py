"""The types of engine, gyro, cockpit, structure, myomer, armor and heat sink that we have figures for.

A design names each by a key such as "endo-steel", with "cl-" in front for a Clan version that differs.
A type we do not know gets its key in the same way, so adding a row here prices designs already stored.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from campaign.designs.tonnage import up_to_half_ton

STANDARD = "standard"
PATCHWORK = "patchwork"
CLAN_PREFIX = "cl-"
FULL_HEAD_EJECTION = "full-head-ejection-system"


@dataclass(frozen=True)
class SystemType:
    """One row of a table. The comment on each table says what `price` and `weight` are multiplied by."""

    name: str
    price: int
    weight: Fraction = Fraction(0)
    slots: int = 0
    tech_rating: str = ""


@dataclass(frozen=True)
class EngineType(SystemType):
    side_slots: int = 0
    free_heat_sinks: int = 10
    least_tons: int = 0

    def tons(self, rating: int) -> Fraction:
        fusion_tons = Fraction(_FUSION_HALF_TONS[max(rating - 6, 0) // 5], 2)
        return max(up_to_half_ton(fusion_tons * self.weight), Fraction(self.least_tons))


@dataclass(frozen=True)
class ArmorType(SystemType):
    points_per_ton: Fraction = Fraction(16)


ENGINES_WITHOUT_REACTOR = ("combustion", "fuel-cell")
TOP_RATING = 400
# What a standard fusion engine weighs, for ratings 10, 15, 20 and so on.
_FUSION_HALF_TONS = (
    *(1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 6),
    *(7, 7, 8, 8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 12, 14, 14, 15, 15, 16, 17),
    *(17, 18, 19, 20, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 31, 32, 33, 35, 36, 38),
    *(39, 41, 43, 45, 47, 49, 51, 54, 57, 59, 63, 66, 69, 73, 77, 82, 87, 92, 98, 105),
)

# Price: × rating × 'Mech tons / 75. Weight: × that of a standard fusion engine.
ENGINES = {
    "fusion": EngineType("Fusion", 5_000, Fraction(1), 6, "D"),
    "xl": EngineType("XL", 20_000, Fraction(1, 2), 6, "E", side_slots=3),
    "cl-xl": EngineType("Clan XL", 20_000, Fraction(1, 2), 6, "F", side_slots=2),
    "light": EngineType("Light", 15_000, Fraction(3, 4), 6, "E", side_slots=2),
    "compact": EngineType("Compact", 10_000, Fraction(3, 2), 3, "E"),
    "xxl": EngineType("XXL", 100_000, Fraction(1, 3), 6, "F", side_slots=6),
    "cl-xxl": EngineType("Clan XXL", 100_000, Fraction(1, 3), 6, "F", side_slots=4),
    "combustion": EngineType("Combustion", 1_250, Fraction(2), 6, "C", free_heat_sinks=0),
    "fuel-cell": EngineType("Fuel cell", 3_500, Fraction(6, 5), 6, "D", free_heat_sinks=1),
    "fission": EngineType("Fission", 7_500, Fraction(7, 4), 6, "D", free_heat_sinks=5, least_tons=5),
}

# Price: × the gyro's tons. Weight: × a ton for each 100 of engine rating, or part of it.
GYROS = {
    STANDARD: SystemType("Standard", 300_000, Fraction(1), 4, "D"),
    "xl": SystemType("XL", 750_000, Fraction(1, 2), 6, "E"),
    "compact": SystemType("Compact", 400_000, Fraction(3, 2), 2, "E"),
    "heavy-duty": SystemType("Heavy-duty", 500_000, Fraction(2), 4, "E"),
    "none": SystemType("No", 0),
}

# Price and weight are the whole figures.
COCKPITS = {
    STANDARD: SystemType("Standard", 200_000, Fraction(3), 1, "D"),
    "small": SystemType("Small", 175_000, Fraction(2), 1, "E"),
    "command-console": SystemType("Command console", 700_000, Fraction(6), 2),
    "torso-mounted": SystemType("Torso-mounted", 750_000, Fraction(4), 1),
}
EXTRAS = {FULL_HEAD_EJECTION: SystemType("Full head ejection system", 1_725_000)}

# Price and weight: × 'Mech tons.
STRUCTURES = {
    STANDARD: SystemType("Standard", 400, Fraction(1, 10)),
    "endo-steel": SystemType("Endo steel", 1_600, Fraction(1, 20), 14),
    "cl-endo-steel": SystemType("Clan endo steel", 1_600, Fraction(1, 20), 7),
    "composite": SystemType("Composite", 1_600, Fraction(1, 20)),
    "endo-composite": SystemType("Endo-composite", 3_200, Fraction(3, 40), 7),
    "cl-endo-composite": SystemType("Clan endo-composite", 3_200, Fraction(3, 40), 4),
    "reinforced": SystemType("Reinforced", 6_400, Fraction(1, 5)),
}
MYOMERS = {
    STANDARD: SystemType("Standard", 2_000),
    "triple-strength": SystemType("Triple-strength", 16_000, slots=6),
}


def _armor(name: str, price: int, points_per_ton: str, slots: int, tech_rating: str) -> ArmorType:
    return ArmorType(
        name, price, slots=slots, tech_rating=tech_rating, points_per_ton=Fraction(points_per_ton)
    )


# Price: × tons of armor.
ARMORS = {
    STANDARD: _armor("Standard", 10_000, "16", 0, "D"),
    "ferro-fibrous": _armor("Ferro-fibrous", 20_000, "17.92", 14, "E"),
    "cl-ferro-fibrous": _armor("Clan ferro-fibrous", 20_000, "19.2", 7, "F"),
    "light-ferro-fibrous": _armor("Light ferro-fibrous", 15_000, "16.96", 7, "E"),
    "heavy-ferro-fibrous": _armor("Heavy ferro-fibrous", 25_000, "19.84", 21, "E"),
    "stealth": _armor("Stealth", 50_000, "16", 12, "E"),
}

# Heat sinks are equipment: each type maps to its key in the catalogue.
HEAT_SINKS = {
    "single": "single-heat-sink",
    "double": "is-double-heat-sink",
    "cl-double": "cl-double-heat-sink",
}


def type_key(table: Mapping[str, object], kind: str, *, clan: bool) -> str:
    """The key for a kind of system. Where the table has no Clan version, both sides build the same one."""
    shared = kind in table and CLAN_PREFIX + kind not in table
    return CLAN_PREFIX + kind if clan and not shared else kind


def is_clan(key: str) -> bool:
    return key.startswith(CLAN_PREFIX)


def type_name(table: Mapping[str, SystemType], key: str) -> str:
    return table[key].name if key in table else spell_out(key)


def spell_out(key: str) -> str:
    words = key.removeprefix(CLAN_PREFIX).replace("-", " ")
    return f"Clan {words}" if is_clan(key) else words.capitalize()
