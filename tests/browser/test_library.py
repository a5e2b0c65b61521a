"""Browsing the library."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from campaign.designs.mech.samples import sample_mechs
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game
from tests.support.pages.chromium import DESKTOP
from tests.support.pages.inspection import faults_of

pytestmark = pytest.mark.browser


@pytest.fixture
def game(site_url):
    game = Game(Preset.BATTLETECH)
    for mech in sample_mechs():
        game.design(mech=mech)
        game.design(mech=replace(mech, model=f"{mech.model} (With a rather long name)"))
    return game


def test_a_desktop_shows_25_rows_and_narrows_them_as_one_types(game, open_browser):
    page = open_browser(game.alice, viewport=DESKTOP)
    page.goto(f"/c/{game.pk}/library/")
    rows = page.locator(".designs tbody tr")
    expect(rows.nth(24)).to_be_in_viewport(ratio=1)
    assert faults_of(page) == []

    page.get_by_label("Search").fill("tollkeeper")
    expect(rows).to_have_count(4)
    page.get_by_label("Carries this weapon").fill("ac10")
    expect(rows).to_have_count(2)
    expect(page.locator("#weapons option[value='AC/10']")).to_be_attached()


def test_without_javascript_one_filters_sorts_and_compares(game, open_browser):
    page = open_browser(game.alice, viewport=DESKTOP, java_script_enabled=False)
    page.goto(f"/c/{game.pk}/library/")
    page.get_by_label("Search").fill("tollkeeper")
    page.get_by_text("More filters").click()
    page.get_by_label("Minimum tons").fill("50")
    page.get_by_role("button", name="Search").click()
    for _ in range(2):
        page.get_by_role("link", name="Design", exact=True).click()
    expect(page.locator(".designs tbody th").last).to_have_text("Tollkeeper TLK-5A")

    page.get_by_role("link", name="Compare Tollkeeper TLK-5A", exact=True).click()
    page.locator(".designs").get_by_role("link", name="Compare with Tollkeeper TLK-5P", exact=True).click()
    expect(page.locator("#refit")).to_contain_text("From the Tollkeeper TLK-5A to the Tollkeeper TLK-5P")
