"""The damage sheet's script."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def test_tapping_the_structure_undoes_only_the_destruction_that_it_caused(open_browser, game):
    unit = game.unit()
    game.battle(unit)
    page = open_browser(game.alice)
    page.goto(game.visitor(None).url("campaign:mark_damage", unit.fieldings.get()))
    arm, head = page.locator("#section-LA"), page.locator("#section-HD")

    arm.get_by_role("combobox").select_option("destroyed")
    arm.get_by_role("button", name="Structure: 1 fewer").click()
    expect(arm.get_by_role("combobox")).to_have_value("destroyed")

    head.get_by_role("button", name="Structure: 5 fewer").click()
    expect(page.get_by_text("This kills the pilot")).to_be_visible()
    head.get_by_role("button", name="Structure: 1 more").click()
    expect(head.get_by_role("combobox")).to_have_value("present")
    expect(page.get_by_text("This kills the pilot")).to_be_hidden()
