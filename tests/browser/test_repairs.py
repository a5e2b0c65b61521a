from importlib.resources import as_file, files

import pytest
from playwright.sync_api import expect

from tests.support.pages.browsing import follow, navigate, press

pytestmark = pytest.mark.browser


def open_roster(page):
    follow(page, "Armies")
    follow(page, "Ravens")


def advance(gm, *, to):
    navigate(gm, "More", "GM dashboard")
    follow(gm, "Advance the week")
    press(gm, f"Begin week {to}")
    expect(gm.locator("#week")).to_have_text(f"Week {to}", timeout=15_000)


def ship(page, *, to):
    open_roster(page)
    follow(page, "Ship from here")
    expect(page.get_by_label("Destination", exact=True).locator("option:checked")).to_have_text(to)
    page.locator("[name=commit]").click()
    expect(page.locator(".flash")).to_contain_text(to)


def test_from_an_mtf_through_a_battle_and_field_repairs_to_free_structure(game, open_browser, loaded_dice):
    gm, alice, bob = map(open_browser, (game.gm, game.alice, game.bob))
    home = game.campaign.get_absolute_url()
    for page in (gm, alice, bob):
        page.goto(home)

    navigate(gm, "Market", "Units")
    follow(gm, "Upload designs")
    with as_file(files("campaign.designs.mech") / "sample_files" / "tollkeeper-tlk-5a.mtf") as path:
        gm.get_by_label("MTF or BLK files").set_input_files(path)
        gm.locator("main button.primary").click()
    expect(gm.get_by_role("heading", name="Finished")).to_be_visible(timeout=15_000)
    navigate(gm, "More", "Sites")
    gm.locator(f"a[href$='/sites/{game.ridge.pk}/']").first.click()
    gm.get_by_label("Store markup").fill("25")
    gm.locator("main button.primary").click()

    navigate(alice, "Market", "Units")
    follow(alice, "Buy Tollkeeper TLK-5A")
    press(alice, "Buy")
    alice.locator("a.cover", has_text="Tollkeeper").click()
    follow(alice, "Hire a pilot")
    alice.locator("[name=name]").fill("Rook")
    press(alice, "Hire")
    ship(alice, to="Kettle Ridge")
    advance(gm, to=2)

    follow(gm, "Set up a battle")
    gm.get_by_label("Name of the battle").fill("The pump house")
    gm.get_by_label("Site").select_option(label="Kettle Ridge")
    gm.locator("main button.primary").click()
    expect(gm.get_by_role("heading", level=1)).to_contain_text("The pump house")
    for page in (alice, bob):
        follow(page, "Home")
        follow(page, "Pick units")
        if page is alice:
            page.get_by_label("Tollkeeper").check()
        page.locator("main button.primary").click()
    press(gm, "Start the battle")
    expect(gm.locator(".flash")).to_contain_text("began")

    follow(alice, "Home")
    alice.get_by_role("link", name="Report", exact=True).click()
    follow(alice, "Tollkeeper")
    arm = alice.locator("#section-LA")
    for step in ["Armor: 5 fewer"] * 4 + ["Structure: 1 fewer"] * 3:
        arm.get_by_role("button", name=step).click()
    arm.get_by_label("Hand actuator").check()
    arm.get_by_label("Medium Laser").first.check()
    press(alice, "Save this sheet")
    press(alice, "File the report")

    expect(alice.locator(".target").first).to_have_text("9+28%")
    expect(alice.locator(".blocked")).to_contain_text("3 points lost")
    expect(alice.locator("#offer tfoot")).to_contain_text("12,500")
    loaded_dice((5, 4), (2, 3))
    press(alice, "Order the repairs")
    expect(alice.get_by_label("Outcome")).to_contain_text("1 of 2 rolls passed and armor repaired")
    expect(alice.locator("#offer tfoot")).to_contain_text("50,000")
    press(alice, "Replace the parts")
    expect(alice.get_by_label("Outcome")).to_contain_text("1 part fitted")

    ship(alice, to="Outreach")
    advance(gm, to=3)
    advance(gm, to=4)
    open_roster(alice)
    alice.locator("a.cover", has_text="Tollkeeper").click()
    expect(alice.get_by_role("heading", level=1)).to_contain_text("Ready")
    expect(alice.get_by_text("3 points of structure repaired")).to_be_visible()
