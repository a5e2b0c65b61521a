"""Painting an army and publishing the campaign, on a phone."""

import pytest
from playwright.sync_api import expect

from campaign.home.services import sample
from campaign.rules.presets import Preset
from tests.support.campaigns.game import account
from tests.support.files.pictures import picture
from tests.support.pages.inspection import faults_of

pytestmark = pytest.mark.browser


def test_a_stranger_sees_an_armys_new_insignia_on_public_pages_that_have_no_faults(open_browser):
    campaign = sample.make(founder=account("gm"), preset=Preset.BATTLETECH, key="sample")
    gm, stranger = open_browser(account("gm")), open_browser()
    gm.goto(f"/c/{campaign.pk}/armies/")
    gm.get_by_role("link", name="Carrion Company").click()
    gm.get_by_role("link", name="Change the emblem").click()
    gm.get_by_label("Gold").check()
    expect(gm.locator("form .emblem rect")).to_have_css("fill", "rgb(145, 110, 0)")
    faults = faults_of(gm)
    upload = {"name": "crest.jpg", "mimeType": "image/jpeg", "buffer": picture("JPEG").read()}
    gm.get_by_label("Insignia").set_input_files(upload)
    gm.get_by_label("Story").fill("W" * 600)
    gm.get_by_role("button", name="Save").click()
    expect(gm.get_by_text("Carrion Company changed its colour, insignia and story.")).to_be_visible()

    faults += faults_of(gm)
    gm.goto(f"/c/{campaign.pk}/gm/")
    gm.get_by_role("link", name="The public page").click()
    faults += faults_of(gm)
    gm.get_by_role("button", name="Publish").click()
    expect(gm.get_by_role("heading", name="is published")).to_be_visible()
    faults += faults_of(gm)
    with stranger.expect_response("**/insignia.png*") as insignia:
        stranger.goto(gm.get_by_label("Anyone with this address").input_value())
    assert insignia.value.ok
    faults += faults_of(stranger)
    for name in ("Carrion Company", "Ambush at the pump house"):
        stranger.get_by_role("link", name=name).first.click()
        expect(stranger.get_by_role("heading", level=1)).to_have_text(name)
        faults += faults_of(stranger)
    assert faults == []
