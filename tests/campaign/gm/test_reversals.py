"""A reversal makes no money and loses none, whatever else undoes the same payment."""

import pytest

from auctions.services import returns, rulings
from campaign.armies.services import travel
from campaign.battles.services import battles
from campaign.designs.condition import Condition
from campaign.gm.services import corrections
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy, factory
from tests.support.campaigns.auction import ROMMEL, Room, price
from workshop.services import factory_orders


def reverse(game, entry):
    game.by_gm(corrections.reverse_entry, entry=entry, reason="A slip")


@pytest.mark.parametrize("side", ["ravens", "wolves"])
def test_the_money_of_a_trade_is_reversed_for_both_armies_at_once(game, side):
    economy.trade(game, [500], [game.unit(game.wolves)])
    entries = [army.ledger.first() for army in (game.ravens, game.wolves)]
    chosen = getattr(game, side).ledger.first()
    page = game.visitor(game.gm).read("campaign:reverse_entry", chosen)
    reverse(game, chosen)
    assert (game.funds(), game.funds(game.wolves)) == (20_000_000, 20_000_000)
    assert all(f"{army} would be left with 20,000,000" in page for army in ("Ravens", "Wolves"))
    for entry in entries:
        with pytest.raises(Refusal, match="already reversed"):
            reverse(game, entry)


def a_trip(game, loaded_dice):
    unit = game.unit(site=game.ridge)
    game.fight({unit: Condition()})
    [trip] = game.ship(unit, to=game.outreach)
    return lambda: game.by(game.alice, travel.cancel, trip=trip)


def an_order(game, loaded_dice):
    order = factory.fabricate(game, game.design())
    return lambda: game.by(game.alice, factory_orders.cancel, order=order)


def auctioned(game, loaded_dice, last_move):
    price(game, Rommel=10)
    room = Room.open(game, loaded_dice, ROMMEL, ROMMEL).play("Ravens 6", "Wolves pass", last_move)
    game.by_gm(rulings.cancel, auction=room.auction, reason="Late")
    game.by_gm(battles.call_off, battle=room.auction.battle)
    return room.state.lots[0]


def a_returned_lot(game, loaded_dice):
    lot = auctioned(game, loaded_dice, "Ravens pay")
    return lambda: game.by(game.alice, returns.return_lot, lot=lot)


def a_voided_fine(game, loaded_dice):
    lot = auctioned(game, loaded_dice, "Ravens refuse")
    return lambda: game.by_gm(rulings.void, lot=lot, reason="Misheard")


@pytest.mark.parametrize("reversed_first", [True, False])
@pytest.mark.parametrize(
    ("preset", "pay_for"),
    [("game", a_trip), ("game", an_order), ("marines", a_returned_lot), ("marines", a_voided_fine)],
)
def test_a_payment_comes_back_once(db, request, loaded_dice, preset, pay_for, reversed_first):
    game = request.getfixturevalue(preset)
    before, undo = game.funds(), pay_for(game, loaded_dice)
    payment = game.ravens.ledger.first()
    assert game.funds() < before
    if reversed_first:
        reverse(game, payment)
        undo()
    else:
        undo()
        with pytest.raises(Refusal, match="refunded in week 1"):
            reverse(game, payment)
    assert game.funds() == before
