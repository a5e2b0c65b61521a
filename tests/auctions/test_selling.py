import random

import pytest

from auctions.rules.turn_order import Call
from auctions.services import opening, rulings, table
from campaign.armies.services import armies
from campaign.core import dice
from campaign.home.selectors import waiting
from campaign.library.services import factions, plain_designs
from campaign.models import Event, Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, price


def waits(game):
    return [(item.army, item.text) for item in waiting.everything(game.campaign) if "/fixers/" in item.url]


def test_f7_holds_for_a_hidden_lot_of_a_faction_that_was_renamed_meanwhile(marines, loaded_dice):
    marines.house_rules(lots_one_at_a_time=True)
    room = Room.open(marines, loaded_dice, ROMMEL, LITTLE_CRUNCH)
    marines.by_gm(factions.save, faction=marines.ravens.faction, name="Norks")
    room.play("Ravens pass", "Wolves pass", "Ravens 3", "Wolves 4", "Ravens pass", "Wolves pay")
    assert room.statuses[1] == "forfeited"
    room.assert_replays()


def test_f5_an_auction_keeps_the_step_it_opened_with(marines, loaded_dice):
    price(marines, Rommel=2)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    marines.house_rules(bid_step=5)
    assert room.play("Ravens 1", "Wolves pass", "Ravens pay").statuses == ["sold", "bidding"]


def test_f5_a_player_moves_only_their_own_army_and_the_log_names_a_gm_who_does(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    with pytest.raises(Refusal, match="Only its own player or a GM"):
        room.play("Ravens 3", by=marines.bob)
    room.play("Ravens 3", by=marines.gm)
    assert Event.objects.values_list("actor", "acting_for")[0] == (marines.gm.pk, marines.ravens.pk)
    assert "Ravens By the GM 3" in marines.visitor(marines.bob).read("auctions:room", room.auction)


def test_f6_the_gm_is_asked_for_missing_costs_as_soon_as_lots_are_rolled(marines, loaded_dice):
    Room.open(marines, loaded_dice, ROMMEL, KRAITS, call=False)
    assert waits(marines) == [
        (marines.ravens, "Auction for Skirmish: call odd or even"),
        (None, "Auction for Skirmish: some lots have no normal cost"),
    ]


def test_f6_a_waiting_lone_bid_is_settled_by_a_price_from_the_designs_own_page(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, ROMMEL).play("Ravens 5", "Wolves pass")
    assert [(army, "normal cost of Rommel" in text) for army, text in waits(marines)] == [(None, True)]
    marines.visitor(marines.gm).post(
        "campaign:edit_design", marines.design("Rommel"), name="Rommel", stated_cost="9"
    )
    assert waits(marines) == [(marines.ravens, "Auction for Skirmish: pay for Rommel, or refuse")]
    assert [lot.normal_cost for lot in room.state.lots] == [9, 9]
    room.play("Ravens pay").assert_replays()


def test_f6_an_edit_that_is_refused_does_not_roll_the_next_lot(marines, loaded_dice):
    marines.house_rules(lots_one_at_a_time=True)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 1", "Wolves pass")
    with pytest.raises(Refusal, match="already has a design called SPG"):
        marines.by_gm(
            plain_designs.edit,
            design=marines.design("Rommel"),
            name="SPG",
            stated_cost=9,
        )
    assert room.statuses == ["awaiting cost"]
    price(marines, Rommel=9)
    assert room.statuses == ["unsold", "bidding"]


def test_f6_a_cost_given_in_mid_bidding_outdates_nobodys_page(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    seen = room.turn_number
    price(marines, Rommel=9)
    assert (room.turn_number, room.state.on_the_block.normal_cost) == (seen, 9)


def test_f7_a_forfeited_lot_is_paid_for_and_not_delivered(marines, loaded_dice):
    Room.open(marines, loaded_dice, LITTLE_CRUNCH, KRAITS).play(
        "Ravens 1", "Wolves 6", "Ravens pass", "Wolves pay"
    )
    assert (marines.funds(marines.wolves), Unit.objects.count()) == (34, 0)


def test_f8_a_fine_is_booked_even_into_debt_and_the_debtor_is_passed_over(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 1", "Wolves 101", "Ravens pass")
    assert room.statuses == ["paying", "coming"]
    room.play("Ravens pay", "Ravens pass")
    assert marines.wolves.ledger.values_list("kind", "amount", "balance")[0] == ("fine", -51, -11)
    assert marines.ravens.ledger.values_list("kind", "amount")[0] == ("auction", -1)
    assert (room.statuses, waits(marines)) == (["sold", "unsold"], [])


def test_f9_a_trio_arrives_at_the_battle_with_its_price_shared(marines, loaded_dice):
    Room.open(marines, loaded_dice, KRAITS, ROMMEL).play("Ravens 1", "Wolves 11", "Ravens pass", "Wolves pay")
    delivered = marines.wolves.units.all()
    assert [(unit.name, unit.paid) for unit in delivered] == [("Krait", 4), ("Krait #2", 4), ("Krait #3", 3)]
    assert {(unit.site, unit.origin) for unit in delivered} == {(marines.ridge, "fixers")}


def test_f6_f9_a_mech_is_valued_and_delivered_unarmed(game, loaded_dice):
    design = game.design()
    game.by_gm(table.fill)
    room = Room.open(game, loaded_dice, (1, 1), (1, 2))
    assert room.state.on_the_block.normal_cost == design.normal_cost < design.cost
    room.play(f"Ravens {(design.normal_cost + 1) // 2}", "Wolves pass", "Ravens pay")
    assert game.ravens.units.get().is_unarmed


def test_cancelling_keeps_sales_and_fines_and_withdraws_the_rest(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS, ROMMEL)
    room.play(
        "Ravens 1",
        "Wolves 2",
        "Ravens pass",
        "Wolves pay",
        "Ravens 1",
        "Wolves 6",
        "Ravens pass",
        "Wolves refuse",
    )
    marines.by_gm(rulings.cancel, auction=room.auction, reason="Time to play")
    assert (room.statuses, marines.funds(marines.wolves)) == (["sold", "withdrawn", "withdrawn"], 35)
    with pytest.raises(Refusal, match="The auction is over"):
        room.play("Ravens pay")
    room.assert_replays()


@pytest.mark.parametrize("seed", range(8))
def test_any_auction_ends_and_its_transcript_replays_to_its_own_result(marines, monkeypatch, seed):
    """Three armies move at random, while the GM grants, deducts and states costs between their moves."""
    chance = random.Random(seed)
    monkeypatch.setattr(dice, "new_secret", lambda: f"seed {seed}")
    marines.by_gm(lambda act: act.dice.replace_seed())
    marines.house_rules(lots_one_at_a_time=bool(seed % 2))
    everyone = [marines.ravens, marines.wolves, marines.army("Moles", faction="Ghoul")][: 2 + seed % 3]
    room = Room(marines, marines.by_gm(opening.open_among, armies=everyone))
    if len(everyone) == 2:
        marines.by_gm(opening.call, auction=room.auction, army=marines.ravens, called=Call.ODD)
    while (state := room.state).auction.is_open:
        sale, luck = state.sale(state.on_the_block), chance.random()
        if luck < 0.2:
            change = chance.choice([armies.grant, armies.deduct])
            marines.by_gm(change, army=chance.choice(everyone), amount=chance.randint(1, 25), reason="Luck")
        elif state.unpriced and (luck < 0.3 or sale.turn is None):
            marines.by_gm(table.state_normal_costs, costs={state.unpriced[0]: chance.randint(1, 12)})
        else:
            party = sale.parties[sale.turn]
            options = (
                ["pass", sale.least_bid + chance.randint(0, 12)] if sale.is_taking_bids else ["refuse", "pay"]
            )
            may = not party.is_in_debt if sale.is_taking_bids else party.funds >= sale.high_bid
            room.play(f"{party.name} {chance.choice(options) if may else options[0]}")
    assert len(state.results) == state.auction.lot_count
    assert sum(unit.paid for unit in Unit.objects.all()) == sum(lot.price or 0 for lot in state.lots)
    room.assert_replays()
