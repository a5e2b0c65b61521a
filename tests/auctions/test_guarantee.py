from itertools import product

import pytest
from django.db.models import F, Sum

from auctions.rules.turn_order import Call
from auctions.services import opening, returns, rulings, table
from campaign.armies.services import stores, units
from campaign.battles.services import battles, reports
from campaign.designs.catalogue.equipment import catalogue
from campaign.designs.condition import Condition
from campaign.designs.sheet import Slot
from campaign.gm.services import corrections
from campaign.models import Unit
from campaign.rules.refusal import Refusal
from tests.support.campaigns import economy
from tests.support.campaigns.arming import ROMMEL as ROMMEL_DESIGN
from tests.support.campaigns.arming import arm, describe_rommel, stock_armoury
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words
from tests.workshop.repairs.repairing import INFERNO, load
from workshop.services import stripping


def sell(game, loaded_dice):
    """The Ravens buy a Rommel for 6, and a lot of Kraits for 7."""
    price(game, Rommel=10, Krait=2)
    describe_rommel(game)
    room = Room.open(game, loaded_dice, ROMMEL, KRAITS)
    return room.play("Ravens 6", "Wolves pass", "Ravens pay", "Ravens 7", "Wolves pass", "Ravens pay")


def fight_without_them(game, battle):
    for combatant in battle.combatants.all():
        game.by_gm(battles.pick, combatant=combatant, chosen=[])
    game.by_gm(battles.start, battle=battle)
    game.by_gm(reports.declare_over, battle=battle)


@pytest.fixture
def room(marines, loaded_dice):
    room = sell(marines, loaded_dice)
    fight_without_them(marines, room.auction.battle)
    return room


def give_back(room, number=2, by=None):
    room.game.by(by or room.game.alice, returns.return_lot, lot=room.state.lots[number - 1])


def test_f10_the_whole_lot_goes_back_for_its_whole_price_and_only_once(marines, room):
    room.assert_replays()
    give_back(room)
    assert (marines.funds(), [unit.name for unit in Unit.objects.all()]) == (34, ["Rommel"])
    with pytest.raises(Refusal, match="returned already"):
        give_back(room)
    with pytest.raises(Refusal, match="has been returned"):
        marines.by_gm(rulings.void, lot=room.state.lots[1], reason="Twice")


def test_f10_the_digest_that_tells_of_a_sale_tells_of_its_return(marines, room):
    give_back(room, 1)
    assert "Ravens returned Rommel to the Fixers" in marines.visitor(marines.bob).read("campaign:digest", 1)


def test_f10_it_holds_after_four_advances_and_not_five(marines, room):
    marines.advance(4)
    give_back(room, 1)
    marines.advance()
    with pytest.raises(Refusal, match="ran out after week 5"):
        give_back(room, 2)


@pytest.mark.parametrize(
    "end", [fight_without_them, lambda game, it: game.by_gm(battles.call_off, battle=it)]
)
def test_f10_returns_open_once_the_battle_is_over_or_called_off(marines, loaded_dice, end):
    room = sell(marines, loaded_dice)
    marines.advance()
    with pytest.raises(Refusal, match="Skirmish is over"):
        give_back(room)
    end(marines, room.auction.battle)
    give_back(room)
    assert marines.funds() == 34


def test_f10_with_no_battle_the_weeks_count_from_the_sale(marines, loaded_dice):
    price(marines, Rommel=10, Krait=2)
    loaded_dice((1, 1), ROMMEL, KRAITS, (3,))
    room = Room(marines, marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves]))
    marines.by_gm(opening.call, auction=room.auction, army=marines.ravens, called=Call.ODD)
    marines.advance()
    room.play("Ravens 6", "Wolves pass", "Ravens pay")
    with pytest.raises(Refusal, match="until week 3"):
        give_back(room, 1)
    marines.advance(4)
    give_back(room, 1)
    room.play("Ravens 39", "Wolves pass", "Ravens pay").assert_replays()


@pytest.mark.parametrize(
    ("use", "how"),
    [
        (lambda game, unit: game.fight({unit: Condition()}), "fielded"),
        (lambda game, unit: game.ship(unit, to=game.outreach), "shipped"),
        (lambda game, unit: units.rebuild(unit, unit.design, unit.condition), "refitted"),
        (lambda game, unit: game.by_gm(units.decommission, unit, fate="sold"), "sold"),
        (lambda game, unit: game.by_gm(units.transfer, unit, game.wolves), "handed on"),
    ],
)
def test_f10_using_one_unit_voids_it_for_the_lot(marines, room, use, how):
    _, first, *_, last = Unit.objects.all()
    use(marines, last)
    with pytest.raises(Refusal, match=f"was {how}, which ended"):
        give_back(room)
    assert f"was {how}, which ended" in marines.visitor(marines.alice).read("campaign:unit", first)
    give_back(room, 1)


def test_f10_stripping_voids_it(marines, room):
    stock_armoury(marines)
    arm(marines, rommel := Unit.objects.first())
    assert "ends any Fixer guarantee" in marines.visitor(marines.alice).read("workshop:strip", rommel)
    marines.by_gm(stripping.strip, unit=rommel, slots=[Slot("S1", 5)])
    with pytest.raises(Refusal, match="was stripped"):
        give_back(room, 1)


def test_f10_r7_another_munition_does_not_void_it_and_takes_none_of_the_price_to_the_stores(
    game, loaded_dice
):
    for dice in product(range(1, 7), repeat=2):
        game.by_gm(table.set_cell, dice=dice, design=game.design(), count=1)
    loaded_dice((1, 1), (1, 1), (1, 2), (3,))
    auction = game.by_gm(opening.open_among, armies=(game.ravens, game.wolves))
    game.by(game.alice, opening.call, auction=auction, army=game.ravens, called=Call.ODD)
    room = Room(game, auction).play("Ravens 9000000", "Wolves pass", "Ravens pay")
    unit = game.ravens.units.get()
    for mount in filter(unit.machine.is_bare, unit.machine.sheet.components):
        game.by_gm(stores.add, game.ravens, unit.site, mount.part, paid=1)
    game.stock(catalogue()[INFERNO].part, site=unit.site)
    game.ravens.stock.update(paid=F("count"))
    paid = game.ravens.stock.aggregate(all=Sum("paid"))
    arm(game, unit)
    load(game, unit, {"LT-2": INFERNO})
    room.play("Ravens pass", "Wolves pass")
    game.advance()
    give_back(room, 1)

    assert (game.funds(), game.ravens.stock.aggregate(all=Sum("paid"))) == (20_000_000, paid)
    assert game.stores(site=unit.site)["SRM 4 Inferno Ammo"] == 1


def test_f10_being_picked_only_holds_it_up(marines, room):
    battle = marines.battle(Unit.objects.last(), start=False)
    with pytest.raises(Refusal, match="is picked for a battle"):
        give_back(room)
    marines.by_gm(battles.call_off, battle=battle)
    give_back(room)
    assert marines.funds() == 34


def test_f10_w5_the_owners_weapons_go_to_its_stores_at_what_was_paid_for_them(marines, room):
    stock_armoury(marines)
    spent = arm(marines, Unit.objects.first(), "Laser", "Cannon")
    assert spent < ROMMEL_DESIGN.components[2].price
    give_back(room, 1)
    assert marines.stores(site=marines.ridge) == {"Laser": 1, "Ripper": 1}
    assert sum(pile.paid for pile in marines.ravens.stock.all()) == spent
    assert marines.funds() == 40 - 7 - spent


@pytest.mark.parametrize(("at_the_sale", "funds"), [(True, 34), (False, 27)])
def test_f10_an_auction_keeps_the_setting_it_opened_with(marines, loaded_dice, at_the_sale, funds):
    marines.house_rules(has_guarantee=at_the_sale)
    room = sell(marines, loaded_dice)
    marines.house_rules(has_guarantee=not at_the_sale)
    fight_without_them(marines, room.auction.battle)
    marines.visitor(marines.alice).post("auctions:purchase", room.state.lots[1])
    assert marines.funds() == funds


def test_f10_only_the_buyer_returns_and_a_forfeited_lot_has_nothing_to(marines, loaded_dice):
    price(marines, Rommel=10, Little_Crunch=2)
    room = Room.open(marines, loaded_dice, ROMMEL, (4, 3)).play("Ravens 6", "Wolves pass", "Ravens pay")
    room.play("Ravens pass", "Wolves 3", "Wolves pay")
    with pytest.raises(Refusal, match="its own player"):
        give_back(room, 1, by=marines.bob)
    with pytest.raises(Refusal, match="delivered nothing"):
        give_back(room, 2, by=marines.bob)


def test_f10_the_pages_say_until_when_and_lead_to_arming_and_returning(marines, room):
    alice, rommel, lot = marines.visitor(marines.alice), Unit.objects.first(), room.state.lots[0]
    assert "week 5, for a refund of 6 build points" in alice.read("campaign:unit", rommel)
    assert alice.url("auctions:purchase", lot) in alice.get("auctions:room", room.auction).text
    assert "Arm or return" not in marines.visitor(marines.bob).read("auctions:room", room.auction)
    assert alice.url("campaign:arm", rommel) in alice.get("auctions:purchase", lot).text
    assert "returned Rommel to the Fixers" in words(alice.post("auctions:purchase", lot))
    assert "Returned under the guarantee" in alice.read("auctions:room", room.auction)
    assert fresh(lot).is_returned


def test_f10_a_sale_voids_it_after_a_warning(marines, loaded_dice):
    price(marines, Rommel=10, Krait=2)
    loaded_dice((1, 1), ROMMEL, KRAITS, (3,))
    auction = marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves])
    marines.by(marines.alice, opening.call, auction=auction, army=marines.ravens, called=Call.ODD)
    room = Room(marines, auction).play("Ravens pass", "Wolves pass", "Ravens 7", "Wolves pass", "Ravens pay")
    marines.advance()
    krait = Unit.objects.first()
    assert "ends any Fixer guarantee" in marines.visitor(marines.alice).read(
        "campaign:sell", marines.ravens, unit=krait.pk
    )
    economy.sell(marines, krait)
    with pytest.raises(Refusal, match="was sold"):
        give_back(room)


def test_f10_a_trade_voids_it_even_if_the_unit_comes_back(marines, room):
    rommel = Unit.objects.get(name="Rommel")
    marines.unit(marines.wolves, "Rommel", site=marines.ridge)
    economy.trade(marines, [rommel], site=marines.ridge)
    economy.trade(marines, [], [rommel], site=marines.ridge)
    with pytest.raises(Refusal, match="handed on"):
        give_back(room, 1)


def test_f10_the_summary_does_not_list_a_returned_lot_as_bought(marines, room):
    give_back(room)
    summary = marines.visitor(marines.bob).read("auctions:summary", room.auction)
    assert "Lot 2 · 3 × Krait, later returned under the guarantee −7" in summary
    assert "The Fixers have since paid back 7 build points" in summary


def test_f10_no_refund_is_promised_for_a_price_that_was_reversed(marines, room):
    lot, alice = room.state.lots[0], marines.visitor(marines.alice)
    marines.by_gm(corrections.reverse_entry, entry=lot.entries.get(action="pay").payment, reason="A slip")
    assert "no refund" in alice.read("auctions:purchase", lot)
    give_back(room, 1)
    assert "It was returned to the Fixers." in alice.read("auctions:purchase", lot)
    assert "paid back" not in alice.read("auctions:summary", room.auction)
