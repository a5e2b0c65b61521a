"""Being told, with the real scheduler running."""

import pytest
from playwright.sync_api import expect

from campaign.battles.services import battles
from campaign.rules.presets import Preset
from tests.support.campaigns.auction import plan_battle
from tests.support.campaigns.game import Game
from tests.support.servers.discord import WEBHOOK, standing_in

pytestmark = pytest.mark.browser

HIDE = """
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
"""


@pytest.fixture
def discord():
    with standing_in() as server:
        yield server


def test_the_tabs_title_follows_what_waits_on_you_even_while_hidden(open_browser):
    game = Game(Preset.BATTLETECH)
    page = open_browser(game.alice)
    page.clock.install()
    page.goto(f"/c/{game.pk}/log/")
    battle = plan_battle(game)
    expect(page).to_have_title("(1) Log · Test season", timeout=15_000)

    with page.expect_response("**/count/"):
        page.evaluate(HIDE)
    game.by_gm(battles.call_off, battle=battle)
    page.clock.fast_forward(30_000)
    expect(page).to_have_title("Log · Test season", timeout=15_000)
    expect(page.get_by_text("was called off")).to_have_count(0)


def test_the_title_of_home_follows_its_list_without_asking_for_the_count(open_browser):
    game = Game(Preset.BATTLETECH)
    battle, page = plan_battle(game), open_browser(game.alice)
    with page.expect_response("**/count/"):
        page.goto(game.campaign.get_absolute_url())
    page.route("**/count/", lambda route: route.fulfill(status=204))
    expect(page).to_have_title("(1) Home · Test season")
    game.by_gm(battles.call_off, battle=battle)
    expect(page).to_have_title("Home · Test season", timeout=15_000)


def test_the_gm_connects_discord_and_sees_how_each_test_went(discord, open_browser):
    game = Game(Preset.BATTLETECH)
    page = open_browser(game.gm)
    page.goto(f"/c/{game.pk}/notifications/")
    page.get_by_role("link", name="Connect a channel").click()
    page.get_by_label("Webhook URL").fill(WEBHOOK)
    page.get_by_role("button", name="Save").click()
    page.get_by_role("button", name="Post a test").click()
    page.get_by_text("Last sent").wait_for()
    assert "Stormcrow can post to this channel." in discord.said[0]

    discord.will_answer(404)
    page.get_by_role("button", name="Post a test").click()
    page.get_by_role("link", name="Replace the webhook").wait_for()
    expect(page).to_have_title("(1) Notifications · Test season", timeout=15_000)


def test_a_live_page_says_when_the_server_is_away(open_browser):
    game = Game(Preset.STARMARINES)
    page = open_browser(game.alice)
    page.goto(game.campaign.get_absolute_url())
    notice = page.get_by_text("The server cannot be reached")
    expect(notice).to_be_hidden()
    page.evaluate("htmx.trigger('#live', 'htmx:sendError')")
    expect(notice).to_be_visible()
    game.advance()
    expect(notice).to_be_hidden()
