import re

import pytest
from playwright.sync_api import expect

from tests.support.campaigns.factory import draft_refit
from tests.support.pages.browsing import press
from tests.support.pages.inspection import faults_of

pytestmark = pytest.mark.browser


def find(page, words):
    page.get_by_label("Find a part").fill(words)
    page.keyboard.press("Enter")
    expect(page).to_have_url(re.compile(f"words={words}"))


@pytest.mark.parametrize("has_javascript", [True, False])
def test_a_basket_is_filled_over_several_searches_and_bought(open_browser, game, has_javascript):
    alice = open_browser(game.alice, java_script_enabled=has_javascript)
    alice.goto(game.visitor(game.alice).url("campaign:buy_parts", game.ravens, game.outreach))
    basket = alice.locator("#basket")
    find(alice, "ppc")
    press(alice, "Add PPC")
    expect(alice.locator("#found")).to_contain_text("In the basket")
    find(alice, "flamer")
    press(alice, "Add Flamer")
    expect(basket).to_contain_text("207,500")
    alice.get_by_role("link", name="Ravens").click()
    alice.go_back()
    basket.get_by_label("PPC", exact=True).fill("3")
    if not has_javascript:
        alice.keyboard.press("Enter")
    expect(alice.locator("#to-basket")).to_contain_text("607,500")
    press(alice, "Remove Flamer")
    expect(basket).to_contain_text("600,000 C-bills")
    expect(alice.locator("#found")).not_to_contain_text("In the basket")
    assert not has_javascript or faults_of(alice) == []
    press(alice, "Buy")
    expect(alice.get_by_role("main")).to_contain_text("Ravens bought 3 × PPC")


def test_the_pickers_basket_shows_what_it_would_do_before_it_is_fitted(open_browser, game):
    draft, alice = draft_refit(game, game.unit()), open_browser(game.alice)
    alice.goto(draft.get_absolute_url())
    alice.get_by_role("link", name="Add to the left torso").click()
    find(alice, "flamer")
    press(alice, "Add Flamer")
    alice.locator("#basket").get_by_label("Flamer", exact=True).fill("2")
    expect(alice.locator("#basket")).to_contain_text("2 t over")
    assert faults_of(alice) == []
    press(alice, "Fit to the left torso")
    expect(alice.locator(".tally")).to_contain_text("2 t over")


def test_the_right_rows_are_marked_when_a_weapon_brings_its_ammunition_into_the_list(open_browser, game):
    draft, alice = draft_refit(game, game.unit()), open_browser(game.alice)
    alice.goto(game.visitor(game.alice).url("workshop:draft_add", draft, "LT"))
    find(alice, "gauss")
    for count, name in enumerate(("Gauss Rifle", "Light Gauss Rifle"), start=1):
        press(alice, f"Add {name}")
        expect(alice.locator("#basket li")).to_have_count(count)
    marked = alice.locator("#found li", has_text="In the basket").locator("strong")
    expect(marked).to_have_text(["Gauss Rifle", "Light Gauss Rifle"])
