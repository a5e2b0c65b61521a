import pytest
from playwright.sync_api import expect

from tests.support.campaigns.factory import PASS
from tests.workshop.factory.test_kinks import RIGHT_ARM, TWELVE, deployed
from workshop.models import GameKinks
from workshop.services import kinks

pytestmark = pytest.mark.browser


def test_a_modifier_typed_for_one_turn_is_not_rolled_for_the_next(open_browser, game, loaded_dice):
    unit, alice = deployed(game), open_browser(game.alice)
    loaded_dice(TWELVE, *[RIGHT_ARM, (3,)] * 3, PASS)
    game.battle(unit)
    sheet = GameKinks.objects.get()
    alice.goto(sheet.get_absolute_url())
    alice.locator("[name=modifier]").select_option("2")
    game.by_gm(kinks.roll_piloting, game=sheet, turn=1)
    alice.get_by_role("button", name="Roll for the end of turn 2").click()
    expect(alice.get_by_role("alert")).to_contain_text("The roll for turn 1 has already been made")
    assert sheet.piloting_rolls.count() == 1
