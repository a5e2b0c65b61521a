"""A company of vehicles and troops as well as 'Mechs, on a phone and on paper."""

import pytest
from playwright.sync_api import expect

from campaign.designs.mul import read_mul
from campaign.designs.sheet import Slot
from campaign.designs.vehicle.anatomy import MOTIVE_SYSTEM, TURRET_DRIVES
from tests.browser.test_paper import pages
from tests.support.campaigns.game import fresh
from tests.support.files import mul
from tests.support.files.mtf import mtf, read
from tests.support.files.troops import casualties, gun_platoon, platoon, squad, suits, troop_entity
from tests.support.files.vehicles import EVERY_SHAPE, TANK, VTOL, place, vehicle
from tests.support.pages.browsing import follow, navigate, press, zip_to_upload
from tests.support.pages.chromium import PHONE
from tests.support.pages.inspection import faults_of

pytestmark = pytest.mark.browser

COMPANY = (read(mtf()), TANK, VTOL, squad(), platoon())


def result_file(download):
    """What MegaMek saves after a game in which everyone was hurt."""
    ids = {each.name: each.external_id for each in read_mul(download).entities}
    mech, tank, vtol, suited, afoot = (ids[design.name] for design in COMPANY)
    shot_up_turret = place(5, mul.armor(4), mul.hit(1, type="Autocannon/10"))
    data = mul.unit_list(
        mul.entity(mul.location("LA", mul.armor(2)), id=mech),
        vehicle('<turretlock direction="0"/>', shot_up_turret, damage=1, penalty=2, id=tank),
        vehicle(place(5, isDestroyed="true"), design=VTOL, id=vtol),
        troop_entity(squad(), place(1, mul.armor(6)), place(2, isDestroyed="true"), id=suited),
        troop_entity(platoon(), place(0, mul.armor(22, "Internal")), id=afoot),
    )
    return {"name": "Ravens.mul", "mimeType": "application/xml", "buffer": data}


def test_from_an_upload_through_a_result_file_to_repaired_and_reinforced(game, open_browser, loaded_dice):
    gm, alice = map(open_browser, (game.gm, game.alice))
    gm.goto(game.campaign.get_absolute_url())
    navigate(gm, "Market", "Units")
    follow(gm, "Upload designs")
    gm.locator("[name=uploads]").set_input_files(zip_to_upload("company.zip", COMPANY))
    gm.locator("main button.primary").click()
    expect(gm.get_by_role("heading", name="Finished")).to_be_visible(timeout=15_000)

    _, tank, vtol, suited, afoot = company = [game.unit(design=design.name) for design in COMPANY]
    alice.goto(game.battle(*company).get_absolute_url())
    with alice.expect_download() as download:
        follow(alice, "Download the MUL")
    follow(alice, "Report damage")
    alice.get_by_label("MUL files from MegaMek").set_input_files(
        result_file(download.value.path().read_bytes())
    )
    press(alice, "Upload the files")
    expect(alice.get_by_text("cruising speed 4 → 3; driving penalty 0 → 2")).to_be_visible()

    # A last turn was played on paper.
    follow(alice, f"Change the damage to {tank}")
    assert faults_of(alice) == []
    press(alice, "Cruising speed: 1 fewer")
    press(alice, "Driving penalty: 1 more")
    alice.get_by_label("Engine").check()
    expect(alice.get_by_text("Disabled: its engine is hit.")).to_be_visible()
    alice.get_by_label("Engine").uncheck()
    press(alice, "Save this sheet")
    expect(alice.get_by_text("cruising speed 4 → 2; driving penalty 0 → 3")).to_be_visible()

    follow(alice, f"Change the damage to {suited}")
    alice.locator("#section-T1").get_by_role("button", name="Armor: 5 fewer").click()
    alice.locator("#section-T3").get_by_role("combobox").select_option(label="Lost")
    expect(alice.get_by_role("link", name="Trooper 3: lost")).to_be_visible()
    press(alice, "Save this sheet")

    follow(alice, f"Change the damage to {afoot}")
    alice.get_by_label("Troopers of 24").fill("0")
    expect(alice.get_by_text("It has no troopers left")).to_be_visible()
    alice.get_by_label("Troopers of 24").fill("17")
    expect(alice.get_by_role("link", name="Platoon: 17 of 24 troopers")).to_be_visible()
    press(alice, "Save this sheet")

    press(alice, "File the report")
    expect(alice.get_by_text("7 new troopers, at 38,222")).to_be_visible()
    assert fresh(tank).condition.hits == {Slot("TU", 1), TURRET_DRIVES["TU"], MOTIVE_SYSTEM}
    assert fresh(vtol).machine.why_disabled == "its rotor is gone"
    assert (fresh(suited).condition, fresh(afoot).condition) == (suits(7, None, None), casualties(7))

    funds = game.funds()
    loaded_dice((6, 6), (6, 6), (6, 6))
    press(alice, "Order the repairs")
    expect(alice.get_by_text("troopers replaced").first).to_be_visible()
    assert [fresh(unit).state for unit in company] == ["ready"] * 5
    armor, rotor, troopers = 4 * 10_000 + 7 * 10_000, 80_000 + 4_000, 2 * 496_000 + 7 * 38_222
    assert funds - game.funds() == armor + rotor + troopers


def test_each_vehicle_squad_and_platoon_prints_on_one_page_and_fits_a_phone(open_browser, game):
    quads = squad(Model="[Hound]", chassis="quad", Trooper__Count=6, armor=30)
    designs = (*EVERY_SHAPE, squad(), quads, platoon(), gun_platoon(squad_size=10))
    battle = game.battle(*(game.unit(design=game.design(mech=design)) for design in designs))
    page = open_browser(game.alice)
    page.goto(battle.get_absolute_url())
    follow(page, "this army")
    page.get_by_text("Motive damage").first.wait_for()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert [pages(page.pdf(format=size)) for size in ("A4", "Letter")] == [len(designs)] * 2


@pytest.mark.parametrize("width", [1160, 1260, 1420])
def test_the_table_of_a_mixed_library_fits_its_window_and_filters_by_kind(game, open_browser, width):
    for design in (*COMPANY, squad(Model="[Heavy Recoilless Rifle and Magnetic Clamps]")):
        game.design(mech=design)
    page = open_browser(game.alice)
    page.goto(game.campaign.get_absolute_url())
    navigate(page, "Market", "Units")
    page.set_viewport_size({"width": width, "height": 800})
    assert page.locator(".designs").evaluate("box => box.scrollWidth - box.clientWidth") == 0
    page.get_by_label("Kind").select_option(label="Vehicle")
    expect(page.get_by_role("status")).to_have_text("2 designs")


def test_a_recruit_is_asked_for_a_kind_only_while_no_unit_is_chosen(game, open_browser):
    tank = game.unit(design=game.design(mech=TANK), piloted=False)
    page = open_browser(game.alice)
    page.goto(tank.get_absolute_url())
    follow(page, "Hire a crew")
    expect(page.get_by_label("Trained as")).to_be_hidden()
    page.get_by_label("Assign to").select_option("")
    expect(page.get_by_label("Trained as")).to_be_visible()
