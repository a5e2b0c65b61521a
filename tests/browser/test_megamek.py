import pytest
from playwright.sync_api import expect

from campaign.armies.services import sites
from campaign.designs.mul import read_mul
from tests.browser.test_repairs import advance
from tests.support.campaigns.game import fresh
from tests.support.files.mul import armor, destroyed, entity, hit, location, slot, unit_list
from tests.support.pages.browsing import follow, navigate, press

pytestmark = pytest.mark.browser


def test_from_a_contract_through_megamek_and_salvage_to_repairs_and_pay(game, open_browser, loaded_dice):
    unit = game.unit()
    game.design("Sexton SXT-7")
    game.army("Barons", is_opposition=True)
    game.by_gm(sites.edit, site=game.ridge, markup=25)
    gm, alice = map(open_browser, (game.gm, game.alice))
    for page in (gm, alice):
        page.goto(game.campaign.get_absolute_url())

    navigate(gm, "Battles", "Contracts")
    follow(gm, "Post a contract")
    gm.locator("[name=name]").fill("Guard the pumps")
    gm.get_by_role("textbox", name="Retainer").fill("100k")
    gm.get_by_label("Full salvage").check()
    press(gm, "Post the contract")
    expect(gm.locator(".flash")).to_contain_text("A contract was posted")
    contract = gm.url
    navigate(alice, "Battles", "Contracts")
    follow(alice, "Guard the pumps")
    press(alice, "Take it for Ravens")
    follow(alice, "Ship from Outreach")
    press(alice, "Ship")
    expect(alice.locator(".flash")).to_contain_text("Kettle Ridge")
    advance(gm, to=2)

    gm.goto(contract)
    follow(gm, "Set up a battle there")
    gm.get_by_label("Name of the battle").fill("The pump house")
    gm.get_by_label("Barons").select_option(label="Side 2")
    press(gm, "Create the battle")
    gm.locator("section", has_text="Barons").get_by_role("link", name="Pick units").click()
    press(gm, "Field no units")
    follow(alice, "Home")
    follow(alice, "Pick units")
    press(alice, "Field these units")
    press(gm, "Start the battle")

    with alice.expect_download() as download:
        follow(alice, "Download the MUL")
    assert download.value.suggested_filename == "Ravens - The pump house.mul"
    [sent] = read_mul(download.value.path().read_bytes()).entities
    wounds = location("LA", armor(2), hit(5), hit(6)), location("RT", armor(11), slot(1, shots=2))
    saved = {
        "salvage.mul": unit_list(entity(destroyed("HD"), name="Sexton SXT-7", hits="Dead")),
        "Ravens.mul": unit_list(entity(*wounds, name=sent.name, id=sent.external_id)),
    }
    follow(alice, "Report damage")
    loaded_dice((6, 6), (1, 1))
    files = [{"name": name, "mimeType": "application/xml", "buffer": data} for name, data in saved.items()]
    alice.get_by_label("MUL files from MegaMek").set_input_files(files)
    buttons = {
        "Upload the files": "armor 16 → 2",
        "File the report": "Repairs for Ravens",
        "Order the repairs": "1 of 2 rolls passed",
        "Replace the parts": "1 part fitted",
    }
    for button, then in buttons.items():
        press(alice, button)
        expect(alice.get_by_role("main")).to_contain_text(then)
    assert fresh(unit).state == "ready"

    follow(gm, "Close the battle")
    expect(gm.get_by_label("Awarded to Ravens")).to_be_checked()
    press(gm, "Close the battle")
    expect(gm.locator(".flash")).to_contain_text("1 unit awarded")
    assert game.ravens.units.get(origin="salvaged").machine.why_disabled == "its head is gone"

    funds = game.funds()
    gm.goto(contract)
    follow(gm, "Close and pay")
    press(gm, "Close and pay")
    expect(gm.locator(".flash")).to_contain_text("100,000 C-bills")
    assert game.funds() == funds + 100_000
