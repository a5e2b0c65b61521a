"""Pages that keep people from a slip."""

import html
import re

from campaign.armies.selectors import armies
from campaign.armies.selectors.readiness import readiness
from campaign.library.services import library
from campaign.models import Battle, Design
from tests.support.campaigns.game import fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import hidden_value, words


def hidden_fields(response):
    found = re.findall(r'type="hidden" name="([^"]+)"(?: value="([^"]*)")?', response.text)
    return {name: html.unescape(value) for name, value in found}


def test_without_javascript_the_server_asks_a_forms_question(game):
    battle, gm = game.battle(start=False), game.visitor(game.gm)
    question = hidden_value(gm.get("campaign:battle", battle), "unconfirmed")
    asked = gm.post("campaign:call_off_battle", battle, unconfirmed=question)
    assert "Call this battle off?" in words(asked)
    assert fresh(battle).is_planned
    gm.post("campaign:call_off_battle", battle, **hidden_fields(asked))
    assert fresh(battle).status == Battle.Status.CALLED_OFF


def test_a_gm_with_no_army_is_asked_whom_a_purchase_is_for(game):
    assert "Choose which army" in game.visitor(game.gm).read("campaign:buy_units", game.design())


def test_the_oppositions_mechs_come_with_pilots(game):
    pirates = game.army("Pirates", is_opposition=True)
    game.visitor(game.gm).confirm("campaign:buy_units", game.design(), army=pirates, count=2, site=game.ridge)
    assert [(str(unit.pilot.skills), unit.pilot.site) for unit in pirates.units.all()] == [
        ("4/5", game.ridge)
    ] * 2


def test_f7_buying_another_factions_vehicle_warns(marines):
    design = Design.objects.filter(faction__name="Dran").first()
    marines.by_gm(library.state_normal_cost, design=design, amount=5)
    assert "against the Dran (F7)" in marines.visitor(marines.alice).read("campaign:buy_units", design)
    assert "cannot field" not in marines.visitor(marines.bob).read("campaign:buy_units", design)


def test_the_gm_is_warned_of_a_side_with_no_units(game):
    battle = game.battle(game.unit(), start=False)
    assert "Wolves will field no units" in game.visitor(game.gm).read("campaign:battle", battle)


def test_a_unit_is_ready_only_with_a_pilot_and_at_hand(game):
    game.unit(), game.unit(piloted=False), game.ship(game.unit(), to=game.ridge)
    ravens, _ = readiness(armies.visible_to(game.alice.memberships.get()))
    assert (ravens.ready, ravens.pilotless, ravens.away, ravens.unit_count) == (1, 1, 1, 3)


def test_a_search_ignores_punctuation(game):
    game.design("Tollkeeper TLK-5A"), game.design("Sexton SXT-7")
    for typed in ("tlk5a", "TLK 5A", "toll-keeper"):
        page = game.visitor(game.alice).read("campaign:library", words=typed)
        assert "Tollkeeper" in page
        assert "Sexton" not in page


def test_unpriced_items_are_listed_by_how_many_designs_they_block(game):
    rare, common = ({"key": name, "name": name, "kind": "item"} for name in ("Rare gun", "Common gun"))
    for name, unlisted in (("Sexton SXT-7", [rare, common]), ("Tollkeeper TLK-5A", [common])):
        Design.objects.filter(pk=game.design(name).pk).update(cost=None, unlisted=unlisted)
    page = game.visitor(game.gm).read("campaign:unpriced")
    assert re.search(r"Common gun .*Sexton SXT-7 and 1 more .*Rare gun .*Sexton SXT-7", page)


def test_a_new_starmarines_gm_is_sent_to_the_price_list(marines):
    assert f'/c/{marines.pk}/fixers/prices/"' in marines.visitor(marines.gm).get("campaign:home").text


def test_a_page_that_is_not_yours_leads_back_to_the_campaign(game):
    response = game.visitor(game.alice).get("campaign:dashboard")
    assert response.status_code == 403
    assert "Only a GM can open this page" in response.text
    assert "Back to the campaign" in response.text


def test_founding_an_army_is_not_the_main_button_once_there_are_armies(game):
    gm = game.visitor(game.gm)
    assert f'<a class="button" href="{gm.url("campaign:found_army")}">' in gm.get("campaign:armies").text


def test_an_army_with_nothing_waits_for_money_before_it_is_sent_shopping(marines):
    marines.by_gm(library.state_normal_cost, design=marines.design("Rommel"), amount=5)
    gm, alice = marines.visitor(marines.gm), marines.visitor(marines.alice)
    assert "Give Ravens" not in gm.read("campaign:home")
    assert "Buy units" in alice.read("campaign:home")
    gm.post("campaign:enter_money", marines.ravens, kind="deduct", amount=marines.funds(), reason="Taxes")
    assert "Give Ravens some build points" in gm.read("campaign:home")
    assert "Buy units" not in alice.read("campaign:home")


def test_saving_the_price_list_counts_the_prices(marines):
    prices = {f"cost-{marines.design(name).pk}": "9" for name in ("Rommel", "SPG")}
    gm = marines.visitor(marines.gm)
    saved = gm.send(form_on(gm.get("auctions:prices"), "auctions:prices"), **prices)
    assert "The normal costs of 2 designs were saved." in words(saved)
