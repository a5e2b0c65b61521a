import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import follow, press
from tests.workshop.repairs.repairing import PRECISION

pytestmark = pytest.mark.browser


def test_a_munition_is_chosen_from_the_units_page_with_a_running_quote(game, open_browser):
    unit, alice = game.unit(), open_browser(game.alice)
    alice.goto(unit.get_absolute_url())
    follow(alice, "Change munitions")
    alice.get_by_label("AC/10 Ammo in slot 1 (right torso)").select_option(PRECISION)

    expect(alice.locator("#offer")).to_contain_text("36,000")
    expect(alice.locator("#offer")).to_contain_text("1 t of AC/10 Ammo goes to the stores")
    press(alice, "Load the munitions")
    expect(alice.locator("#section-RT")).to_contain_text("Precision AC/10 Ammo")
