"""Trades between two armies at one site, and whether one can go through."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from django.db.models import QuerySet

from campaign.armies.selectors import armies
from campaign.armies.selectors.guarantees import guarantee_warnings
from campaign.core.prepared import prepared
from campaign.core.registry import Waiting
from campaign.market.selectors import market
from campaign.market.selectors.selling import Goods, require_at_hand, valuation
from campaign.models import Army, Campaign, Pilot, Site, Stock, Trade, TradeItem, Unit
from campaign.rules.economy.pilots import FATAL_WOUNDS
from campaign.rules.inputs import Amount
from campaign.rules.refusal import Refusal
from campaign.rules.seals import seal_of
from campaign.rules.words import listed


@dataclass(frozen=True)
class TradeSide:
    """What one army hands over."""

    army: Army
    money: Amount = 0
    goods: Goods = field(default_factory=Goods)

    def __bool__(self) -> bool:
        return bool(self.money or self.goods)

    def describe(self, campaign: Campaign) -> str:
        return listed([*self.goods.names, *([campaign.money(self.money)] if self.money else [])]) or "nothing"


def trades(campaign: Campaign) -> QuerySet[Trade]:
    every = Trade.objects.filter(campaign=campaign)
    return every.select_related("proposer__player", "partner__player", "site")


def open_trades(campaign: Campaign) -> QuerySet[Trade]:
    return trades(campaign).filter(status__in=Trade.OPEN)


def items(trade: Trade) -> QuerySet[TradeItem]:
    return trade.items.select_related("unit__design__faction", "unit__site", "unit__pilot", "unit__army")


def partners_for(army: Army) -> QuerySet[Army]:
    return Army.objects.filter(campaign_id=army.campaign_id, is_opposition=False).exclude(pk=army.pk)


def presence(campaign: Campaign) -> set[tuple[int, int | None]]:
    """The ids of an army and of a site where it has a unit, a living pilot or stores."""
    holdings = (
        Unit.objects.all(),
        Pilot.objects.filter(wounds__lt=FATAL_WOUNDS),
        Stock.objects.all(),
    )
    return {pair for rows in holdings for pair in rows.filter(campaign=campaign).values_list("army", "site")}


def meeting_places(army: Army) -> dict[Army, list[Site]]:
    """Every army is at Outreach, whatever it has there."""
    present, sites = presence(army.campaign), list(armies.sites(army.campaign))
    return {
        partner: [s for s in sites if s.is_outreach or {(army.pk, s.pk), (partner.pk, s.pk)} <= present]
        for partner in partners_for(army)
    }


def unit_seal(unit: Unit) -> str:
    """Names the unit as it is now, so that nobody is handed something other than what was agreed."""
    return seal_of([unit.design.fingerprint, unit.design.name, unit.damage, unit.quirk, unit.quality])


def require_possible(campaign: Campaign, site: Site, proposer: TradeSide, partner: TradeSide) -> None:
    if proposer.army == partner.army or proposer.army.is_opposition or partner.army.is_opposition:
        raise Refusal("A trade needs two different armies, and the opposition cannot trade.")
    if not proposer and not partner:
        raise Refusal("Choose at least one thing to trade.")
    if proposer.money and partner.money:
        raise Refusal("Only one army can pay money in a trade. Enter the difference on one side only.")
    present = presence(campaign)
    for side, other in ((proposer, partner), (partner, proposer)):
        army = side.army
        require_at_hand(army, site, side.goods)
        if not site.is_outreach and (army.pk, site.pk) not in present:
            raise Refusal(f"{army} has nothing at {site}. Trade where both armies are, or at Outreach.")
        if side.money and side.money > army.treasury:
            has = campaign.money(army.treasury)
            raise Refusal(f"{army} has {has}, so it cannot pay {campaign.money(side.money)}.")
        if army.treasury < 0 and side.goods:
            _require_a_sale(campaign, side, price=other.money)


def _require_a_sale(campaign: Campaign, debtor: TradeSide, *, price: int) -> None:
    """W5: a token price would be a gift under another name."""
    least = max(sum(line.amount for line in valuation(campaign, debtor.army, debtor.goods)), 1)
    if price < least:
        raise Refusal(
            f"{debtor.army} is in debt, so it cannot give things away. "
            f"It must be paid at least {campaign.money(least)} for {debtor.goods}."
        )


def sides_now(campaign: Campaign, trade: Trade) -> tuple[TradeSide, TradeSide]:
    """The proposer's and the partner's, if the trade could go through at this moment."""
    agreed = list(items(trade))
    sides = _side(trade, trade.proposer, agreed), _side(trade, trade.partner, agreed)
    require_possible(campaign, trade.site, *sides)
    for item in agreed:
        if item.unit and unit_seal(item.unit) != item.unit_seal:
            raise Refusal(f"{item.unit} has changed since the offer was made. Make the offer again.")
    return sides


def _side(trade: Trade, army: Army, agreed: list[TradeItem]) -> TradeSide:
    own = [item for item in agreed if item.giver_id == army.pk]
    piles = {pile.key: pile for pile in army.stock.filter(site=trade.site)}
    if missing := [item.name for item in own if item.part_key and item.part_key not in piles]:
        raise Refusal(f"{army} no longer has any {listed(missing, 'or')} at {trade.site}.")
    stock = {piles[item.part_key]: item.count for item in own if item.part_key}
    return TradeSide(army, trade.paid_by(army), Goods([item.unit for item in own if item.unit], stock))


def obstacle(campaign: Campaign, trade: Trade) -> str | None:
    try:
        sides_now(campaign, trade)
    except Refusal as refusal:
        return str(refusal)
    return None


def warnings(trade: Trade) -> Iterator[str]:
    givers = {item.unit: item.giver_id for item in items(trade) if item.unit}
    for unit, giver_id in givers.items():
        taker = trade.partner if giver_id == trade.proposer_id else trade.proposer
        yield from market.faction_warnings(taker, unit.design)
    yield from guarantee_warnings(trade.campaign, list(givers))


def open_trades_of(unit: Unit) -> QuerySet[Trade]:
    return open_trades(unit.campaign).filter(items__unit=unit)


@prepared
def _awaiting_an_answer(campaign: Campaign) -> QuerySet[Trade]:
    offered = Trade.objects.filter(campaign=campaign, status__in=Trade.OPEN)
    return offered.select_related("proposer", "partner__player").reverse()


def waiting(campaign: Campaign) -> Iterator[Waiting]:
    for trade in _awaiting_an_answer(campaign):
        url = trade.get_absolute_url()
        if trade.status == Trade.Status.OFFERED:
            yield Waiting(f"{trade.proposer} offers a trade: {trade.summary}", "Answer", url, trade.partner)
        else:
            yield Waiting(f"The {trade} needs approval: {trade.summary}", "Decide", url)
