"""Buying, selling, trades, contracts, pilots and travel."""

from django.db.models import F

from campaign.armies.selectors.pilots import quote_skills, quote_training
from campaign.armies.selectors.travel import Shipment, plan_legs, quote_legs
from campaign.armies.services import armies, pilots, travel
from campaign.battles.services import stories
from campaign.market.selectors.contracts import quote_pay
from campaign.market.selectors.market import quote_units, shop_at
from campaign.market.selectors.offers import offerable_parts, quote_offer
from campaign.market.selectors.selling import Goods, quote_sale
from campaign.market.selectors.trades import TradeSide
from campaign.market.services import buying, contracts, offers, selling, trades
from campaign.models import (
    Army,
    Battle,
    Contract,
    ContractGame,
    Design,
    Engagement,
    MarketOffer,
    Pilot,
    Site,
    Trade,
    Trip,
    Unit,
)
from campaign.rules.battles.salvage import SalvageRights
from campaign.rules.economy.pilots import Skills
from tests.season.moves.battles import plan_battle
from tests.season.season import EVERY_KIND, NothingSuits, move

PAY = ("retainer", "medium_retainer", "heavy_retainer", "assault_retainer", "base_pay", "victory_bonus")


def _customer(season):
    return season.one(Army.objects, is_opposition=False, treasury__gte=0)


def _goods(season, army, site, odds):
    units = season.suiting(Unit.objects, army=army, site=site, job="none")
    piles = season.some(season.suiting(army.stock, site=site), odds)
    return Goods(season.some(units, odds)[:2], {pile: season.count(pile.count) for pile in piles[:3]})


@move(1, kinds=EVERY_KIND)
def buy_units(season, kind):
    army, count = season.any(Army.objects.all()), season.count(1)
    design = season.one(Design.objects.filter(kind=kind), built_for=None, cost__isnull=False)
    site = season.any(Site.objects.all()) if army.is_opposition or season.is_wild else None
    agreed = season.agree(lambda: quote_units(season.campaign, army=army, design=design, count=count))
    return season.by(army, buying.buy_units, army=army, design=design, count=count, site=site, agreed=agreed)


@move(1.5)
def buy_parts(season):
    army, site = _customer(season), season.one(Site.objects, markup__isnull=False)
    shop = shop_at(season.campaign, army=army, site=site)
    counts = {season.any(list(shop.goods)[:40]): season.count(3) for _ in range(3)}
    agreed = season.agree(lambda: shop.quote(counts))
    return season.by(army, buying.buy_parts, army=army, site=site, counts=counts, agreed=agreed)


@move(0.5)
def post_offer(season):
    parts = offerable_parts(season.campaign).values()
    ware = season.any(parts) if parts and season.chance(0.5) else season.one(Design.objects, built_for=None)
    terms = {"price": season.roll(9) * season.campaign.bid_step, "count": season.count(3)}
    return season.by_gm(offers.post, ware=getattr(ware, "key", ware), weeks=season.count(3), **terms)


@move(1, after=(post_offer,))
def buy_offer(season):
    army, count = _customer(season), season.count(1)
    offer = season.one(MarketOffer.objects, last_week__gte=season.week, left__gt=0)
    agreed = season.agree(lambda: quote_offer(season.campaign, army=army, offer=offer, count=count))
    return season.by(army, offers.buy, army=army, offer=offer, count=count, agreed=agreed)


@move(0.2)
def withdraw_offer(season):
    return season.by_gm(offers.withdraw, offer=season.any(MarketOffer.objects.all()))


def _sell(season, army, sold):
    agreed = season.agree(lambda: quote_sale(season.campaign, army=army, goods=sold), is_paid=True)
    return season.by(army, selling.sell, army=army, goods=sold, agreed=agreed)


@move(1)
def sell_goods(season):
    army = _customer(season)
    sold = _goods(season, army, season.game.outreach, 0.3)
    season.unless(not sold)
    return _sell(season, army, sold)


@move(0.5, after=(buy_units,), kinds=EVERY_KIND)
def sell_unit(season, kind):
    for_sale = {"site__is_outreach": True, "job": "none", "army__is_opposition": False}
    unit = season.one(Unit.objects.filter(design__kind=kind), **for_sale)
    return _sell(season, unit.army, Goods([unit], {}))


@move(0.3)
def spend(season):
    army = _customer(season)
    return season.by(army, armies.spend, army=army, amount=season.money(20), reason="infantry")


@move(2)
def propose_trade(season):
    site, army = season.any([season.game.outreach, season.any(Site.objects.all())]), _customer(season)
    other = season.any(season.suiting(Army.objects.exclude(pk=army.pk), is_opposition=False))
    gives, asks = (
        TradeSide(each, season.any([0, abs(season.money(9))]), _goods(season, each, site, 0.4))
        for each in (army, other)
    )
    earlier = Trade.objects.filter(proposer=other, partner=army, status__in=Trade.OPEN).first()
    return season.by(army, trades.propose, site=site, gives=gives, asks=asks, replaces=earlier)


@move(4, after=(propose_trade,))
def accept_trade(season):
    trade = season.one(Trade.objects, status=Trade.Status.OFFERED, week__gte=season.week - 1)
    return season.by(trade.partner, trades.accept, trade=trade)


@move(4, after=(propose_trade, accept_trade))
def approve_trade(season):
    trade = season.one(Trade.objects, status=Trade.Status.AGREED, week__gte=season.week - 2)
    return season.by_gm(trades.approve, trade=trade)


@move(0.4, after=(propose_trade,))
def back_out_of_trade(season):
    trade = season.one(Trade.objects, status__in=Trade.OPEN)
    army = season.any([trade.proposer, trade.partner])
    return season.by(army, trades.back_out, trade=trade, army=army)


@move(0.2, after=(propose_trade,))
def veto_trade(season):
    return season.by_gm(trades.veto, trade=season.one(Trade.objects, status__in=Trade.OPEN), reason="Unfair")


def _contract_terms(season):
    step = season.campaign.bid_step
    pay = {name: season.roll(5) * step for name in season.some(PAY)}
    shares = {name: season.any([0, 35, 100, 100]) for name in ("freight_percent", "repair_percent")}
    return {**pay, **shares, "bonuses": {"On time": season.roll(9) * step}}


@move(0.4)
def post_contract(season):
    terms = _contract_terms(season) | {"salvage_rights": season.any(SalvageRights)}
    return season.by_gm(contracts.post, name="Garrison", site=season.any(Site.objects.all()), **terms)


@move(0.2)
def amend_contract(season):
    contract = season.one(Contract.objects, closed_week=None)
    return season.by_gm(contracts.amend, contract=contract, **_contract_terms(season))


@move(1)
def take_contract(season):
    army, contract = _customer(season), season.one(Contract.objects, closed_week=None)
    return season.by(army, contracts.take, contract=contract, army=army)


@move(0.1, after=(post_contract, take_contract))
def give_up_contract(season):
    engagement = season.one(Engagement.objects, contract__closed_week=None, games=None)
    return season.by(engagement.army, contracts.give_up, engagement=engagement)


def _games_for_a_bonus():
    terms = {"engagement__contract__closed_week": None, "engagement__contract__victory_bonus__gt": 0}
    return ContractGame.objects.filter(unit_count__gt=0, **terms)


@move(0.5, after=(plan_battle, take_contract))
def win_under_contract(season):
    winner = season.any(_games_for_a_bonus().filter(combatant__battle__status=Battle.Status.OVER)).combatant
    return season.by_gm(stories.give_result, battle=winner.battle, winner=winner.side)


@move(0.5, after=(win_under_contract,))
def pay_for_a_victory(season):
    won = _games_for_a_bonus().filter(combatant__side=F("combatant__battle__winning_side"))
    return _close(season, season.any(won).engagement.contract)


@move(0.4, after=(post_contract,))
def close_contract(season):
    if not season.done["pay_for_a_victory"]:
        raise NothingSuits  # The contracts that the season began with are kept for that.
    return _close(season, season.one(Contract.objects, closed_week=None, posted_week__lt=season.week - 3))


def _close(season, contract):
    earned = {each.army: season.some(contract.bonuses.all()) for each in contract.engagements.all()}
    agreed = season.agree(lambda: quote_pay(contract, earned), is_paid=True)
    return season.by_gm(contracts.close, contract=contract, earned=earned, agreed=agreed)


@move(2)
def hire_pilot(season):
    unit = season.one(Unit.objects, pilot=None, job="none")
    army, skills = unit.army, Skills(8 - season.roll(3), 8 - season.roll(3))
    agreed = season.agree(lambda: quote_skills(season.campaign, army=army, now=Skills(), wanted=skills))
    seat = unit if season.chance(0.8) else None
    return season.by(army, pilots.hire, army=army, name="Recruit", skills=skills, unit=seat, agreed=agreed)


@move(0.3)
def train_pilot(season):
    pilot = season.one(Pilot.objects, wounds=0, gunnery__gt=4)
    army, skills = pilot.army, Skills(pilot.gunnery - 1, pilot.piloting)
    agreed = season.agree(lambda: quote_training(pilot, wanted=skills))
    return season.by(army, pilots.train, pilot=pilot, name=pilot.name, skills=skills, agreed=agreed)


@move(1)
def assign_pilot(season):
    unit = season.any(Unit.objects.all())
    pilot = None if season.chance(0.2) else season.one(Pilot.objects, army=unit.army, site=unit.site)
    return season.by(unit.army, pilots.assign, unit=unit, pilot=pilot)


def _ship(season, units):
    unit = season.one(units.exclude(site=None), job="none")
    army, origin = unit.army, unit.site
    destination = season.any(Site.objects.exclude(pk=None if season.is_wild else origin.pk))
    cargo = _goods(season, army, origin, 0.25)
    passengers = season.some(season.suiting(army.pilots, site=origin, trip=None, unit=None))
    load = Shipment(list(dict.fromkeys([unit, *cargo.units])), passengers, cargo.stock)
    trip = {"army": army, "origin": origin, "destination": destination, "load": load}
    campaign = season.campaign
    agreed = season.agree(lambda: quote_legs(campaign, plan_legs(campaign, **trip), destination=destination))
    return season.by(army, travel.ship, **trip, agreed=agreed)


@move(2.5)
def ship(season):
    return _ship(season, Unit.objects)


@move(8, after=(plan_battle,))
def ship_after_a_battle(season):
    return _ship(season, Unit.objects.filter(last_fought_week=season.week))


@move(1, after=(plan_battle, ship_after_a_battle))
def cancel_trip(season):
    trip = season.one(Trip.objects, status=Trip.Status.WAITING)
    return season.by(trip.army, travel.cancel, trip=trip)
