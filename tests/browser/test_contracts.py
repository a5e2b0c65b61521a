"""From a contract's form to its estimate and its statement."""

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign, Contract
from campaign.rules.presets import MERCENARY_HOUSE_RULES, Preset
from tests.support.campaigns.game import Game

pytestmark = pytest.mark.browser


def test_a_player_weighs_a_mercenary_contract_and_takes_it(open_browser):
    game = Game(Preset.BATTLETECH)
    Campaign.objects.update(is_mercenary=True, **MERCENARY_HOUSE_RULES)
    lance = [game.unit(design=name) for name in ("Gleaner GLN-4", "Tollkeeper TLK-5A")]
    gm, alice = open_browser(game.gm), open_browser(game.alice)
    gm.goto(game.visitor(game.gm).url("campaign:post_contract"))
    gm.get_by_label("Name").fill("Garrison")
    gm.get_by_role("button", name="Post the contract").click()
    expect(gm.get_by_role("heading", name="Terms")).to_be_visible()

    alice.goto(Contract.objects.get().get_absolute_url())
    alice.get_by_role("link", name="Try other units").click()
    alice.get_by_label("Gleaner GLN-4").uncheck()
    alice.get_by_role("button", name="Update the estimate").click()
    expect(alice.get_by_text("With 1 unit in 3 battles")).to_be_visible()
    alice.get_by_role("link", name="Garrison").click()
    alice.get_by_role("button", name="Take it for Ravens").click()
    expect(alice.get_by_text("Earned so far")).to_be_visible()
    game.ship(*lance, to=game.ridge)
    expect(alice.get_by_text("week 1: 75% of 85,000")).to_be_visible()
