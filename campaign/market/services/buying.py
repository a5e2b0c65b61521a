"""Buying units and equipment (W3)."""

from collections.abc import Mapping
from typing import Annotated

from campaign.armies.services import pilots, stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import command, player_of
from campaign.market.selectors import market
from campaign.models import Army, Design, Site, Unit
from campaign.rules.inputs import Key, OptionalName, Seal, within
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed

MOST_UNITS_AT_ONCE = 100
MOST_PARTS_AT_ONCE = 1000
UnitCount = Annotated[int, within(1, MOST_UNITS_AT_ONCE)]
PartCount = Annotated[int, within(1, MOST_PARTS_AT_ONCE)]


@command(player_of("army"))
def buy_units(
    act: Act,
    *,
    army: Army,
    design: Design,
    agreed: Seal,
    count: UnitCount = 1,
    name: OptionalName = "",
    site: Site | None = None,
) -> list[Unit]:
    site = site or market.outreach(act.campaign)
    if not site.is_outreach and not army.is_opposition:
        raise Refusal("You can only buy units at Outreach. Buy them there, then ship them.")
    quote = market.quote_units(act.campaign, army=army, design=design, count=count)
    what = str(design) if count == 1 else f"{count} × {design}"
    ledger.charge(act, army, quote, agreed=agreed, kind=ledger.Kind.UNITS, memo=f"Bought {what}")
    origin = Unit.Origin.GRANTED if army.is_opposition else Unit.Origin.BOUGHT
    bought = [
        units.commission(act, army, design, site=site, origin=origin, paid=design.cost or 0, name=name)
        for _ in range(count)
    ]
    if army.is_opposition:
        pilots.crew([unit for unit in bought if design.unit_kind.needs_pilot])
        text = f"{army} added {what} at {site}."
    else:
        text = f"{army} bought {what} for {act.campaign.money(quote.total)}."
    act.log(text, army=army)
    act.mention(bought)
    return bought


@command(player_of("army"))
def buy_parts(act: Act, *, army: Army, site: Site, counts: Mapping[Key, PartCount], agreed: Seal) -> None:
    shop = market.shop_at(act.campaign, army=army, site=site)
    quote = shop.quote(counts)
    wanted = {shop.goods[key]: count for key, count in counts.items()}
    ledger.charge(act, army, quote, agreed=agreed, kind=ledger.Kind.EQUIPMENT, memo=f"Parts bought at {site}")
    for part, count in wanted.items():
        stores.add(act, army, site, part, count)
    what = listed(f"{count} × {part.name}" for part, count in wanted.items())
    act.log(f"{army} bought {what} at {site} for {act.campaign.money(quote.total)}.", army=army)
