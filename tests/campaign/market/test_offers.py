import pytest

from campaign.armies.services import armies
from campaign.market.services import offers
from campaign.models import MarketOffer
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import sell, take_offer
from tests.support.pages.visitor import words


def test_w3_an_offer_goes_at_the_gms_price_to_the_first_who_pay(game):
    offer = game.by_gm(offers.post, ware=game.design(), price=1_000_000, count=3)
    take_offer(game, offer, 2)
    with pytest.raises(Refusal, match="only 1 left"):
        take_offer(game, offer, 2, game.wolves)
    take_offer(game, offer, 1, game.wolves)
    with pytest.raises(Refusal, match="sold out"):
        take_offer(game, offer)
    assert (game.funds(), game.funds(game.wolves)) == (18_000_000, 19_000_000)
    assert [(unit.site, unit.paid) for unit in game.ravens.units.all()] == [(game.outreach, 1_000_000)] * 2


def test_w3_an_offer_ends_with_its_last_week(game):
    short, long = (game.by_gm(offers.post, ware=game.design(), price=1, count=5, weeks=n) for n in (1, 2))
    game.advance()
    with pytest.raises(Refusal, match="has ended"):
        take_offer(game, short)
    take_offer(game, long)
    game.advance()
    assert "Nothing is on offer" in game.visitor(game.alice).read("campaign:market")


def test_w5_a_part_bought_on_offer_sells_for_no_more_than_it_cost(game):
    take_offer(game, game.by_gm(offers.post, ware="cl-er-ppc", price=1_000))
    assert sell(game, game.ravens.stock.get()) == 1_000


def test_w3_only_the_gm_sets_prices_and_a_debtor_takes_no_offer(game):
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, offers.post, ware=game.design(), price=1)
    offer = game.by_gm(offers.post, ware=game.design(), price=1)
    game.by_gm(armies.deduct, army=game.ravens, amount=20_000_001, reason="Damages")
    with pytest.raises(Refusal, match="in debt"):
        take_offer(game, offer)


def test_offers_are_posted_bought_and_withdrawn_by_the_pages_even_of_clan_goods(game):
    gm, alice, clan = game.visitor(game.gm), game.visitor(game.alice), game.design("Sleetfang 2")
    assert "Sleetfang 2" in gm.read("campaign:choose_offer", words="sleet")
    gm.post("campaign:offer_design", clan, price="5m", count=1, weeks=1, note="Isorla")
    gm.post(gm.url("campaign:offer_part") + "?part=cl-er-ppc", price="400k", count=2, weeks=1)
    row = f"Sleetfang 2 1 left 5,000,000 C-bills · BV {clan.bv:,} List price 4,408,508 Isorla"
    assert row in alice.read("campaign:market")
    mech, gun = MarketOffer.objects.all()
    for offer in (mech, gun):
        alice.confirm("campaign:take_offer", offer, army=game.ravens, count=1)
    assert (game.funds(), game.stores()) == (14_600_000, {"Clan ER PPC": 1})
    assert "sold out" in words(alice.confirm("campaign:take_offer", mech, army=game.ravens, count=1))
    gm.post("campaign:withdraw_offer", gun)
    assert list(MarketOffer.objects.all()) == [mech]
