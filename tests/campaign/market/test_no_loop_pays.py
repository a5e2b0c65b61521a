"""W4, W5: no loop of buying, building, trading, travelling, repairing and selling leaves the armies richer.

Everything favours a profit: Outreach pays 100%, the factory takes no fee, and offers and lots go for a song.
Employers cover all freight and repairs, and pay nothing else.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise

import pytest
from django.db import transaction

from auctions.models import Lot
from auctions.rules.turn_order import Call
from auctions.services import opening, returns, table
from campaign.armies.services import armies, travel
from campaign.battles.services import reopening, reports
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.munitions import other_munitions
from campaign.gm.services import corrections
from campaign.market.selectors.contracts import accounts
from campaign.market.services import contracts, offers
from campaign.models import Army, Contract, Expense, LedgerEntry, Stock, Trip, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.arming import arm
from tests.support.campaigns.auction import Room
from tests.support.campaigns.factory import fabricate, refit
from tests.support.campaigns.game import fresh
from tests.workshop.repairs import repairing
from workshop.models import Order
from workshop.rules.repairs.munitions import changeable_bins
from workshop.services import factory_orders, stripping

pytestmark = pytest.mark.once

WEAPONS = ("is-small-laser", "is-medium-laser", "is-flamer", "is-srm-2")
GENEROUS = {"refit_fee_percent": 0, "first_unit_percent": 0, "other_units_percent": 0}
GENEROUS |= {"sound_unit_percent": 100, "loose_equipment_percent": 100}


class Profiteers:
    def __init__(self, game, seed):
        self.game, self.random, self.done = game, random.Random(seed), Counter()
        self.armies = (game.ravens, game.wolves)
        self.designs = [game.design(), game.design("Whimbrel WMB-2A")]
        game.house_rules(**GENEROUS)
        for dice in ((first, second) for first in range(1, 7) for second in range(1, 7)):
            game.by_gm(table.set_cell, dice=dice, design=self.designs[sum(dice) % 2], count=1 + dice[0] % 2)
        for army in self.armies:
            game.by_gm(armies.grant, army=army, amount=200_000_000, reason="Backers")

    def any(self, things):
        if not (things := list(things)):
            raise Refusal("There is nothing to do that with.")
        return self.random.choice(things)

    def some_goods(self, army):
        piles = [(pile, self.random.randint(1, pile.count)) for pile in army.stock.all()]
        return [thing for thing in (*army.units.filter(job="none"), *piles) if self.random.random() < 0.25]

    def a_weapon(self, unit):
        machine = unit.machine
        return self.any(
            c for c in machine.sheet.components if c.role == "weapon" and machine.is_intact(c)
        ).slot

    def buy(self, army):
        economy.buy(self.game, self.any(self.designs), army)
        economy.buy_parts(self.game, {self.any(WEAPONS): self.random.randint(1, 3)}, army=army)

    def take_offer(self, army):
        ware = self.any([*self.designs, *(catalogue()[key].part for key in WEAPONS)])
        offer = self.game.by_gm(
            offers.post, ware=getattr(ware, "key", ware), price=self.random.randint(0, 5_000), count=3
        )
        economy.take_offer(self.game, offer, self.random.randint(1, 3), army)

    def win_lots(self, loaded_dice):
        """The Ravens take one lot and the Wolves the other, each for three steps or two."""
        game = self.game
        loaded_dice((1, 1), *((self.random.randint(1, 6), self.random.randint(1, 6)) for _ in "ab"), (3,))
        auction = game.by_gm(opening.open_among, armies=self.armies)
        game.by(game.alice, opening.call, auction=auction, army=game.ravens, called=Call.ODD)
        room = Room(game, auction).play("Ravens 10000", "Wolves 20000", "Ravens pass", "Wolves pay")
        room.play("Ravens 10000", "Wolves 20000", "Ravens 30000", "Wolves pass", "Ravens pay")
        game.advance()

    def arm(self, army):
        arm(self.game, self.any(unit for unit in army.units.all() if unit.condition.bare))

    def give_back(self, army):
        lot = self.any(Lot.objects.filter(buyer__army=army, is_returned=False).order_by("-pk")[:1])
        self.game.by_gm(returns.return_lot, lot=lot)

    def fabricate(self, army):
        design = self.any(army.units.all()).design
        fabricate(self.game, design, count=self.random.randint(1, 2), army=army)

    def refit(self, army):
        unit = self.any(army.units.all())
        slot, key = self.a_weapon(unit), self.any(WEAPONS)
        changes = [lambda e: e.swap(slot, key), lambda e: e.remove(slot), lambda e: e.move(slot, "LT")]
        refit(self.game, unit, self.any(changes))

    def cancel(self, army):
        self.game.by_gm(factory_orders.cancel, order=self.any(Order.objects.filter(status__in=Order.OPEN)))

    def strip(self, army):
        unit = self.any(army.units.all())
        self.game.by_gm(stripping.strip, unit=unit, slots=[self.a_weapon(unit)])

    def repair(self, army):
        unit = self.any(self.game.ravens.units.filter(state="damaged"))
        repairing.file(self.game, {unit: repairing.suggestion(self.game, unit)})

    def change_munition(self, army):
        unit = self.any(self.game.ravens.units.all())
        chosen = self.any(changeable_bins(unit.machine))
        repairing.load(self.game, unit, {str(chosen.slot): self.any(other_munitions(chosen)).key})

    def change_munition_in_the_editor(self, army):
        unit = self.any(army.units.all())
        chosen = self.any(changeable_bins(unit.machine))
        refit(self.game, unit, lambda e: e.swap(chosen.slot, self.any(other_munitions(chosen)).key))

    def trade(self, army):
        other = next(each for each in self.armies if each != army)
        asks = [*self.some_goods(other), self.random.randint(0, 9_000_000)]
        economy.trade(self.game, self.some_goods(army), asks, armies=(army, other))

    def sell(self, army):
        economy.sell(self.game, *self.some_goods(army), army=army)

    def advance(self, army):
        self.game.advance()

    def play(self, loaded_dice, rounds):
        """Yields after each move. Every round tries each move once or twice, in an order of its own."""
        moves = [self.buy, self.take_offer, self.fabricate, self.cancel, self.advance, self.sell]
        moves += [self.arm, self.give_back, self.refit, self.strip, self.repair, self.trade] * 2
        moves += [self.change_munition, self.change_munition_in_the_editor] * 2
        for _ in range(rounds):
            self.win_lots(loaded_dice)
            yield
            for move in self.random.sample(moves, len(moves)):
                with suppress(Refusal):
                    move(self.any(self.armies))
                    self.done[move.__name__] += 1
                yield

    def sell_everything(self):
        self.game.advance(2)
        for army in self.armies:
            with suppress(Refusal):
                economy.sell(self.game, *army.units.all(), *army.stock.all(), army=army)
        assert Unit.objects.count() == Stock.objects.count() == 0


class Mercenaries(Profiteers):
    """They hold a contract at each of two sites, and buy their units for next to nothing."""

    def __init__(self, game, seed):
        super().__init__(game, seed)
        self.sites = (game.outreach, game.ridge)
        repairing.change_site(game, game.ridge, markup=50)
        for site in self.sites:
            self.sign_up(site)
            for design in self.designs:
                self.take_unit(design, site)

    def sign_up(self, site):
        shares = {"freight_percent": 100, "repair_percent": 100}
        economy.contract(self.game, *self.armies, site=site, retainer=0, **shares)

    def take_unit(self, design, site):
        game = self.game
        economy.take_offer(game, game.by_gm(offers.post, ware=design, price=self.random.randint(0, 5_000)))
        unit = game.ravens.units.last()
        unit.pilot = game.ravens.pilots.create(campaign=game.campaign, name="Pilot", site=unit.site)
        unit.save()
        if site != unit.site:
            game.ship(unit, to=site)

    def a_unit(self):
        return self.any(self.game.ravens.units.filter(job="none").exclude(pilot=None))

    def fight(self, army):
        unit = self.a_unit()
        marked = unit.condition.with_section("RA", self.any([repairing.lost(armor=2), repairing.DESTROYED]))
        marked = replace(marked, hits=marked.hits | {self.a_weapon(unit)})
        with transaction.atomic():
            self.close_battle(self.game.fight({unit: marked}))

    def close_battle(self, battle):
        if battle.awaits_closing:
            economy.close(self.game, battle)

    def reopen(self, army):
        combatant = self.any(self.game.ravens.combats.filter(has_reported=True).order_by("-pk")[:1])
        self.game.by_gm(reopening.reopen, combatant=combatant, reason="A slip")
        self.game.by_gm(reports.file, combatant=combatant)
        self.close_battle(fresh(combatant.battle))

    def repair(self, army):
        """Everything that can be bought, whether it was shot off or stripped."""
        unit = self.any(self.game.ravens.units.filter(state="damaged", job="none"))
        tasks = repairing.inspect(self.game, unit).possible
        repairing.order(self.game, unit, " ".join(task.key for task in tasks if self.random.random() < 0.8))

    def ship(self, army):
        unit = self.a_unit()
        self.game.ship(unit, to=next(site for site in self.sites if site != unit.site))

    def cancel_trip(self, army):
        self.game.by_gm(travel.cancel, trip=self.any(Trip.objects.filter(status=Trip.Status.WAITING)))

    def reverse_freight(self, army):
        entry = self.any(LedgerEntry.objects.filter(kind="freight", amount__lt=0, reversal=None))
        self.game.by_gm(corrections.reverse_entry, entry=entry, reason="A slip")

    def amend(self, army):
        shares = {name: self.any([0, 50, 100, 100]) for name in ("freight_percent", "repair_percent")}
        self.game.by_gm(contracts.amend, contract=self.any(open_contracts()), bonuses={}, **shares)

    def close_contract(self, army):
        contract = self.any(open_contracts())
        economy.pay(self.game, contract)
        self.sign_up(contract.site)

    def sell_stores(self, army):
        economy.sell(self.game, *army.stock.filter(site=self.game.outreach), army=army)

    def play(self, rounds):
        moves = [self.fight, self.repair, self.ship, self.cancel_trip] * 3 + [self.strip, self.advance] * 2
        moves += [self.reverse_freight] * 3
        moves += [
            self.reopen,
            self.amend,
            self.close_contract,
            self.sell_stores,
            self.refit,
        ]
        for _ in range(rounds):
            for move in self.random.sample(moves, len(moves)):
                with suppress(Refusal):
                    move(self.game.ravens)
                    self.done[move.__name__] += 1
                yield


def open_contracts():
    return Contract.objects.filter(closed_week=None)


def money():
    return sum(Army.objects.values_list("treasury", flat=True))


def wealth():
    """Money, and the most that all else could ever be turned back into."""
    ordered = Order.objects.filter(status__in=Order.OPEN)
    return (
        money()
        + sum(unit.outlay for unit in Unit.objects.all())
        + sum(account.total for contract in open_contracts() for account in accounts(contract))
        + sum(pile.paid for pile in Stock.objects.all())
        + sum(order.total + sum(draw.paid_earlier for draw in order.draws) for order in ordered)
    )


@pytest.mark.parametrize("seed", range(3))
def test_w5_no_loop_leaves_the_armies_richer(game, loaded_dice, seed):
    profiteers = Profiteers(game, seed)
    start = before = money()
    for _ in profiteers.play(loaded_dice, rounds=4):
        before, was = wealth(), before
        assert before <= was, game.log()[-1]
    profiteers.sell_everything()
    assert money() <= start
    assert set(profiteers.done) >= {"buy", "fabricate", "refit", "strip", "arm", "trade", "give_back", "sell"}
    assert set(profiteers.done) >= {"change_munition", "change_munition_in_the_editor"}


def test_without_the_cap_on_what_was_paid_they_do_get_richer(game, loaded_dice, monkeypatch):
    monkeypatch.setattr(Unit, "outlay", property(lambda unit: unit.design.cost))
    profiteers = Profiteers(game, seed=0)
    start = money()
    profiteers.win_lots(loaded_dice)
    profiteers.sell_everything()
    assert money() > start


def freight_that_could_come_back():
    """By a refund or a reversal. What an employer owes of it is counted already, and a reversal ends that."""
    payments = LedgerEntry.objects.filter(kind="freight", amount__lt=0, reversal=None)
    shares = Expense.objects.filter(payment__in=payments)
    return sum(each.refundable for each in payments) - sum(each.cost * each.percent // 100 for each in shares)


def most_they_could_have():
    assert freight_that_could_come_back() >= 0
    return wealth() + freight_that_could_come_back()


@pytest.mark.parametrize("seed", range(2))
def test_w4_no_loop_under_contract_leaves_the_armies_richer(game, seed):
    mercenaries = Mercenaries(game, seed)
    before = most_they_could_have()
    for _ in mercenaries.play(rounds=5):
        before, was = most_they_could_have(), before
        assert before <= was, game.log()[-1]
    assert set(mercenaries.done) >= {"fight", "repair", "ship", "strip", "reverse_freight", "close_contract"}
    assert {label.split()[0] for label in Expense.objects.values_list("label", flat=True)} == {
        "Freight",
        "Repairs",
    }


def test_if_the_employers_share_counted_as_paid_for_the_unit_they_would_get_richer(game, monkeypatch):
    monkeypatch.setattr("workshop.services.contract_repairs.percent_paid_out", lambda cost, percent: 0)
    mercenaries = Mercenaries(game, seed=0)
    after_each_move = (most_they_could_have() for _ in mercenaries.play(rounds=5))
    assert any(now > before for before, now in pairwise(after_each_move))
