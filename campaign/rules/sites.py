"""What a site is like to work at and to buy from."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.designs.sale_limits import SaleLimits
from campaign.designs.sheet import Part
from campaign.rules.money import percent_charged


class Facility(StrEnum):
    FIELD = "field"
    FIELD_WORKSHOP = "field workshop"
    TRANSPORT_BAY = "transport bay"
    MAINTENANCE = "maintenance facility"
    FACTORY = "factory"


class Gravity(StrEnum):
    NORMAL = "normal"
    LOW = "below 0.8 G"
    HIGH = "above 1.2 G"
    CRUSHING = "2 G or more"


class Atmosphere(StrEnum):
    NORMAL = "breathable"
    EXTREME_PRESSURE = "trace or very high pressure"
    HOSTILE = "vacuum, tainted or toxic"


@dataclass(frozen=True)
class Store:
    """W3: what a site sells, and at what price."""

    site: str
    markup: int | None
    limits: SaleLimits

    def why_not_sold(self, part: Part) -> str | None:
        if self.markup is None:
            return f"{self.site} has no store"
        if barred := self.limits.why_barred(part):
            return barred
        if part.price is None:
            return f"the GM has not priced {part.name}"
        return None

    def price(self, part: Part) -> int:
        """The price of one, for a part that is sold here."""
        price = part.list_price(self.limits.vehicle_part_rate)
        if price is None or self.markup is None:
            raise ValueError(f"{self.site} does not sell {part.name}.")
        return price + percent_charged(price, self.markup)
