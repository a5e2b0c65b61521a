"""The GM's offers: a few of one thing at Outreach, at the GM's price, whatever the market's limits (W3)."""

from typing import Annotated

from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.market.selectors import market, offers
from campaign.models import Army, Design, MarketOffer, Unit
from campaign.rules.inputs import Amount, Key, Note, Seal, within
from campaign.rules.refusal import Refusal, RefusalCode
from campaign.rules.topics import Topic

MOST_ON_OFFER = 100
MOST_WEEKS = 52
OfferCount = Annotated[int, within(1, MOST_ON_OFFER)]
Weeks = Annotated[int, within(1, MOST_WEEKS)]


@command(GM)
def post(
    act: Act,
    *,
    ware: Design | Key,
    price: Amount,
    count: OfferCount = 1,
    weeks: Weeks = 1,
    note: Note = "",
) -> MarketOffer:
    """`ware` is a design, or the key of a part. An offer of one week ends at the next advance."""
    offer = MarketOffer(
        campaign=act.campaign, price=price, left=count, last_week=act.campaign.week + weeks - 1, note=note
    )
    if isinstance(ware, Design):
        offer.design = ware
        if offer.design.built_for_id:
            raise Refusal(f"{ware} is an army’s custom design. You can only offer designs from the library.")
    elif part := offers.offerable_parts(act.campaign).get(ware):
        offer.part_key, offer.part_name = part.key, part.name
    else:
        raise Refusal("That part is not known in this campaign.", RefusalCode.NOT_FOUND, "ware")
    offer.save()
    terms = f"{act.campaign.money(price)} each, until the end of week {offer.last_week}"
    act.log(f"On offer: {count} × {offer} at {terms}.", topic=Topic.MARKET, subject="Offers")
    return offer


@command(GM)
def withdraw(act: Act, *, offer: MarketOffer) -> None:
    act.log(f"The offer of {offer} was withdrawn.")
    offer.delete()


@command(player_of("army"))
def buy(act: Act, *, army: Army, offer: MarketOffer, count: OfferCount, agreed: Seal) -> None:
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
