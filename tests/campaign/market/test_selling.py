import pytest

from campaign.armies.services import armies, units
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition, SectionCondition
from campaign.designs.sheet import Slot
from campaign.home.services.sample import moves
from campaign.library.services import library
from campaign.market.selectors.selling import quote_sale
from campaign.market.services import offers, selling
from campaign.models import LedgerEntry, Pilot, Unit
from campaign.rules.economy.pilots import Skills
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import WRECKED, buy, buy_parts, close, goods, sell, take_offer, without
from tests.support.campaigns.factory import LASER, fabricate
from tests.support.campaigns.game import fresh
from tests.support.files.designs import TANK
from tests.support.pages.visitor import hidden_value, words
from workshop.services import stripping

COST = 3_435_625  # Of a Tollkeeper, which walks 4.


def hit(slots):
    return Condition(hits=frozenset(map(Slot.parse, slots.split())))


def bargain(game, price):
    take_offer(game, game.by_gm(offers.post, ware=game.design(), price=price))
    return game.ravens.units.last()


GRADES = [
    (Condition({"CT": SectionCondition(armor_lost=9)}), "sound_unit_percent", 2_576_718),
    (hit("LL-2"), "sound_unit_percent", 2_576_718),
    (hit("LL-2 RL-2"), "lame_unit_percent", 1_717_812),
    (hit("CT-4 CT-5"), "immobile_unit_percent", 858_906),
    (hit("CT-1 CT-2 CT-3"), "immobile_unit_percent", 858_906),
    (WRECKED, "wreck_percent", 343_562),
]


@pytest.mark.parametrize(("condition", "setting", "fetches"), GRADES)
def test_w5_the_rate_goes_by_movement_and_is_a_house_rule(game, condition, setting, fetches):
    first, second = buy(game), buy(game)
    for unit in (first, second):
        units.set_condition(unit, condition)
    assert sell(game, first) == fetches
    game.house_rules(**{setting: 40})
    assert sell(game, second) == 1_374_250


def test_w5_a_plain_design_has_all_its_movement_until_it_is_disabled(marines):
    design = marines.design("Rommel")
    design.stated_cost = 16
    library.write_plain(design, TANK)
    running, stalled = buy(marines, design), buy(marines, design)
    units.set_condition(running, hit("S2-4"))
    units.set_condition(stalled, hit("S1-3"))
    assert (sell(marines, running), sell(marines, stalled)) == (12, 4)


def test_w5_lost_parts_are_deducted_first_and_loose_ones_fetch_a_quarter(game):
    unit = buy(game)
    game.by(game.alice, stripping.strip, unit=unit, slots=[LASER])
    assert sell(game, unit) == (COST - 40_000) * 3 // 4
    assert sell(game, game.ravens.stock.get()) == 10_000
    assert game.stores() == {}


def test_w5_a_destroyed_arm_is_deducted_with_all_that_it_held(game):
    unit = buy(game)
    game.by_gm(moves.hire, unit, "Rook", Skills())
    game.fight({unit: without("LA")})
    arm, actuators, lasers = 12_000, (100 + 50 + 80) * 50, 2 * 40_000
    assert sell(game, unit) == (COST - arm - actuators - lasers) * 3 // 4


def test_w5_the_rate_applies_to_no_more_than_was_paid(game):
    assert sell(game, bargain(game, 1_000_000)) == 750_000
    assert "1,000,000 paid" in LedgerEntry.objects.first().lines[1]["label"]


def test_w5_nor_to_more_than_its_cost(game):
    fabricate(game, game.design())
    game.advance()
    assert sell(game, game.ravens.units.get()) == COST * 3 // 4


def test_w5_parts_off_a_bargain_fetch_no_more_than_their_share_of_it(game):
    unit = bargain(game, COST // 25)
    game.by(game.alice, stripping.strip, unit=unit, slots=[LASER])
    assert sell(game, game.ravens.stock.get()) == 40_000 // 25


def test_w5_equipment_has_its_own_rate_and_rounds_down(game):
    buy_parts(game, {"is-small-laser": 3})
    assert sell(game, (game.ravens.stock.get(), 1)) == 2_812
    game.house_rules(loose_equipment_percent=50)
    assert sell(game, game.ravens.stock.get()) == 11_250


def test_w5_a_sold_unit_leaves_its_pilot_and_its_history_and_is_sold_once(game):
    unit = game.unit()
    sell(game, unit)
    assert (Unit.objects.count(), Pilot.objects.get().army) == (0, game.ravens)
    assert "was sold in week 1" in game.visitor(game.bob).read("campaign:unit", unit)
    with pytest.raises(Refusal, match="no longer belongs"):
        sell(game, unit)


def test_w5_an_army_in_debt_may_sell(game):
    unit = buy(game)
    game.by_gm(armies.deduct, army=game.ravens, amount=20_000_000, reason="Damages")
    sell(game, unit)
    assert game.funds() == COST * 3 // 4 - COST


def test_w5_only_an_armys_own_goods_at_outreach_are_sold(game):
    game.stock(catalogue()["is-ppc"].part, site=game.ridge)
    game.stock(catalogue()["is-flamer"].part)
    pirates, picked = game.army("Pirates", is_opposition=True), game.unit()
    game.battle(picked, start=False)
    for thing, cause in [
        (game.unit(site=game.ridge), "Ship it to Outreach first"),
        (game.unit(game.wolves), "no longer belongs to Ravens"),
        (picked, "picked for a battle"),
        (game.ravens.stock.get(name="PPC"), "has no PPC at Outreach"),
        ((game.ravens.stock.get(name="Flamer"), 2), "has 1 Flamer at Outreach, not 2"),
    ]:
        with pytest.raises(Refusal, match=cause):
            sell(game, thing)
    with pytest.raises(Refusal, match="opposition"):
        sell(game, game.unit(pirates), army=pirates)
    game.house_rules(outreach_buys=False)
    with pytest.raises(Refusal, match="switched off"):
        sell(game, game.unit())


def test_f11_a_casualty_is_not_sold_before_its_battle_is_closed(game):
    unit = game.unit()
    battle = game.fight({unit: WRECKED})
    with pytest.raises(Refusal, match="on the salvage list"):
        sell(game, unit)
    close(game, battle)
    sell(game, unit)
    assert not Unit.objects.exists()


def test_a_sale_whose_quote_has_moved_is_not_made(game):
    unit = buy(game)
    seen = quote_sale(game.campaign, army=game.ravens, goods=goods(unit))
    game.house_rules(sound_unit_percent=60)
    with pytest.raises(Refusal, match="now comes to 2,061,375"):
        game.by(game.alice, selling.sell, army=game.ravens, goods=goods(unit), agreed=seen.seal)
    assert fresh(unit).fate == ""


def test_a_sale_is_quoted_on_its_page_and_sent_twice_has_one_effect(game):
    unit, alice = buy(game), game.visitor(game.alice)
    buy_parts(game, {"is-ppc": 3})
    assert "Total 2,576,718" in alice.read("campaign:sell", game.ravens, unit=unit.pk)
    order = {"units": unit, f"stock-{game.ravens.stock.get().pk}": 1}
    agreed = hidden_value(alice.post("campaign:sell", game.ravens, **order), "agreed")
    funds = game.funds()
    for _ in range(2):
        alice.post("campaign:sell", game.ravens, **order, agreed=agreed, commit="", form_key="one")
    assert (game.funds() - funds, game.stores()) == (2_576_718 + 50_000, {"PPC": 2})
    assert game.visitor(game.bob).get("campaign:sell", game.ravens).status_code == 403


def test_no_rate_can_be_set_above_100(game):
    page = game.visitor(game.gm).post("campaign:house_rules", wreck_percent=101)
    assert "less than or equal to 100" in words(page)
