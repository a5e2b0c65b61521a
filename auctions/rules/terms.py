"""Who is bidding, and for what."""

from dataclasses import dataclass

from campaign.rules.factions import is_enemy_vehicle
from campaign.rules.money import half_rounded_up, percent_charged

LARGEST_LOT = 3


@dataclass(frozen=True)
class LotGoods:
    """What a lot holds. `normal_cost` is that of one vehicle, and unknown until the GM gives it."""

    vehicle: str
    faction: str | None
    count: int
    normal_cost: int | None

    def __str__(self) -> str:
        return self.vehicle if self.count == 1 else f"{self.count} × {self.vehicle}"

    @property
    def whole_cost(self) -> int | None:
        return None if self.normal_cost is None else self.normal_cost * self.count

    @property
    def minimum_lone_bid(self) -> int | None:
        """F6: the least the Fixers take when nobody else bids."""
        return None if self.whole_cost is None else half_rounded_up(self.whole_cost)

    def reserve(self, percent: int) -> int:
        """F12: the least the Fixers take from anybody. It is nothing until the normal cost is known."""
        return percent_charged(self.whole_cost or 0, percent)


@dataclass(frozen=True)
class Party:
    """An army as the rules see it. `enemies` are the factions it is about to fight."""

    name: str
    faction: str | None
    funds: int
    enemies: frozenset[str] = frozenset()

    @property
    def is_in_debt(self) -> bool:
        return self.funds < 0

    def can_use(self, goods: LotGoods) -> bool:
        return not is_enemy_vehicle(goods.faction, own=self.faction, enemies=self.enemies)


def fine_for(bid: int) -> int:
    """F8: what it costs not to pay a winning bid."""
    return half_rounded_up(bid)
