import pytest

from campaign.armies.selectors.pilots import quote_skills
from campaign.armies.services import armies, pilots, sites
from campaign.library.services import library
from campaign.market.selectors import market as prices
from campaign.market.services import buying
from campaign.models import LedgerEntry
from campaign.rules.economy.pilots import Skills
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import buy_parts
from tests.support.campaigns.game import fresh


def buy(game, design, army=None, *, count=1, **options):
    army = army or game.ravens
    quote = prices.quote_units(game.campaign, army=army, design=fresh(design), count=count)
    return game.by_gm(buying.buy_units, army=army, design=design, count=count, agreed=quote.seal, **options)


def hire(game, skills, **options):
    quote = quote_skills(game.campaign, army=game.ravens, now=Skills(), wanted=skills)
    return game.by(
        game.alice, pilots.hire, army=game.ravens, name="Rook", skills=skills, agreed=quote.seal, **options
    )


def test_w3_units_cost_their_list_price_and_the_ledger_keeps_the_lines(game):
    first, second = buy(game, game.design(), count=2)
    assert (first.name, second.name, second.site) == (
        "Tollkeeper TLK-5A",
        "Tollkeeper TLK-5A #2",
        game.outreach,
    )
    assert game.funds() == 20_000_000 - 2 * 3_435_625
    assert [line["amount"] for line in LedgerEntry.objects.first().lines] == [6_871_250]


def test_w3_what_an_army_cannot_afford_is_refused(game):
    with pytest.raises(Refusal, match="613,750 short"):
        buy(game, game.design(), count=6)
    assert not game.ravens.units.exists()


def test_f8_an_army_in_debt_can_buy_nothing(game):
    game.by_gm(armies.deduct, army=game.ravens, amount=20_000_001, reason="Court costs")
    with pytest.raises(Refusal, match="1 C-bill in debt"):
        buy_parts(game, {"is-small-laser": 1})


def test_a_price_that_moved_is_quoted_again_and_not_charged(game):
    design = game.design()
    seen = prices.quote_units(game.campaign, army=game.ravens, design=design, count=1)
    game.by_gm(library.set_terms, design=design, stated_cost=4_000_000)
    with pytest.raises(Refusal, match="now comes to 4,000,000"):
        game.by(game.alice, buying.buy_units, army=game.ravens, design=design, agreed=seen.seal)
    assert game.funds() == 20_000_000


def test_w3_clan_goods_and_late_designs_are_sold_only_by_house_rule(game):
    clan = game.design("Sleetfang 2")
    with pytest.raises(Refusal, match="Clan goods"):
        buy(game, clan)
    with pytest.raises(Refusal, match="Clan goods"):
        buy_parts(game, {"cl-er-ppc": 1})
    game.house_rules(clan_goods=True, latest_year=clan.year - 1)
    with pytest.raises(Refusal, match=f"dates from {clan.year}"):
        buy(game, clan)
    game.house_rules(latest_year=clan.year)
    assert len(buy(game, clan)) == 1


def test_w3_a_field_site_sells_equipment_at_its_markup_or_nothing(game):
    with pytest.raises(Refusal, match="Kettle Ridge has no store"):
        buy_parts(game, {"is-small-laser": 2}, game.ridge)
    game.by_gm(sites.edit, site=game.ridge, markup=25)
    buy_parts(game, {"is-small-laser": 2}, game.ridge)
    assert game.funds() == 20_000_000 - 2 * 14_063
    assert (game.stores(site=game.ridge), game.stores()) == ({"Small Laser": 2}, {})


def test_w3_spares_sized_for_the_armys_own_units_are_on_sale(game):
    game.unit()
    hand = next(part for part in prices.goods(game.campaign, game.ravens).values() if "Hand" in part.name)
    assert hand.price == 80 * 50
    assert hand.key not in prices.goods(game.campaign, game.wolves)


def test_w3_only_the_opposition_gets_units_free_and_anywhere(game):
    pirates = game.army("Pirates", is_opposition=True)
    (unit,) = buy(game, game.design("Corposant Prime"), pirates, site=game.ridge)
    assert (unit.site, game.funds(pirates)) == (game.ridge, 0)
    with pytest.raises(Refusal, match="only buy units at Outreach"):
        buy(game, game.design(), site=game.ridge)


@pytest.mark.parametrize(
    ("skills", "price"),
    [(Skills(7, 7), 0), (Skills(6, 6), 30_000), (Skills(4, 5), 150_000), (Skills(4, 4), 210_000)],
)
def test_w6_the_price_of_a_pilot(game, skills, price):
    assert hire(game, skills).skills == skills
    assert game.funds() == 20_000_000 - price


@pytest.mark.parametrize(
    ("skills", "cause"),
    [(Skills(3, 4), "4/4 or 3/5"), (Skills(4, 7), "within 2"), (Skills(8, 7), "only improves")],
)
def test_w6_training_has_limits(game, skills, cause):
    with pytest.raises(Refusal, match=cause):
        hire(game, skills)


def test_w6_later_training_pays_only_for_the_new_steps_and_only_the_gm_can_waive_it(game):
    pilot = hire(game, Skills(4, 5))
    quote = quote_skills(game.campaign, army=game.ravens, now=pilot.skills, wanted=Skills(4, 4))
    assert quote.total == 60_000
    ace = {"pilot": pilot, "name": "Rook", "skills": Skills(0, 1), "waived": True}
    free = quote_skills(game.campaign, army=game.ravens, now=pilot.skills, wanted=Skills(0, 1), waived=True)
    with pytest.raises(Refusal, match="Only a GM"):
        game.by(game.alice, pilots.train, agreed=free.seal, **ace)
    game.by_gm(pilots.train, agreed=free.seal, **ace)
    assert (fresh(pilot).skills, game.funds()) == (Skills(0, 1), 19_850_000)


def test_a_pilot_changes_units_only_at_one_site(game):
    first, second, away = game.unit(), game.unit(), game.unit(site=game.ridge)
    game.by(game.alice, pilots.assign, unit=second, pilot=first.pilot)
    assert (fresh(first).pilot, fresh(second).pilot) == (None, first.pilot)
    with pytest.raises(Refusal, match="not at Kettle Ridge"):
        game.by(game.alice, pilots.assign, unit=away, pilot=second.pilot)
    with pytest.raises(Refusal, match="not one of Ravens"):
        game.by(game.alice, pilots.assign, unit=first, pilot=game.unit(game.wolves).pilot)
