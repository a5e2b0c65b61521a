"""One army offers a trade, the other accepts, and if the house rules say so a GM approves."""

from campaign.armies.services import stores, units
from campaign.core import ledger
from campaign.core.boundary import Act
from campaign.core.commands import GM, command, player_of
from campaign.market.selectors import trades
from campaign.market.selectors.trades import TradeSide
from campaign.models import Army, Site, Trade, TradeItem, Unit
from campaign.rules.inputs import Note, Reason
from campaign.rules.refusal import Refusal
from campaign.rules.topics import Topic

Status = Trade.Status


@command(player_of("gives.army"))
def propose(
    act: Act, *, site: Site, gives: TradeSide, asks: TradeSide, note: Note = "", replaces: Trade | None = None
) -> Trade:
    """To offer is to accept. Nothing is set aside, so all is checked again when the trade is made."""
    campaign = act.campaign
    trades.require_possible(campaign, site, gives, asks)
    if replaces:
        _require_open(replaces)
        if {replaces.proposer, replaces.partner} != {gives.army, asks.army}:
            raise Refusal("A counter-offer must be between the same two armies.")
        _close(replaces, Status.REPLACED, f"{gives.army} replaced it with a new offer.")
    trade = Trade.objects.create(
        campaign=campaign,
        proposer=gives.army,
        partner=asks.army,
        site=site,
        payment=gives.money - asks.money,
        note=note,
        summary=f"{gives.describe(campaign)} for {asks.describe(campaign)}",
        week=campaign.week,
    )
    for side in (gives, asks):
        TradeItem.objects.bulk_create(_items(act, trade, side))
    _log(
        act,
        trade,
        f"{gives.army} offered a trade to {asks.army} at {site}: {trade.summary}.",
        army=gives.army,
    )
    return trade


def _items(act: Act, trade: Trade, side: TradeSide) -> list[TradeItem]:
    each = {"campaign": act.campaign, "trade": trade, "giver": side.army}
    return [
        *(TradeItem(**each, name=u.name, unit=u, unit_seal=trades.unit_seal(u)) for u in side.goods.units),
        *(TradeItem(**each, name=p.name, part_key=p.key, count=n) for p, n in side.goods.stock.items()),
    ]


@command(player_of("trade.partner"))
def accept(act: Act, *, trade: Trade) -> None:
    _require_open(trade)
    partner = trade.partner
    if trade.status != Status.OFFERED:
        raise Refusal(f"{partner} has already accepted. The trade is waiting for a GM.")
    sides = trades.sides_now(act.campaign, trade)
    if act.campaign.gm_approves_trades:
        trade.status = Status.AGREED
        trade.save(update_fields=["status"])
        _log(
            act,
            trade,
            f"{partner} accepted the offer from {trade.proposer}. It now needs a GM’s approval.",
            army=partner,
        )
    else:
        _carry_out(act, trade, *sides)


@command(GM)
def approve(act: Act, *, trade: Trade) -> None:
    _require_open(trade)
    if trade.status != Status.AGREED:
        raise Refusal(f"{trade.partner} has not accepted yet. You can approve the trade once it has.")
    _carry_out(act, trade, *trades.sides_now(act.campaign, trade))


@command(player_of("army"))
def back_out(act: Act, *, trade: Trade, army: Army) -> None:
    """Either army may, until the trade is made."""
    _require_open(trade)
    if army not in (trade.proposer, trade.partner):
        raise Refusal(f"{army} is not part of that trade.")
    status = Status.WITHDRAWN if army == trade.proposer else Status.DECLINED
    _close(trade, status, f"It was {status} by {army}.")
    _log(act, trade, f"The {trade} was {status} by {army}.", army=army)


@command(GM)
def veto(act: Act, *, trade: Trade, reason: Reason) -> None:
    _require_open(trade)
    _close(trade, Status.VETOED, f"A GM vetoed it: {reason}")
    _log(act, trade, f"The {trade} was vetoed: {reason}")


def lapse_for(act: Act, unit: Unit) -> None:
    """The unit is leaving its army, so no other trade of it can be made."""
    for trade in trades.open_trades_of(unit):
        _close(trade, Status.LAPSED, f"{unit} left {unit.army} before the trade was made.")
        _log(act, trade, f"The {trade} was cancelled, because {unit} is gone.", army=unit.army)


def _log(act: Act, trade: Trade, text: str, *, army: Army | None = None) -> None:
    act.log(text, army=army)
    act.mention([trade.proposer, trade.partner])


def _require_open(trade: Trade) -> None:
    if not trade.is_open:
        raise Refusal(f"That trade is no longer open. {trade.outcome}")


def _close(trade: Trade, status: Status, outcome: str) -> None:
    trade.status, trade.outcome = status, outcome
    trade.save(update_fields=["status", "outcome"])


def _carry_out(act: Act, trade: Trade, proposer: TradeSide, partner: TradeSide) -> None:
    """W5: what was paid for a unit or a part goes with it, whatever the trade's own price."""
    _close(trade, Status.DONE, f"It was completed in week {act.campaign.week}.")
    for side, taker in ((proposer, partner.army), (partner, proposer.army)):
        giver = side.army
        memo = f"Trade between {trade.proposer} and {trade.partner}: {trade.summary}"
        if entry := ledger.transfer(act, giver, taker, side.money, kind=ledger.Kind.TRADE, memo=memo):
            trade.payers_entry = entry
            trade.save(update_fields=["payers_entry"])
        for pile, count in side.goods.stock.items():
            paid = stores.take(giver, trade.site, pile.part, count)
            stores.add(act, taker, trade.site, pile.part, count, paid=paid)
        for unit in side.goods.units:
            name = unit.name
            units.transfer(act, unit, taker)
            act.log(f"{name} went from {giver} to {taker} in a trade.", unit=unit)
    text = f"{trade.proposer} traded with {trade.partner}: {trade.summary}."
    act.log(text, army=trade.partner, topic=Topic.MARKET, subject="Trades")
    act.mention([trade.proposer])
