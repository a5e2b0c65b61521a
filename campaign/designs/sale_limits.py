"""W3: the parts that a campaign's house rules keep off the market, and what they charge for some."""

from dataclasses import dataclass

from campaign.designs.catalogue.years import year_of_part
from campaign.designs.sheet import Part

NO_CLAN_GOODS = "Clan goods are not sold in this campaign"
USUAL_VEHICLE_PART_RATE = 200


@dataclass(frozen=True)
class SaleLimits:
    clan_goods: bool
    latest_year: int | None = None
    spares: frozenset[str] = frozenset()  # The keys of parts that are sold whatever their year.
    vehicle_part_rate: int = USUAL_VEHICLE_PART_RATE  # U3: for each of a part's `rated_tons`.

    def why_barred(self, part: Part) -> str | None:
        if part.clan and not self.clan_goods:
            return NO_CLAN_GOODS
        if self.latest_year and part.key not in self.spares and (year_of_part(part) or 0) > self.latest_year:
            return f"parts from after {self.latest_year} are not sold in this campaign"
        return None
