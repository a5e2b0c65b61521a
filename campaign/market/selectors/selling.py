"""What an army can part with, and what Outreach would pay for it (W5)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.armies.selectors.guarantees import guarantee_warnings
from campaign.battles.selectors import salvage
from campaign.library.selectors import library
from campaign.market.selectors import market
from campaign.models import Army, Campaign, Site, Stock, Unit
from campaign.rules.economy.selling import Mobility, equipment_line, mobility, unit_lines
from campaign.rules.inputs import Distinct, Quantity
from campaign.rules.quote import Quote, QuoteLine
from campaign.rules.refusal import Refusal
from campaign.rules.words import listed


@dataclass(frozen=True)
class Goods:
    units: Distinct[Unit] = ()
    stock: Mapping[Stock, Quantity] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.units or self.stock)

    def __str__(self) -> str:
        return listed(self.names)

    @property
    def names(self) -> list[str]:
        return [*map(str, self.units), *(f"{count} × {pile.name}" for pile, count in self.stock.items())]


def why_it_must_stay(units: Sequence[Unit]) -> dict[Unit, str]:
    """For those that cannot leave their army now. Completes “It is …”."""
    claims = salvage.claims_on(units)
    return {unit: reason for unit in units if (reason := unit.occupation or claims.get(unit.pk))}


def require_at_hand(army: Army, site: Site, goods: Goods) -> None:
    """The goods are the army's own, they are there, and nothing else has a hold on them."""
    held = why_it_must_stay(goods.units)
    for unit in goods.units:
        if unit.army_id != army.pk or unit.fate:
            raise Refusal(f"{unit} no longer belongs to {army}.")
        if unit in held:
            raise Refusal(f"{unit} is {held[unit]}.")
        if unit.site_id != site.pk:
            raise Refusal(f"{unit} is at {unit.site}. Ship it to {site} first.")
    for pile, count in goods.stock.items():
        there = pile.count if (pile.army_id, pile.site_id) == (army.pk, site.pk) else 0
        if not 0 < count <= there:
            raise Refusal(f"{army} has {there or 'no'} {pile.name} at {site}, not {count}.")


def why_it_cannot_sell(campaign: Campaign, army: Army) -> str | None:
    if army.is_opposition:
        return "The opposition gets its units free, so it cannot sell them."
    return None if campaign.outreach_buys else "Selling is switched off in this campaign."


def quote_sale(campaign: Campaign, *, army: Army, goods: Goods) -> Quote:
    if reason := why_it_cannot_sell(campaign, army):
        raise Refusal(reason)
    if not goods:
        raise Refusal("Choose at least one thing to sell.")
    require_at_hand(army, market.outreach(campaign), goods)
    notes = [f"{unit.pilot} stays with {army}." for unit in goods.units if unit.pilot]
    return Quote(valuation(campaign, army, goods), guarantee_warnings(campaign, goods.units), tuple(notes))


def valuation(campaign: Campaign, army: Army, goods: Goods) -> tuple[QuoteLine, ...]:
    """Their sum is what Outreach pays."""
    percent = campaign.loose_equipment_percent
    # A pile keeps the price it came with, and the GM may have changed that since.
    today = market.goods(campaign, army) if goods.stock else {}
    prices = library.item_prices(campaign)
    return (
        *(line for unit in goods.units for line in _unit_lines(campaign, unit, prices)),
        *(
            equipment_line(today.get(pile.key, pile.part), count, paid=pile.paid_for(count), percent=percent)
            for pile, count in goods.stock.items()
        ),
    )


def _unit_lines(campaign: Campaign, unit: Unit, prices: Mapping[str, int]) -> tuple[QuoteLine, ...]:
    design, machine = unit.design, unit.machine
    if design.cost is None:
        raise Refusal(f"There is no price for {design}. Ask the GM to set one.")
    grade = mobility(machine, design.blueprint)
    percent = {
        Mobility.SOUND: campaign.sound_unit_percent,
        Mobility.LAME: campaign.lame_unit_percent,
        Mobility.IMMOBILE: campaign.immobile_unit_percent,
        Mobility.WRECK: campaign.wreck_percent,
    }[grade]
    return unit_lines(
        unit.name, machine, cost=design.cost, outlay=unit.outlay, percent=percent, reason=grade, prices=prices
    )
