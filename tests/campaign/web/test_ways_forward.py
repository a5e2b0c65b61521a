"""A page that stops someone shows them where to go next."""

import html
import re

import pytest

from campaign.armies.services import sites
from campaign.library.selectors import library
from campaign.market.services import contracts
from campaign.models import Design, Site
from campaign.rules.battles.salvage import SalvageOutcome
from tests.support.campaigns.economy import WRECKED, close, contract, without
from tests.support.pages.visitor import words

pytestmark = pytest.mark.once


def follow(visitor, response, label):
    return visitor.client.get(html.unescape(re.search(rf'href="([^"]*)">{label}<', response.text)[1]))


def test_w1_a_gm_begins_the_next_week_in_two_clicks_from_home(game):
    gm = game.visitor(game.gm)
    assert "Begin week 2" in words(follow(gm, gm.get("campaign:home"), "Advance the week"))
    assert "Advance the week" not in game.visitor(game.alice).read("campaign:home")


def test_home_leads_to_hiring_while_a_mech_has_no_pilot(game):
    alice = game.visitor(game.alice)
    game.unit()
    assert "without a pilot" not in alice.read("campaign:home")
    empty_seat = game.unit(piloted=False)
    hiring = follow(alice, alice.get("campaign:home"), "Hire")
    assert hiring.context["form"]["unit"].initial == empty_seat


def test_w4_home_shows_a_contract_until_the_player_has_taken_one(game):
    posted, alice = contract(game, game.wolves), game.visitor(game.alice)
    assert "Take it for Ravens" in words(follow(alice, alice.get("campaign:home"), posted.name))
    game.by(game.alice, contracts.take, contract=posted, army=game.ravens)
    contract(game, name="Escort", site=game.outreach)
    assert "A contract is on offer" not in alice.read("campaign:home")


def test_w4_home_leads_to_shipping_until_the_army_has_sent_a_unit_to_its_contract(game):
    alice = game.visitor(game.alice)
    contract(game, game.ravens)
    assert "Ship units" not in alice.read("campaign:home")
    unit, _stays_behind = game.unit(), game.unit()
    shipping = follow(alice, alice.get("campaign:home"), "Ship units")
    assert f'value="{game.ridge.pk}" selected' in shipping.text
    assert "Ship units" not in game.visitor(game.gm).read("campaign:home")

    game.ship(unit, to=game.ridge)
    assert "Ship units" not in alice.read("campaign:home")
    game.advance()
    assert "Ship units" not in alice.read("campaign:home")


def test_a_full_fixer_table_leads_the_gm_to_an_auction(game):
    gm = game.visitor(game.gm)
    game.design("Tollkeeper TLK-5A")
    assert "Open an auction" not in gm.read("auctions:table")
    assert "Open the auction" in words(follow(gm, gm.post("auctions:fill"), "Open an auction"))
    assert "Open an auction" not in game.visitor(game.alice).read("auctions:table")


def test_a_new_gm_is_asked_for_a_site_until_there_is_one(game):
    gm = game.visitor(game.gm)
    Site.objects.filter(is_outreach=False).delete()
    assert "away from Outreach" in gm.read("campaign:home")
    game.by_gm(sites.add, name="Kettle Ridge", travel_weeks=1)
    assert "away from Outreach" not in gm.read("campaign:home")


def test_w3_the_library_begins_with_what_can_be_bought(game):
    unpriced, priced = game.design("Breakwater BKW-1"), game.design("Tollkeeper TLK-5A")
    Design.objects.filter(pk=unpriced.pk).update(cost=None)
    assert list(library.search(game.campaign, library.Search())) == [priced, unpriced]
    assert list(library.search(game.campaign, library.Search(order="name"))) == [unpriced, priced]


def test_an_army_with_nothing_to_field_is_not_asked_to_field_these_units(game):
    pirates, gm = game.army("Pirates", is_opposition=True), game.visitor(game.gm)
    battle = game.battle(start=False)
    side = battle.combatants.create(campaign=game.campaign, army=pirates, side=3)
    game.design()
    picking = gm.get("campaign:pick", side)
    assert "Field no units" in words(picking)
    assert "Pirates is the opposition" in words(follow(gm, picking, "Add some"))


def test_the_report_offers_the_mul_to_one_who_has_not_played_yet(game):
    game.battle(game.unit(site=game.ridge))
    alice = game.visitor(game.alice)
    report = follow(alice, alice.get("campaign:home"), "Report")
    assert ".mul" in follow(alice, report, "Download the MUL")["Content-Disposition"]


def test_r5_work_that_needs_outreach_leads_to_shipping_the_unit_there(game):
    unit, alice = game.unit(site=game.ridge), game.visitor(game.alice)
    game.unit(site=game.ridge)
    game.fight({unit: without("LA")})
    form = follow(alice, alice.get("workshop:repair_unit", unit), "Ship it to Outreach").context["form"]
    assert form.initial == {"destination": game.outreach, "units": [unit], "pilots": []}


def test_f11_the_digest_tells_what_became_of_the_salvage(game):
    taken, left = game.unit(site=game.ridge), game.unit(design="Breakwater BKW-1", site=game.ridge)
    close(
        game, game.fight({taken: WRECKED, left: WRECKED}), {taken: game.wolves, left: SalvageOutcome.FIXERS}
    )
    game.advance()
    digest = game.visitor(game.alice).read("campaign:digest")
    assert "Tollkeeper TLK-5A of Ravens was awarded to Wolves" in digest
    assert "Breakwater BKW-1 of Ravens was left to the Fixers" in digest
