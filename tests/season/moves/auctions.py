"""Auctions, the GM's rulings on them, and what follows a sale."""

from datetime import time, timedelta
from functools import partial

from django.utils import timezone

from auctions.models import Auction, Bidder, Lot
from auctions.rules.clock import Clock
from auctions.rules.moves import Action
from auctions.rules.sale import Status
from auctions.rules.standing_orders import PASS
from auctions.rules.turn_order import Call
from auctions.selectors import purchases
from auctions.selectors.auction_state import state_of
from auctions.services import (
    opening,
    returns,
    rulings,
    selling,
    standing_orders,
    table,
    taking_back,
    timeouts,
)
from campaign.armies.selectors.arming import options_for
from campaign.armies.services import arming
from campaign.models import Army, Battle, Design, DueWork, Unit
from tests.season.moves.battles import plan_battle
from tests.season.season import BUILT, Step, move

CLOCKS = (Clock(), Clock(timedelta(minutes=5)), Clock(timedelta(hours=2), time(22), time(8)))


def _terms(season):
    """Few lots, mostly, so that a season holds many auctions."""
    season.unless(Auction.objects.filter(stage__in=Auction.OPEN).exists())
    if season.chance(0.9):
        season.load_next_roll((1, season.roll(2)))
    return {"clock": season.any(CLOCKS), "self_bidding": season.chance(0.4)}


def _open_auction(season, **likely):
    return season.one(Auction.objects, stage__in=Auction.OPEN, **likely)


def _awaited(season, stage):
    return season.one(Bidder.objects, auction__stage=stage, auction__is_paused=False, is_awaited=True)


@move(2, after=(plan_battle,))
def open_for_battle(season):
    battle = season.one(Battle.objects, status=Battle.Status.PLANNED, auctions=None)
    return season.by_gm(opening.open_for_battle, battle=battle, **_terms(season))


@move(1.5)
def open_among(season):
    armies = season.some(season.suiting(Army.objects, is_hidden=False), 0.7)
    terms = _terms(season)
    return season.by_gm(opening.open_among, armies=armies, **terms)


@move(24, after=(open_among,))
def call_odd_or_even(season):
    bidder = _awaited(season, Auction.Stage.CALL)
    call = {"called": season.any(Call), "typed": season.typed_dice(1)}
    return season.by(bidder.army, opening.call, auction=bidder.auction, army=bidder.army, **call)


@move(24, after=(open_among,))
def roll_off(season):
    bidder, typed = _awaited(season, Auction.Stage.ROLL_OFF), season.typed_dice()
    return season.by(bidder.army, opening.roll_off, auction=bidder.auction, army=bidder.army, typed=typed)


def _turn(season, status, action, amount=lambda sale: 0):
    lot = season.one(Lot.objects, status=status, auction__is_paused=False)
    state = state_of(lot.auction)
    army = season.any(state.bidders if season.is_wild else state.awaited).army
    return season.by(
        army,
        selling.move,
        auction=state.auction,
        army=army,
        turn_number=state.auction.turn_number,
        action=action,
        amount=amount(state.sale(lot)),
    )


@move(24)
def bid(season):
    def amount(sale):
        """A raise, enough for a lone bid, or more than anyone has."""
        richest = max(party.funds for party in sale.parties)
        raised = sale.least_bid + season.money(2)
        return max(raised, season.any([0, 0, (sale.goods.normal_cost or 0) * sale.goods.count // 2 + 1])) + (
            richest * season.chance(0.05)
        )

    return _turn(season, Status.BIDDING, Action.BID, amount)


@move(24, after=(open_among,))
def pass_on_lot(season):
    return _turn(season, Status.BIDDING, Action.PASS)


@move(25, after=(open_among, bid, pass_on_lot))
def pay_for_lot(season):
    return _turn(season, Status.PAYING, Action.PAY)


@move(10, after=(open_among, bid, pass_on_lot))
def refuse_lot(season):
    return _turn(season, Status.PAYING, Action.REFUSE)


@move(3)
def leave_orders(season):
    bidder = season.one(Bidder.objects, auction__stage__in=Auction.OPEN)
    maximums = {
        lot.number: season.any([PASS, season.money(9), (lot.normal_cost or 0) * lot.count + season.money(3)])
        for lot in season.some(bidder.auction.lots.all(), 0.9)
    }
    return season.by(
        bidder.army,
        standing_orders.leave,
        auction=bidder.auction,
        army=bidder.army,
        maximums=maximums,
        pays=season.chance(0.7),
        passes_when_short=season.chance(0.5),
        bids_by_itself=(season.is_wild or not bidder.army.player_id) and season.chance(0.5),
    )


@move(1, after=(open_among,))
def change_maximum(season):
    bidder = season.one(Bidder.objects, auction__stage__in=Auction.OPEN)
    return season.by(
        bidder.army,
        standing_orders.change_maximum,
        auction=bidder.auction,
        army=bidder.army,
        lot_number=season.roll(bidder.auction.lot_count),
        maximum=season.any([None, PASS, season.money(9)]),
    )


@move(3)
def run_out_of_time(season):
    due = season.any(DueWork.objects.filter(kind=Auction.DUE_KIND))
    season.calendar.move_to(max(due.due_at, timezone.now()))
    return Step(partial(timeouts.sweep_when_due, due))


@move(3)
def state_normal_cost(season):
    """The one that a lot lacks, or else a new figure for one that has it."""
    lots = season.suiting(Lot.objects.exclude(design=None), auction__stage__in=Auction.OPEN)
    lot = season.any(lots.filter(normal_cost=None) if season.chance(0.9) else lots)
    return season.by_gm(
        table.state_normal_costs, costs={lot.design: season.roll(30) * season.campaign.bid_step}
    )


@move(0.3, kinds=BUILT)
def set_table_cell(season, kind):
    cell = {"dice": (season.count(6), season.roll(6)), "count": season.count(3)}
    return season.by_gm(table.set_cell, design=season.one(Design.objects, built_for=None, kind=kind), **cell)


@move(0.3)
def pause_auction(season):
    return season.by_gm(rulings.pause, auction=_open_auction(season, is_paused=False))


@move(20)
def resume_auction(season):
    return season.by_gm(rulings.resume, auction=_open_auction(season, is_paused=True))


@move(0.3)
def set_clock(season):
    return season.by_gm(rulings.set_clock, auction=_open_auction(season), to=season.any(CLOCKS))


@move(1, after=(open_among, bid))
def take_back_move(season):
    auction = season.any(list(Auction.objects.order_by("-pk")[:1]))
    lot = season.any(list(state_of(auction).moves_to_take_back))
    seen = {"turn_number": auction.turn_number, "lot_number": lot.number}
    return season.by_gm(taking_back.take_back, auction=auction, reason="A slip", **seen)


@move(0.4, after=(open_among, bid, pay_for_lot))
def void_lot(season):
    lots = season.suiting(
        Lot.objects, price__isnull=False, is_returned=False, auction__week__gt=season.week - 4
    )
    lot = season.any(lots if season.is_wild else lots.exclude(deliveries__unit__first_use__gt=""))
    return season.by_gm(rulings.void, lot=lot, reason="Sold in error")


@move(0.2)
def cancel_auction(season):
    return season.by_gm(rulings.cancel, auction=_open_auction(season), reason="Out of time")


@move(2, after=(open_among, set_table_cell), kinds=BUILT)
def arm(season, kind):
    unit = season.one(
        Unit.all_objects.filter(design__kind=kind),
        fate="",
        damage__has_key="bare",
        job__in=("none", "picked"),
    )

    def offers():
        return [offer.key for offer in options_for(season.campaign, unit).offers if offer.part]

    keys = season.some(season.quietly(offers, []), 0.8)
    season.unless(not keys)
    agreed = season.agree(lambda: options_for(season.campaign, unit).plan(keys).quote)
    return season.by(unit.army, arming.arm, unit=unit, keys=keys, agreed=agreed)


@move(1, after=(open_among, bid, pay_for_lot))
def return_lot(season):
    lots = Lot.objects.filter(status=Status.SOLD, is_returned=False, auction__week__gt=season.week - 7)
    bought = (purchases.of_lot(season.campaign, lot) for lot in lots.order_by("pk"))
    purchase = season.any(each for each in bought if season.is_wild or not each.why_not_returnable)
    return season.by(purchase.buyer, returns.return_lot, lot=purchase.lot)
