"""W4."""

import html
import re

import pytest

from campaign.designs.condition import Condition
from campaign.market.selectors.contracts import accounts, quote_pay
from campaign.market.services import contracts
from campaign.models import Contract
from campaign.rules.refusal import Refusal
from tests.support.campaigns.economy import contract, pay
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words


def earnings(posted):
    return {account.army.name: account.total for account in accounts(fresh(posted))}


def link(response, label):
    return html.unescape(re.search(rf'href="([^"]*)">{label}', response.text)[1])


def test_w4_one_unit_in_five_games_at_10_000_is_paid_50_000_once_on_closing(game):
    posted, unit, funds = contract(game, game.ravens), game.unit(site=game.ridge), game.funds()
    for _ in range(5):
        game.fight({unit: Condition()})
    assert (earnings(posted), game.funds()) == ({"Ravens": 50_000}, funds)
    agreed = quote_pay(posted, {}).seal
    pay(game, posted)
    with pytest.raises(Refusal, match="was closed in week 1"):
        game.by_gm(contracts.close, contract=posted, earned={}, agreed=agreed)
    assert game.funds() == funds + 50_000
    assert len(game.ravens.ledger.first().lines) == 5


def test_w4_only_games_at_its_site_while_the_army_holds_it_count(game):
    posted = contract(game, game.wolves)
    there = dict.fromkeys([game.unit(site=game.ridge) for _ in range(2)], Condition())
    game.fight(there)
    game.by(game.alice, contracts.take, contract=posted, army=game.ravens)
    game.fight({game.unit(): Condition()})
    game.fight(there)
    pay(game, posted)
    game.fight(there)
    assert earnings(posted) == {"Wolves": 0, "Ravens": 20_000}


def test_w4_a_game_that_starts_after_the_quote_was_shown_changes_it(game):
    posted = contract(game, game.ravens)
    agreed = quote_pay(posted, {}).seal
    game.battle(game.unit(site=game.ridge))
    with pytest.raises(Refusal, match="now comes to 10,000"):
        game.by_gm(contracts.close, contract=posted, earned={}, agreed=agreed)


def test_w4_an_army_holds_one_contract_at_a_site_and_the_opposition_none(game):
    contract(game, game.ravens)
    second = contract(game, name="Raid")
    with pytest.raises(Refusal, match="already holds Garrison"):
        game.by(game.alice, contracts.take, contract=second, army=game.ravens)
    with pytest.raises(Refusal, match="is the opposition"):
        game.by_gm(contracts.take, contract=second, army=game.army("Pirates", is_opposition=True))
    with pytest.raises(Refusal, match="Only its own player"):
        game.by(game.alice, contracts.take, contract=second, army=game.wolves)


def test_w4_an_army_can_give_a_contract_up_until_it_has_fought_under_it(game):
    posted = contract(game, game.ravens, game.wolves)
    ravens, wolves = posted.engagements.all()
    game.by(game.bob, contracts.give_up, engagement=wolves)
    game.battle(game.unit(site=game.ridge))
    with pytest.raises(Refusal, match="already fought"):
        game.by(game.alice, contracts.give_up, engagement=ravens)
    assert earnings(posted) == {"Ravens": 10_000}


def test_w4_new_terms_are_logged_and_hold_for_games_already_played(game):
    posted = contract(game, game.ravens)
    game.battle(game.unit(site=game.ridge))
    game.by_gm(contracts.amend, contract=posted, retainer=15_000, bonuses={"Win": 5})
    assert earnings(posted) == {"Ravens": 15_000}
    assert game.log()[-1].endswith("retainer from 10,000 to 15,000; the bonuses are now Win (5).")


def test_from_posting_to_pay_by_the_pages(game):
    gm, alice, funds = game.visitor(game.gm), game.visitor(game.alice), game.funds()
    terms = {"name": "Garrison", "site": game.ridge, "retainer": "10k", "salvage_rights": "full"}
    refused = gm.post("campaign:post_contract", **terms, **{"bonus-0": "Hold the bridge"})
    assert "Say what this bonus pays." in words(refused)
    bonuses = {"bonus-0": "Hold the bridge", "amount-0": "1m", "bonus-2": "No losses", "amount-2": "5,000"}
    gm.post("campaign:post_contract", **terms, **bonuses)
    posted, unit = Contract.objects.get(), game.unit()

    taken = alice.post("campaign:take_contract", posted, army=game.ravens)
    shipping = alice.client.get(link(taken, "Ship from Outreach"))
    assert f'value="{game.ridge.pk}" selected' in shipping.text
    planning = gm.client.get(link(gm.get("campaign:contract", posted), "Set up a battle there"))
    assert re.findall(r'value="(\d+)" selected', planning.text) == [str(game.ridge.pk), "1", "2"]

    game.ship(unit, to=game.ridge)
    game.advance()
    battle = game.fight({unit: Condition()})
    assert "counts towards Garrison for Ravens" in alice.read("campaign:battle", battle)
    assert "Skirmish, week 2: 1 unit at 10,000" in alice.read("campaign:contract", posted)
    paid = gm.confirm("campaign:close_contract", posted, **{f"army-{game.ravens.pk}": posted.bonuses.first()})
    assert "Bonus: Hold the bridge W4 1,000,000 Total 1,010,000" in words(paid)
    assert game.funds() == funds - unit.design.tons * 1000 + 1_010_000
