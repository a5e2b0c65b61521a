"""The types of engine, armor and bay that a vehicle can have, with the codes that a BLK gives them."""

from dataclasses import dataclass, replace
from fractions import Fraction

from campaign.designs.catalogue import systems
from campaign.designs.catalogue.systems import ArmorType

NO_ENGINE = "none"
# By `engine_type`. Those after "none" are for support vehicles.
ENGINE_CODES = (
    *("fusion", "combustion", "xl", "xxl", "light", "compact", "fuel-cell", "fission", NO_ENGINE),
    *("maglev", "steam", "battery", "solar", "external"),
)
ENGINE_SLOTS = {"light": 1, "xl": 2, "cl-xl": 1, "xxl": 4, "cl-xxl": 2, "compact": -1}

STEALTH = "vehicular-stealth"
STEALTH_ITEM = "is-vehicular-stealth-armor"
# By `armor_type`. Of two codes for one armor, the first is written.
ARMOR_CODES = {
    0: systems.STANDARD,
    1: "ferro-fibrous",
    2: "reactive",
    3: "reflective",
    4: "hardened",
    5: "light-ferro-fibrous",
    6: "heavy-ferro-fibrous",
    16: "ferro-lamellor",
    22: STEALTH,
    8: STEALTH,
    23: "anti-penetrative-ablation",
    26: "ballistic-reinforced",
}
UNKNOWN_ARMOR = "type-"  # Its code follows.
BAR_CODE_OFFSET = 41
BAR_RATINGS = range(2, 11)
_BAR_POINT_PRICES = (50, 100, 150, 200, 250, 300, 400, 500, 625)
_USUAL_POINTS_PER_TON = 16

_ARMOR_SLOTS = {
    systems.STANDARD: 0,
    "ferro-fibrous": 2,
    "cl-ferro-fibrous": 1,
    "light-ferro-fibrous": 1,
    "heavy-ferro-fibrous": 3,
    "reactive": 2,
    "cl-reactive": 1,
    "reflective": 1,
    "cl-reflective": 1,
    **{
        side + key: 1
        for key in ("hardened", "ferro-lamellor", "anti-penetrative-ablation", "ballistic-reinforced")
        for side in ("", systems.CLAN_PREFIX)
    },
}


def support_armor(bar: int) -> str:
    return f"bar-{bar}"


ARMORS = {
    **{key: replace(systems.ARMORS[key], slots=slots) for key, slots in _ARMOR_SLOTS.items()},
    STEALTH: replace(systems.ARMORS["stealth"], name="Vehicular stealth", slots=2),
    # A support vehicle's armor is priced by the point. That a ton of it gives 16 is our own figure.
    **{
        support_armor(bar): ArmorType(
            f"BAR {bar}", price * _USUAL_POINTS_PER_TON, bv_factor=Fraction(bar, 10), is_buildable=False
        )
        for bar, price in zip(BAR_RATINGS, _BAR_POINT_PRICES, strict=True)
    },
}


@dataclass(frozen=True)
class BayType:
    name: str
    price: int | None = None  # For each unit of its size. None where we have no figure.
    unit: str = "t"
    door_price: int = 1_000
    capacity: Fraction = Fraction(1)  # The tons that a ton of it holds.


TROOP_SPACE = "troopspace"
# By the word that begins its line among a BLK's transporters.
BAYS = {
    TROOP_SPACE: BayType("Troop space", 0, door_price=0),
    "cargobay": BayType("Cargo bay", 0),
    "liquidcargobay": BayType("Liquid cargo bay", 100, capacity=Fraction("0.91")),
    "refrigeratedcargobay": BayType("Refrigerated cargo bay", 200, capacity=Fraction("0.87")),
    "insulatedcargobay": BayType("Insulated cargo bay", 250, capacity=Fraction("0.87")),
    "livestockcargobay": BayType("Livestock bay", 2_500, capacity=Fraction("0.83")),
    "standardseats": BayType("Seats", 100, "", 0),
    "pillionseats": BayType("Pillion seats", 10, "", 0),
    "ejectionseats": BayType("Ejection seats", 25_000, "", 0),
    "crewquarters": BayType("Crew quarters"),
    "steeragequarters": BayType("Steerage quarters"),
    "2ndclassquarters": BayType("Second-class quarters"),
    "1stclassquarters": BayType("First-class quarters"),
    "infantrybay": BayType("Infantry bay", unit=""),
    "battlearmorbay": BayType("Battle armor bay", unit=""),
    "lightvehiclebay": BayType("Light vehicle bay", unit=""),
    "heavyvehiclebay": BayType("Heavy vehicle bay", unit=""),
    "superheavyvehiclebay": BayType("Superheavy vehicle bay", unit=""),
}
