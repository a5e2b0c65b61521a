"""What every page shares, on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from auctions.models import Entry
from auctions.rules.moves import Action
from tests.support.pages.chromium import DESKTOP

pytestmark = pytest.mark.browser

SMALL_PHONE = {"width": 375, "height": 550}  # What is left of the screen between Safari's bars.


def test_every_place_is_in_sight_and_is_marked_on_its_own_pages(open_browser, game):
    page = open_browser(game.alice, viewport=SMALL_PHONE)
    page.goto(game.campaign.get_absolute_url())
    places = page.get_by_role("navigation", name="Campaign").get_by_role("link")
    current = places.and_(page.locator("[aria-current]"))
    expect(places).to_have_count(6)
    for place in places.all():
        expect(place).to_be_in_viewport(ratio=1)
        with page.expect_navigation():
            place.click()
        expect(current).to_have_text(place.inner_text())

    # The last place is More, and it stays marked on the pages that it leads to.
    with page.expect_navigation():
        page.locator(f"main [href='{game.visitor(None).url('campaign:sites')}']").click()
    expect(current).to_have_text(places.last.inner_text())
    page.mouse.move(0, 0)
    assert len(set(places.evaluate_all("links => links.map(link => getComputedStyle(link).color)"))) == 2


def test_a_gm_reaches_the_dashboard_from_the_sidebar_or_on_a_phone_from_more(open_browser, game):
    page, address = open_browser(game.gm, viewport=DESKTOP), game.visitor(None).url
    page.goto(address("campaign:more"))
    dashboard = f"[href='{address('campaign:dashboard')}']"
    expect(page.locator(f".nav {dashboard}")).to_be_visible()
    page.set_viewport_size(SMALL_PHONE)
    expect(page.locator(f".nav {dashboard}")).to_be_hidden()
    expect(page.locator(f"main {dashboard}")).to_be_in_viewport()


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


@pytest.mark.parametrize("sample", ["BattleTech", "StarMarines"])
def test_a_stranger_bids_in_a_sample_with_two_clicks_and_no_typing(open_browser, sample):
    page = open_browser(viewport=SMALL_PHONE)
    page.goto("/")
    with page.expect_navigation(timeout=60_000):
        page.get_by_role("button", name=sample).click(timeout=60_000)
    assert page.locator("[name=amount]:visible").first.bounding_box()["width"] > 100  # No button squeezes it.
    own_bids = Entry.objects.filter(action=Action.BID, bidder__army__player__is_guest=True)
    before = own_bids.count()
    with page.expect_navigation():
        page.get_by_role("button", name=re.compile(r"^Bid \d")).first.click()
    assert own_bids.count() == before + 1
