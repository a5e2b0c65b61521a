"""W5: what was paid for a part goes wherever the part goes, so no sale can bring in more than was spent."""

from collections.abc import Mapping

from campaign.armies.services import stores
from campaign.core.boundary import Act
from campaign.designs.sheet import Part
from campaign.models import Site, Unit


def note_fitted(unit: Unit, paid: int) -> None:
    """Parts went onto the unit. `paid` is what they were bought for, or what `stores.take` returned."""
    if paid:
        unit.fitted += paid
        unit.save(update_fields=["fitted"])


def move_to_stores(act: Act, unit: Unit, site: Site, parts: Mapping[Part, int]) -> None:
    """Parts came off the unit. If it was had at half its cost, they count as had at half their price."""
    outlay, cost = unit.outlay, unit.design.cost
    left = outlay
    for part, count in parts.items():
        price = (part.price or 0) * count
        share = min(price * outlay // cost if cost and outlay < cost else price, left)
        stores.add(act, unit.army, site, part, count, paid=share)
        left -= share
    note_fitted(unit, left - outlay)


def take_back_fittings(act: Act, unit: Unit, site: Site, parts: Mapping[Part, int]) -> None:
    """The machine's own price is being refunded, so its parts share only what was paid for them."""
    left, worth = max(unit.fitted, 0), sum((part.price or 0) * count for part, count in parts.items())
    for part, count in parts.items():
        price = (part.price or 0) * count
        share = left * price // worth if worth else 0
        stores.add(act, unit.army, site, part, count, paid=share)
        left, worth = left - share, worth - price
