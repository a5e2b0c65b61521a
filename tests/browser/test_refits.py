import pytest
from playwright.sync_api import expect

from campaign.designs.condition import Condition
from tests.support.campaigns.factory import quirk
from tests.support.campaigns.game import fresh

pytestmark = pytest.mark.browser


def press(page, name):
    page.get_by_role("main").get_by_role("link", name=name, exact=True).or_(
        page.get_by_role("main").get_by_role("button", name=name, exact=True)
    ).first.click()


def test_a_class_c_refit_is_designed_filed_delivered_and_run_in(open_browser, game, loaded_dice):
    unit = game.unit()
    alice, gm = open_browser(game.alice), open_browser(game.gm)
    alice.goto(unit.get_absolute_url())
    press(alice, "Refit")
    press(alice, "Open the editor")

    press(alice, "Medium Laser")
    alice.get_by_label("Find a part").fill("small laser")
    press(alice, "Fit Small Laser")
    expect(alice.locator(".tally")).to_contain_text("0.5 t left")
    expect(alice.locator(".tally")).to_contain_text("class A")
    press(alice, "Medium Laser")
    press(alice, "Left torso")
    expect(alice.locator(".tally")).to_contain_text("class C")
    expect(alice.get_by_role("heading", name="Avoid the factory fee")).to_be_visible()

    press(alice, "Order…")
    press(alice, "Place the order")
    expect(alice.get_by_role("region", name="Status")).to_contain_text("start of week 2")
    gm.goto(f"/c/{game.pk}/gm/")
    press(gm, "Advance the week")
    press(gm, "Begin week 2")
    expect(alice.locator(".floor")).to_contain_text("Delivered in week 2", timeout=15_000)
    press(alice, "See the unit")
    expect(alice.locator("#kinks")).to_contain_text("from week 3")

    game.ship(unit, to=game.ridge)
    game.advance()
    battle = game.battle(unit, start=False)
    loaded_dice((6, 6), *[(1, 2), (3,)] * 3, (5, 5))
    gm.goto(battle.get_absolute_url())
    press(gm, "Start the battle")
    alice.goto(battle.get_absolute_url())
    alice.get_by_role("listitem").filter(has_text="starts shut down").get_by_role("link").click()
    expect(alice.locator("#section-RA")).to_contain_text("slots 3–5 hit, this game")
    press(alice, "Roll for the end of turn 1")
    expect(alice.get_by_role("heading", name="It is running")).to_be_visible()
    alice.goto(battle.get_absolute_url())
    press(alice, "Report damage")
    press(alice, "File the report")
    expect(alice.get_by_role("main")).to_contain_text("Nothing needs repair")

    loaded_dice((3, 4), (3, 4), (1, 1))
    alice.goto(unit.get_absolute_url())
    game.fight({unit: Condition()})
    expect(alice.locator("#kinks")).to_contain_text("2 games")
    game.fight({unit: Condition()})
    expect(alice.locator("#kinks")).to_be_hidden()
    expect(alice.get_by_role("main")).to_contain_text("has worked its kinks out")
    assert (quirk(unit), fresh(unit).condition) == (None, Condition())
