"""The GM's offers at Outreach."""

from django.db.models import QuerySet

from campaign.designs.kinds import keys_where
from campaign.designs.sheet import Part
from campaign.library.selectors import library
from campaign.market.selectors import market
from campaign.models import Army, Campaign, MarketOffer
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal


def current(campaign: Campaign) -> QuerySet[MarketOffer]:
    """Those that are sold out too, so that a latecomer sees what happened."""
    every = MarketOffer.objects.filter(campaign=campaign, last_week__gte=campaign.week)
    return every.select_related("design__faction")


def offerable_parts(campaign: Campaign) -> dict[str, Part]:
    """By key: the equipment list, if the campaign uses it, and what its plain designs carry."""
    typed_in = library.designs(campaign).filter(kind__in=keys_where(lambda kind: kind.is_typed_in))
    carried = [component.part for design in typed_in for component in design.sheet.components]
    return {part.key: part for part in (*carried, *market.listed_parts(campaign))}


def require_open(campaign: Campaign, offer: MarketOffer) -> None:
    if offer.last_week < campaign.week:
        raise Refusal(f"The offer of {offer} has ended.")
    if not offer.left:
        raise Refusal(f"The offer of {offer} is sold out.")


def quote_offer(campaign: Campaign, *, army: Army, offer: MarketOffer, count: int) -> Quote:
    require_open(campaign, offer)
    if army.is_opposition:
        raise Refusal("The opposition cannot buy offers. It gets its units from the library for free.")
    if not 1 <= count <= offer.left:
        raise Refusal(f"The offer of {offer} has only {offer.left} left. Buy that many or fewer.")
    line = QuoteLine(f"{count} × {offer}, on offer at {offer.price:,}", count * offer.price, "W3")
    return Quote((line,), market.faction_warnings(army, offer.design) if offer.design else ())
