import pytest
from playwright.sync_api import expect

from campaign.designs.plain.design import PlainDesign
from campaign.library.services import library
from tests.support.campaigns.game import fresh
from tests.support.files.spreadsheets import workbook

pytestmark = pytest.mark.browser


def test_the_gm_unticks_a_tab_and_says_which_design_a_name_means(open_browser, marines):
    twin = marines.by_gm(library.add_plain, plain=PlainDesign("Rommel"), faction=marines.ravens.faction)
    book = workbook(
        Tanks=[["Spring prices"], ["Name", "Cost", "Notes"], ["Rommel", 12, "new"], ["Whipet", 3]],
        Old=[["Name", "Cost"], ["Krait", 4]],
        Notes=[["Ask Ann about the walkers"]],
    )
    page = open_browser(marines.gm)
    page.goto(marines.visitor(None).url("auctions:import_prices"))
    page.get_by_label("CSV or XLSX file").set_input_files({"name": "a.xlsx", "mimeType": "", "buffer": book})
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("checkbox", name="Old").uncheck()
    page.get_by_label("2 designs are called Rommel").select_option(str(twin.pk))
    page.get_by_role("button", name="Update the preview").click()
    expect(page.get_by_text("Tabs not read: Old and Notes.")).to_be_visible()
    with page.expect_navigation():
        page.get_by_role("button", name="Import the good rows").click()
    assert (fresh(twin).cost, marines.design("Krait").cost) == (12, None)
