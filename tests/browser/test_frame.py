"""What every page shares, on the smallest phone."""

import pytest

from tests.support.campaigns.game import account

pytestmark = pytest.mark.browser

SMALL_PHONE = {"width": 375, "height": 550}  # What is left of the screen between Safari's bars.


def test_more_shows_every_page_without_scrolling_and_is_lit_on_its_own_pages(open_browser, game):
    page = open_browser(game.gm, viewport=SMALL_PHONE)
    page.goto(game.campaign.get_absolute_url())
    opener, lit = page.get_by_role("button", name="More"), page.locator(".nav [aria-current]")

    def colour(element):
        return element.evaluate("element => getComputedStyle(element).color")

    assert colour(opener) != colour(lit)
    opener.click()
    assert page.locator("#more").evaluate("menu => menu.scrollHeight === menu.clientHeight")
    with page.expect_navigation():
        page.get_by_role("link", name="Sites").click()
    page.mouse.move(0, 0)
    assert colour(opener) == colour(lit)


def test_buttons_that_wrap_leave_no_ragged_edge(open_browser, game):
    page = open_browser(game.gm, viewport=SMALL_PHONE)
    page.goto(game.design().get_absolute_url())
    ends = page.locator(".portrait .button").evaluate_all(
        """buttons => Object.fromEntries(
            buttons.map(button => button.getBoundingClientRect())
                .map(box => [Math.round(box.top), Math.round(box.right)]))"""
    )
    assert len(ends) > 1
    assert len(set(ends.values())) == 1


def test_no_button_squeezes_the_box_for_a_bid(open_browser):
    page = open_browser(account("gm"), viewport=SMALL_PHONE)
    page.goto("/")
    page.get_by_role("button", name="Try a BattleTech sample").click(timeout=60_000)
    page.get_by_role("link", name="Bid", exact=True).click()
    assert page.locator("[name=amount]:visible").first.bounding_box()["width"] > 100
