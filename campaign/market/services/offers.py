"""The GM's offers: a few of one thing at Outreach, at the GM's price, whatever the market's limits (W3)."""

from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.designs.sheet import Part
from campaign.market.selectors import market, offers
from campaign.models import Army, Design, MarketOffer, Unit
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic

MOST_ON_OFFER = 100
MOST_WEEKS = 52


def post(
    act: Act, *, ware: Design | Part, price: int, count: int = 1, weeks: int = 1, note: str = ""
) -> MarketOffer:
    """An offer of one week ends at the next advance."""
    act.require_gm()
    if not (1 <= count <= MOST_ON_OFFER and 1 <= weeks <= MOST_WEEKS):
        raise Refusal(f"Offer from 1 to {MOST_ON_OFFER}, for 1 to {MOST_WEEKS} weeks.")
    offer = MarketOffer(
        campaign=act.campaign, price=price, left=count, last_week=act.campaign.week + weeks - 1, note=note
    )
    if isinstance(ware, Design):
        offer.design = act.load(ware)
        if offer.design.built_for_id:
            raise Refusal(f"{ware} is an army’s custom design. Only the library’s can be offered.")
    else:
        offer.part_key, offer.part_name = ware.key, ware.name
    offer.save()
    terms = f"{act.campaign.money(price)} each, until the end of week {offer.last_week}"
    act.log(f"On offer: {count} × {offer} at {terms}.", topic=Topic.MARKET, subject="Offers")
    return offer


def withdraw(act: Act, *, offer: MarketOffer) -> None:
    act.require_gm()
    offer = act.load(offer)
    act.log(f"The offer of {offer} was withdrawn.")
    offer.delete()


def buy(act: Act, *, army: Army, offer: MarketOffer, count: int, agreed: str) -> None:
    army, offer = act.command(army), act.load(offer)
    quote = offers.quote_offer(act.campaign, army=army, offer=offer, count=count)
    what, outreach = f"{count} × {offer}", market.outreach(act.campaign)
    kind = ledger.Kind.UNITS if offer.design else ledger.Kind.EQUIPMENT
    ledger.charge(act, army, quote, agreed=agreed, kind=kind, memo=f"Bought {what}, on offer")
    bought = []
    if offer.design:
        bought = [
            units.commission(
                act, army, offer.design, site=outreach, origin=Unit.Origin.BOUGHT, paid=offer.price
            )
            for _ in range(count)
        ]
    elif part := offers.offerable_parts(act.campaign).get(offer.part_key):
        stores.add(act, army, outreach, part, count, paid=quote.total)
    else:
        raise Refusal(f"{offer} is no longer part of this campaign. Ask the GM to withdraw the offer.")
    offer.left -= count
    offer.save(update_fields=["left"])
    text = f"{army} bought {what}, on offer, for {act.campaign.money(quote.total)}."
    act.log(text, army=army)
    act.mention(bought)
