import pytest
from playwright.sync_api import expect

from campaign.armies.services import lances
from campaign.battles.services import battles
from tests.support.pages.browsing import follow, press

pytestmark = pytest.mark.browser


def test_w9_a_lance_is_picked_with_one_tap_but_for_its_units_that_cannot_fight(game, open_browser):
    first, other, second, pilotless = game.unit(), game.unit(), game.unit(), game.unit(piloted=False)
    game.by_gm(lances.arrange, army=game.ravens, name='The "Scouts"', units=[first, second, pilotless])
    game.by_gm(lances.arrange, army=game.ravens, name="Reserve", units=[other])
    battle = game.by_gm(battles.plan, name="Raid", site=game.outreach, sides={game.ravens: 1, game.wolves: 2})
    alice = open_browser(game.alice)
    alice.goto(game.campaign.get_absolute_url())
    follow(alice, "Pick units")

    scouts = alice.get_by_role("list", name="Lances").get_by_label("Scouts")
    scouts.check()
    expect(alice.locator("[data-measure=bv] strong")).to_have_text(f"{first.bv + second.bv:,}")
    alice.locator(f"[name=units][value='{second.pk}']").uncheck()
    expect(scouts).not_to_be_checked()
    scouts.check()
    press(alice, "Field these units")
    expect(alice.get_by_role("heading", name="Raid", level=1)).to_be_visible()
    assert [each.unit for each in battle.combatants.first().fieldings.all()] == [first, second]
