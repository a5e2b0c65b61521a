import pytest

from campaign.armies.services import armies
from campaign.designs.catalogue.equipment import catalogue
from campaign.home.selectors import waiting
from campaign.market.services import offers, trades
from campaign.models import Pilot, Trade
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import WRECKED, buy, buy_parts, propose, sell, take_offer, trade
from tests.support.campaigns.factory import LASER, kinked, quirk
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words
from workshop.services import stripping


def waited_on(game):
    return [(item.army, item.action) for item in waiting.everything(game.campaign) if "trade" in item.text]


def in_debt(game, army):
    game.by_gm(armies.deduct, army=army, amount=game.funds(army) + 1, reason="Damages")


def test_money_units_and_parts_change_hands_only_when_both_have_accepted(game):
    unit = game.unit()
    buy_parts(game, {"is-ppc": 3}, army=game.wolves)
    offered = propose(game, [unit], [(game.wolves.stock.get(), 2), 500_000])
    assert (fresh(unit).army, game.funds()) == (game.ravens, 20_000_000)
    assert waited_on(game) == [(game.wolves, "Answer")]
    with pytest.raises(Refusal, match="Only its own player"):
        game.by(game.alice, trades.accept, trade=offered)
    game.by(game.bob, trades.accept, trade=offered)
    assert (fresh(unit).army, fresh(unit).pilot, Pilot.objects.get().army) == (game.wolves, None, game.ravens)
    assert (game.stores(), game.stores(game.wolves)) == ({"PPC": 2}, {"PPC": 1})
    assert (game.funds(), game.funds(game.wolves), waited_on(game)) == (20_500_000, 18_900_000, [])
    with pytest.raises(Refusal, match="no longer open"):
        game.by(game.bob, trades.accept, trade=offered)


def test_by_house_rule_a_gm_approves_after_both(game):
    game.house_rules(gm_approves_trades=True)
    offered = propose(game, [1_000])
    with pytest.raises(Refusal, match="not accepted"):
        game.by_gm(trades.approve, trade=offered)
    game.by(game.bob, trades.accept, trade=offered)
    assert (game.funds(), waited_on(game)) == (20_000_000, [(None, "Decide")])
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.bob, trades.approve, trade=offered)
    game.by_gm(trades.approve, trade=offered)
    assert game.funds() == 19_999_000


def test_a_trade_can_be_declined_withdrawn_vetoed_or_replaced(game):
    offered = [propose(game, [1]) for _ in range(4)]
    game.by(game.bob, trades.back_out, trade=offered[0], army=game.wolves)
    game.by(game.alice, trades.back_out, trade=offered[1], army=game.ravens)
    game.by_gm(trades.veto, trade=offered[2], reason="Collusion")
    third = game.army("Foxes")
    with pytest.raises(Refusal, match="same two armies"):
        propose(game, [1], armies=(third, game.ravens), replaces=offered[3])
    with pytest.raises(Refusal, match="not part of"):
        game.by_gm(trades.back_out, trade=offered[3], army=third)
    propose(game, [], [2], armies=(game.wolves, game.ravens), replaces=offered[3])
    assert [fresh(each).status for each in offered] == ["declined", "withdrawn", "vetoed", "replaced"]
    assert (game.funds(), waited_on(game)) == (20_000_000, [(game.ravens, "Answer")])


def test_both_armies_and_the_goods_must_be_at_the_site(game):
    there, home = game.unit(site=game.ridge), game.unit()
    with pytest.raises(Refusal, match="Wolves has nothing at Kettle Ridge"):
        propose(game, [there], site=game.ridge)
    game.stock(catalogue()["is-ppc"].part, army=game.wolves, site=game.ridge)
    with pytest.raises(Refusal, match="Ship it to Kettle Ridge first"):
        propose(game, [home], site=game.ridge)
    trade(game, [there], [game.wolves.stock.get()], site=game.ridge)
    assert (fresh(there).army, fresh(there).site) == (game.wolves, game.ridge)
    assert (game.stores(site=game.ridge), game.stores()) == ({"PPC": 1}, {})


def test_impossible_terms_are_refused(game):
    casualty, pirates = game.unit(), game.army("Pirates", is_opposition=True)
    game.by_gm(armies.edit, army=pirates, is_hidden=False)
    game.fight({casualty: WRECKED})
    for terms, options, cause in [
        ((), {}, "at least one thing"),
        (([1], [2]), {}, "one side only"),
        (([20_000_001],), {}, "cannot pay"),
        (([game.unit(game.wolves)],), {}, "no longer belongs to Ravens"),
        (([casualty],), {}, "on the salvage list"),
        (([1],), {"armies": (game.ravens, pirates)}, "opposition"),
        (([1],), {"armies": (game.ravens, game.ravens)}, "two different armies"),
    ]:
        with pytest.raises(Refusal, match=cause):
            propose(game, *terms, **options)
    assert not Trade.objects.exists()


def test_w5_an_army_in_debt_may_sell_but_not_give_away(game):
    unit, spare = buy(game), game.unit(game.wolves)
    made_while_solvent = propose(game, [unit])
    in_debt(game, game.ravens)
    with pytest.raises(Refusal, match="in debt"):
        game.by(game.bob, trades.accept, trade=made_while_solvent)
    for price in ([spare], [2_576_717]):
        with pytest.raises(Refusal, match="at least 2,576,718 C-bills"):
            propose(game, [unit], price)
    with pytest.raises(Refusal, match="cannot pay"):
        propose(game, [1], [spare])
    trade(game, [], [spare])
    trade(game, [unit], [2_576_718])
    assert (game.funds(), list(game.ravens.units.all())) == (2_576_717, [spare])


def test_w5_what_was_paid_follows_a_unit_and_a_part_whatever_the_trades_price(game):
    take_offer(game, game.by_gm(offers.post, ware=game.design(), price=100_000))
    take_offer(game, game.by_gm(offers.post, ware="is-ppc", price=10))
    unit = game.ravens.units.get()
    trade(game, [unit, game.ravens.stock.get()], [5_000_000])
    assert sell(game, unit, game.wolves.stock.get(), army=game.wolves) == 75_010


def test_a_traded_unit_keeps_its_kinks(game):
    unit = kinked(game)
    trade(game, [unit])
    assert quirk(unit).unit.army == game.wolves


@pytest.mark.parametrize(
    ("meanwhile", "cause"),
    [
        (lambda game, unit: game.by_gm(stripping.strip, unit=unit, slots=[LASER]), "has changed since"),
        (lambda game, unit: game.ship(unit, to=game.ridge), "in transit"),
        (lambda game, unit: sell(game, (game.ravens.stock.get(), 1)), "has 1 PPC at Outreach, not 2"),
        (lambda game, unit: sell(game, game.ravens.stock.get()), "no longer has any PPC"),
        (lambda game, unit: in_debt(game, game.wolves), "cannot pay"),
        (lambda game, unit: sell(game, unit), "left Ravens before"),
        (lambda game, unit: trade(game, [unit]), "left Ravens before"),
    ],
)
def test_nobody_gets_other_than_what_was_agreed(game, meanwhile, cause):
    unit = buy(game)
    buy_parts(game, {"is-ppc": 2})
    offered = propose(game, [unit, game.ravens.stock.get()], [1_000])
    meanwhile(game, unit)
    funds = game.funds()
    with pytest.raises(Refusal, match=cause):
        game.by(game.bob, trades.accept, trade=offered)
    assert cause in game.visitor(game.bob).read("campaign:trade", offered)
    assert (game.funds(), game.stores(game.wolves)) == (funds, {})


def test_a_trade_is_offered_countered_and_accepted_by_the_pages(game):
    alice, bob, unit = game.visitor(game.alice), game.visitor(game.bob), game.unit()
    pirates = game.army("Pirates", is_opposition=True)
    start = alice.url("campaign:propose_trade", game.ravens)
    assert "Pirates" not in alice.read(start) + alice.read(
        start, **{"with": pirates.pk, "at": game.outreach.pk}
    )
    terms = f"{start}?with={game.wolves.pk}&at={game.outreach.pk}"
    refused = alice.post(terms, **{"give-units": unit, "ask-money": "21m"})
    assert "cannot pay" in words(refused)
    assert 'value="21m"' in refused.text
    assert f'value="{unit.pk}" checked' in refused.text
    assert "no longer in the stores" in words(alice.post(terms, **{"give-stock-0": 1, "ask-money": 1}))
    alice.post(terms, **{"give-units": unit, "ask-money": "3m"})
    assert "Ravens offers a trade: Tollkeeper TLK-5A for 3,000,000 C-bills" in bob.read("campaign:home")
    first = Trade.objects.get()
    assert 'value="3,000,000"' in bob.get("campaign:counter_trade", first, game.wolves).text
    bob.post("campaign:counter_trade", first, game.wolves, **{"ask-units": unit, "give-money": "2m"})
    second = Trade.objects.get(status="offered")
    assert bob.post("campaign:accept_trade", second).status_code == 403
    alice.post("campaign:accept_trade", second)
    assert (fresh(unit).army, game.funds()) == (game.wolves, 22_000_000)
