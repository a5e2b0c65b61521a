"""F11: what is left to the Fixers comes back."""

import pytest

from auctions.models import Wreck
from auctions.rules.moves import Action
from auctions.rules.turn_order import Call
from auctions.selectors import wrecks as wreck_selectors
from auctions.selectors.auction_state import state_of
from auctions.services import opening, returns, rulings, selling, table
from campaign.designs.machine import unarmed
from campaign.models import Design, Unit
from campaign.rules.battles.salvage import SalvageOutcome
from tests.support.campaigns.economy import WRECKED, close
from tests.support.campaigns.game import fresh

FIRST, SECOND, THIRD = "Whimbrel WMB-2A", "Tollkeeper TLK-5A", "Sexton SXT-7"


@pytest.fixture(autouse=True)
def stocked_table(game):
    game.design("Gleaner GLN-4")
    game.by_gm(table.fill)


def abandon(game, *designs):
    for design in designs:
        unit = game.unit(design=design, site=game.ridge)
        close(game, game.fight({unit: WRECKED}), {unit: SalvageOutcome.FIXERS})


@pytest.fixture
def auction(game, loaded_dice):
    def open_one(lots=3):
        loaded_dice((1, lots - 1))
        opened = game.by_gm(opening.open_among, armies=[game.ravens, game.wolves])
        loaded_dice((1,))
        game.by_gm(opening.call, auction=opened, army=game.ravens, called=Call.ODD)
        return opened

    return open_one


def play(game, auction, *actions):
    for action in actions:
        state = state_of(fresh(auction))
        game.by_gm(
            selling.move,
            auction=auction,
            army=state.awaited[0].army,
            turn_number=state.auction.turn_number,
            action=action,
            amount=state.on_the_block.normal_cost if action is Action.BID else 0,
        )


def wrecks_offered(auction):
    return [lot.vehicle if lot.wreck else None for lot in auction.lots.all()]


def test_f11_wrecks_are_the_first_lots_oldest_first_and_take_no_roll(game, auction):
    abandon(game, FIRST, SECOND)
    rolls = game.campaign.roll_count
    assert wrecks_offered(auction(lots=3)) == [FIRST, SECOND, None]
    assert game.campaign.roll_count - rolls == 3  # How many lots, the third lot and the call.


def test_f11_wrecks_come_within_the_number_rolled_and_never_to_two_open_auctions(game, auction):
    abandon(game, FIRST, SECOND, THIRD)
    assert wrecks_offered(auction(lots=2)) == [FIRST, SECOND]
    assert wrecks_offered(auction(lots=2)) == [THIRD, None]


def test_f11_a_wreck_keeps_the_name_that_its_army_gave_it(game):
    unit = game.unit(design=FIRST, site=game.ridge)
    Unit.objects.update(name="Old Faithful")
    close(game, game.fight({fresh(unit): WRECKED}), {unit: SalvageOutcome.FIXERS})
    assert "Old Faithful" in Wreck.objects.get().history


def test_f11_a_wreck_is_sold_mended_and_unarmed_with_its_history(game, auction):
    abandon(game, FIRST)
    history = "Ravens until it was wrecked in Skirmish at Kettle Ridge, in week 1."
    bob = game.visitor(game.bob)
    assert history in bob.read("auctions:index")
    opened = auction()
    assert history in bob.read("auctions:room", opened)
    play(game, opened, Action.PASS, Action.BID, Action.PAY)
    unit = Unit.objects.get()
    assert (unit.army, unit.condition) == (game.wolves, unarmed(unit.design.sheet))
    assert history in bob.read("campaign:unit", unit)
    game.by_gm(rulings.cancel, auction=opened, reason="Bedtime")
    assert not wreck_selectors.held_by_the_fixers(game.campaign)


def test_f10_a_wreck_that_is_returned_goes_back_to_the_fixers(game, auction):
    abandon(game, FIRST)
    opened = auction()
    play(game, opened, Action.BID, Action.PASS, Action.PAY)
    game.advance()
    game.by(game.alice, returns.return_lot, lot=opened.lots.first())
    assert wreck_selectors.held_by_the_fixers(game.campaign).count() == 1


@pytest.mark.parametrize("one_at_a_time", [True, False])
def test_f11_an_unsold_or_withdrawn_wreck_comes_again_but_not_in_the_same_auction(
    game, auction, one_at_a_time
):
    game.house_rules(lots_one_at_a_time=one_at_a_time)
    abandon(game, FIRST, SECOND)
    opened = auction(lots=2)
    play(game, opened, Action.PASS, Action.PASS)
    assert wrecks_offered(opened) == [FIRST, SECOND]
    game.by_gm(rulings.cancel, auction=opened, reason="Bedtime")
    game.house_rules(lots_one_at_a_time=False)
    assert wrecks_offered(auction(lots=2)) == [FIRST, SECOND]


def test_f11_a_wreck_that_arrives_after_the_table_was_rolled_on_waits_for_the_next_auction(game, auction):
    game.house_rules(lots_one_at_a_time=True)
    opened = auction()
    abandon(game, FIRST)
    play(game, opened, Action.PASS, Action.PASS)
    assert wrecks_offered(opened) == [None, None]


def test_f11_supertanks_never_come_even_if_marked_later(game, auction):
    Design.objects.filter(pk=game.design(FIRST).pk).update(is_supertank=True)
    abandon(game, FIRST, SECOND)
    Design.objects.filter(name=SECOND).update(is_supertank=True)
    assert wrecks_offered(auction(lots=2)) == [None, None]


def test_f11_with_the_setting_off_nothing_is_taken_in_or_offered(game, auction):
    abandon(game, FIRST)
    game.house_rules(wrecks_return=False)
    abandon(game, SECOND)
    assert (Wreck.objects.count(), Unit.objects.count()) == (1, 0)
    assert wrecks_offered(auction(lots=2)) == [None, None]


def test_f11_wrecks_return_in_battletech_only(game, marines):
    assert (game.campaign.wrecks_return, marines.campaign.wrecks_return) == (True, False)
