"""W5: no loop of buying, fabricating, refitting, trading, returning and selling leaves the armies richer.

Everything favours a profit: Outreach pays 100%, the factory takes no fee, and offers and lots go for a song.
"""

import random
from collections import Counter
from contextlib import suppress

import pytest

from auctions.models import Lot
from auctions.rules.turn_order import Call
from auctions.services import opening, returns, table
from campaign.armies.services import armies
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.catalogue.munitions import other_munitions
from campaign.market.services import offers
from campaign.models import Army, Stock, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.arming import arm
from tests.support.campaigns.auction import Room
from tests.support.campaigns.factory import fabricate, refit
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


def money():
    return sum(Army.objects.values_list("treasury", flat=True))


def wealth():
    """Money, and the most that all else could ever be turned back into."""
    ordered = Order.objects.filter(status__in=Order.OPEN)
    return (
        money()
        + sum(unit.outlay for unit in Unit.objects.all())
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
