"""What a new campaign starts with. A preset is only starting data."""

from dataclasses import dataclass
from enum import StrEnum


class Preset(StrEnum):
    BATTLETECH = "battletech"
    STARMARINES = "starmarines"


@dataclass(frozen=True)
class StartingData:
    label: str
    currency: str
    starting_funds: int
    bid_step: int
    freight_per_ton: int
    travel_weeks: int
    training_price: int
    sells_equipment: bool
    wrecks_return: bool
    factions: tuple[str, ...] = ()


PRESETS = {
    Preset.BATTLETECH: StartingData(
        label="BattleTech",
        currency="C-bills",
        starting_funds=20_000_000,
        bid_step=10_000,
        freight_per_ton=1_000,
        travel_weeks=1,
        training_price=10_000,
        sells_equipment=True,
        wrecks_return=True,
    ),
    Preset.STARMARINES: StartingData(
        label="StarMarines",
        currency="build points",
        starting_funds=0,  # The players agree on build points battle by battle.
        bid_step=1,
        freight_per_ton=0,
        travel_weeks=0,
        training_price=0,
        sells_equipment=False,
        wrecks_return=False,
        factions=("Colonial", "Dran", "Ghoul", "Norx", "Pelgari", "StarMarine", "Victor", "Zrute"),
    ),
}

# The mercenary flavour of the BattleTech preset: its house rules, and a new contract's terms.
# “A mercenary company” in docs/rules.md works out what these leave a typical lance.
MERCENARY_HOUSE_RULES = {
    "upkeep_per_ton": 100,
    "salary": 1_500,
    "reserve_percent": 60,
    "offers_companies": True,
}
MERCENARY_CONTRACT = {
    "expected_battles": 3,
    "base_pay": 200_000,
    "retainer": 30_000,
    "medium_retainer": 50_000,
    "heavy_retainer": 70_000,
    "assault_retainer": 90_000,
    "victory_bonus": 100_000,
    "freight_percent": 75,
    "repair_percent": 50,
}
