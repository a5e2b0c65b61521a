"""The store's page: its search, its shelves and its basket."""

from math import ceil

import pytest

from campaign.armies.services import sites
from campaign.designs.catalogue.equipment import market_parts
from campaign.market.views.shelves import PAGE_SIZE
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import words


class ShopPages:
    def __init__(self, game, site=None):
        self.alice = game.visitor(game.alice)
        self.url = self.alice.url("campaign:buy_parts", game.ravens, site or game.outreach)

    def open(self, **query):
        return self.alice.get(self.url, **query)

    def names(self, **query):
        return [row.name for row in self.open(**query).context["found"].rows]

    def press(self, page, **fields):
        """A button other than Buy."""
        return self.alice.send(form_on(page, "campaign:buy_parts"), commit=None, **fields)

    def add(self, *keys):
        for key in keys:
            page = self.press(self.open(), add=key)
        return page

    def buy(self, page, **changes):
        return self.alice.send(form_on(page, "campaign:buy_parts"), **changes)

    @property
    def basket(self):
        return self.open().context["basket"].counts


@pytest.fixture
def shop(game):
    return ShopPages(game)


@pytest.mark.parametrize(
    ("sought", "first"),
    [
        ("medium laser", "Medium Laser"),
        ("ac 10", "AC/10"),
        ("LRM20 ammo", "LRM 20 Ammo"),
        ("UAC/5", "Ultra AC/5"),
        ("uac5 ammo", "Ultra AC/5 Ammo"),
        ("rac", "Rotary AC/2"),
        ("LBX10", "LB 10-X AC"),
        ("LB-X AC/20", "LB 20-X AC"),
        ("Autocannon/20", "AC/20"),
        ("AMS", "Anti-Missile System"),
        ("dhs", "Double Heat Sink"),
        ("mml 5", "MML 5"),
    ],
)
def test_a_search_puts_first_what_players_mean(shop, sought, first):
    assert shop.names(words=sought)[0] == first


def test_a_search_for_what_is_not_sold_says_why(game, shop):
    game.house_rules(latest_year=3025)
    assert (
        "You cannot get that part here: Clan goods are not sold in this campaign"
        " and parts from after 3025 are not sold in this campaign."
    ) in words(shop.open(words="rotary"))


@pytest.mark.parametrize(
    ("sought", "row"),
    [
        ("ppc", "PPC 7 t · 3 slots · heat 10 · damage 10 · range 6/12/18, minimum 3 · year 2435 200,000"),
        ("ac/10 ammo", "AC/10 Ammo 1 t · 1 slot · 10 shots · year"),
        ("standard armor", "Standard armor 1 t · 16 points 10,000"),
    ],
)
def test_a_row_has_the_figures_that_matter(shop, sought, row):
    assert row in words(shop.open(words=sought))


def test_the_shelves_and_their_pages_hold_all_that_is_sold_once(game, shop):
    game.house_rules(clan_goods=True)
    seen = []
    for link in shop.open().context["found"].links[1:]:
        for page in range(1, ceil(link.count / PAGE_SIZE) + 1):
            seen += shop.names(shelf=link.url.partition("=")[2], page=page)
    assert sorted(seen) == sorted(part.name for part in market_parts())


@pytest.mark.parametrize("query", [{"shelf": "nonsense"}, {"page": "x"}, {"page": 999}, {"words": " "}])
def test_a_mangled_address_still_shows_parts(shop, query):
    assert shop.names(**query)


@pytest.mark.parametrize("sought", ["death ray", "<i>", "\0", "%"])
def test_a_search_that_finds_nothing_says_so(shop, sought):
    page = shop.open(words=sought + "qq")
    assert "No part here has that name" in words(page)
    assert "<i>" not in page.text


def test_spares_for_the_armys_own_units_come_first_and_have_a_shelf(game, shop):
    game.unit()
    assert shop.names()[:4] == ["Medium Laser", "Small Laser", "AC/10", "SRM 4"]
    assert shop.names(words="laser")[:3] == ["Medium Laser", "Small Laser", "Bombast Laser"]
    assert shop.names(words="laser", shelf="own") == ["Medium Laser", "Small Laser"]


def test_w3_a_field_store_shows_its_marked_up_prices_and_a_bare_site_none(game):
    shop = ShopPages(game, game.ridge)
    assert "not sold at Kettle Ridge" in words(shop.open())
    game.by_gm(sites.edit, site=game.ridge, markup=25)
    assert shop.open(words="small laser").context["found"].rows[0].price == 14_063


def test_the_basket_outlasts_a_search_and_another_page_and_is_emptied_by_buying(game, shop):
    shop.add("is-ppc", "is-ppc")
    page = shop.press(shop.open(words="small"), add="is-small-laser")
    assert page.context["found"].words == "small"
    assert "Total 411,250" in words(page)
    shop.alice.get("campaign:home")
    assert game.funds() == 20_000_000
    shop.buy(shop.open())
    assert (game.stores(), game.funds(), shop.basket) == ({"PPC": 2, "Small Laser": 1}, 19_588_750, {})


def test_counts_are_changed_and_parts_taken_out(shop):
    page = shop.add("is-ppc", "is-small-laser", "is-flamer")
    shop.press(page, remove="is-flamer", **{"is-ppc": 5, "is-small-laser": 0})
    assert shop.basket == {"is-ppc": "5"}


@pytest.mark.parametrize(
    ("count", "cause"), [("900", "short"), ("1001", "1000"), ("-1", "0"), ("many", "whole number")]
)
def test_a_refusal_keeps_the_basket_as_it_was_typed(game, shop, count, cause):
    page = shop.press(shop.add("is-ppc", "is-flamer"), **{"is-ppc": count})
    refusal = shop.buy(page)
    assert cause in (refusal.context["offer"].problem or refusal.context["form"].non_field_errors()[0])
    assert (shop.basket, game.funds()) == ({"is-ppc": count, "is-flamer": "1"}, 20_000_000)


def test_only_what_was_on_the_screen_is_bought_and_only_once(game, shop):
    seen = shop.add("is-ppc")
    shop.add("is-flamer")
    shop.buy(seen)
    assert "counted once" in words(shop.buy(seen))
    assert (game.stores(), shop.basket) == ({"PPC": 1}, {"is-flamer": "1"})


def test_each_store_has_its_own_basket(game, shop):
    shop.add("is-ppc")
    assert shop.alice.get("campaign:buy_parts", game.ravens, game.ridge).context["basket"].counts == {}


def test_a_part_that_stops_being_sold_is_explained_or_taken_out(game, shop):
    game.house_rules(clan_goods=True)
    shop.add("cl-er-ppc")
    game.house_rules(clan_goods=False)
    assert "Clan ER PPC cannot be bought: Clan goods" in words(shop.open())
    game.house_rules(sells_equipment=False)
    assert "no longer available" in words(shop.open())


@pytest.mark.parametrize("route", ["campaign:offer_part", "campaign:correct_stores"])
def test_a_gm_finds_a_part_by_search_whatever_the_limits(game, route):
    game.house_rules(latest_year=2500)
    gm = game.visitor(game.gm)
    url = gm.url(route, *([game.ravens, game.outreach] if "stores" in route else []))
    assert 'href="?part=cl-er-ppc"' in gm.get(url, words="clan er ppc").text
    assert "not known in this campaign" in gm.read(url, part="death-ray")
    done = gm.send(form_on(gm.get(url, part="cl-er-ppc"), route), reason="Found in a bunker")
    assert "1 × Clan ER PPC" in words(done)
