"""Parts in an army's stores."""

from collections.abc import Sequence

from django.db.models import F

from campaign.core.boundary import Act
from campaign.designs.sheet import Part
from campaign.designs.tonnage import as_decimal
from campaign.models import Army, Site, Stock, Trip
from campaign.rules.refusal import Refusal


def add(
    act: Act, army: Army, place: Site | Trip, part: Part, count: int = 1, *, paid: int | None = None
) -> None:
    """`paid` is for all of them, and is their list price unless given. `parts_paid` adds those off a unit."""
    paid = (part.price or 0) * count if paid is None else paid
    site, trip = (place, None) if isinstance(place, Site) else (None, place)
    if not Stock.objects.filter(army=army, site=site, trip=trip, key=part.key).update(
        count=F("count") + count, paid=F("paid") + paid
    ):
        Stock.objects.create(
            campaign=act.campaign,
            army=army,
            site=site,
            trip=trip,
            count=count,
            paid=paid,
            **columns_for(part),
        )


def columns_for(part: Part) -> dict[str, object]:
    """What a pile copies from its part."""
    return {
        "key": part.key,
        "name": part.name,
        "category": part.category,
        "tons": as_decimal(part.tons),
        "price": part.price,
        "is_clan": part.clan,
    }


def take(army: Army, site: Site, part: Part, count: int = 1) -> int:
    """Returns what had been paid for them."""
    return take_each(army, [(site, part, count)])[0]


def take_each(army: Army, wanted: Sequence[tuple[Site, Part, int]]) -> list[int]:
    """One after another, but a pile is read and written only once, however often it is drawn on."""
    piles: dict[tuple[Site, str], Stock] = {}
    amounts = []
    for site, part, count in wanted:
        pile = piles.get((site, part.key)) or Stock.objects.filter(army=army, site=site, key=part.key).first()
        if pile is None or pile.count < count:
            raise Refusal(f"{army} has {pile.count if pile else 'no'} {part.name} at {site}, not {count}.")
        piles[site, part.key] = pile
        amounts.append(pile.paid_for(count))
        pile.count -= count
        pile.paid -= amounts[-1]
    for pile in piles.values():
        if pile.count:
            pile.save(update_fields=["count", "paid"])
        else:
            pile.delete()
    return amounts
