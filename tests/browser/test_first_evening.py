"""Follows docs/first-evening.md, and fails unless it uses exactly the words that are bold there, in order.

`STORMCROW_REDRAW=1 pytest tests/browser/test_first_evening.py` also saves that page's pictures.
"""

import os
import re

import pytest
from playwright.sync_api import expect

from auctions.models import Auction
from campaign.designs.kinds import sample_designs
from campaign.designs.mul import read_mul
from campaign.models import Army, Campaign, Unit
from tests.support.files import mul
from tests.support.pages.browsing import zip_to_upload
from tests.support.pages.inspection import faults_of
from tests.support.pages.pictures import WIDE, save_side_by_side
from tests.support.servers.installation import ROOT

pytestmark = [pytest.mark.browser, pytest.mark.once, pytest.mark.timeout(600)]

MANUAL = (ROOT / "docs" / "first-evening.md").read_text("utf-8")
PASSWORD = "salvage-yard-9"


class Reader:
    """Someone with the manual open. Each bold word that they use is added to `steps`."""

    def __init__(self, page, steps):
        self.page, self.steps = page, steps

    def unrecorded(self):
        """For what the manual has already said, or says without bold words."""
        return Reader(self.page, [])

    def choose(self, *names):
        for name in names:
            self._click(self.page.get_by_role("link", name=name, exact=True), name)

    def press(self, name):
        self._click(self.page.get_by_role("button", name=re.compile(rf"^{name}( [\d,]+)?$")), name)

    def _click(self, controls, name):
        self.steps.append(name)
        with self.page.expect_navigation():
            controls.first.click()

    def field(self, name):
        self.steps.append(name)
        return self.page.get_by_label(name, exact=True)

    def sign_up(self, username):
        self.page.get_by_label("Username").fill(username)
        for box in self.page.get_by_label("Password").all():
            box.fill(PASSWORD)
        self.press("Sign up")

    def shot(self):
        assert faults_of(self.page) == []
        return self.page.screenshot()


@pytest.fixture
def steps():
    return []


@pytest.fixture
def picture(browser, steps, tmp_path):
    folder = ROOT / "docs" / "images" if os.environ.get("STORMCROW_REDRAW") else tmp_path

    def save(name, *shots):
        steps.append(f"{name}.png")
        save_side_by_side(browser, folder / f"{name}.png", shots)

    return save


def start_a_campaign(gm, picture):
    gm.page.goto("/")
    gm.choose("Make an account")
    gm.sign_up("magpie")
    gm.choose("Start a campaign")
    gm.field("Campaign name").fill("The Kettle Ridge War")
    gm.press("Start the campaign")
    picture("evening-start", gm.shot())
    gm.choose("Add designs", "Upload designs")
    # It stands in for MegaMek's zip, whose designs cannot be shipped or pictured.
    gm.page.locator("[type=file]").set_input_files(zip_to_upload("mechs.zip", sample_designs()))
    gm.press("Upload")
    expect(gm.page.get_by_role("heading", name="Finished")).to_be_visible(timeout=60_000)
    gm.choose("Market", "Auctions", "Fill the table")
    gm.press("Fill the table")
    gm.choose("Home", "Invite")
    gm.press("Invite players")
    return gm.page.get_by_label("Player invitation").input_value()


def join(player, invitation, *, username, army, design, pilot):
    player.page.goto(invitation)
    player.sign_up(username)
    player.field("Army name").fill(army)
    shots = [player.shot()]
    player.press("Join the campaign")
    assert Army.objects.get(name=army).treasury == 20_000_000
    player.choose("Buy units")
    shots.append(player.shot())
    player.unrecorded().choose(design)
    player.choose("Buy")
    shots.append(player.shot())
    player.press("Buy")
    player.choose("Home", "Hire")
    player.field("Name").fill(pilot)
    player.press("Hire")
    return shots


def hold_an_auction(gm, player, rival, loaded_dice):
    gm.choose("Market", "Auctions", "Open an auction")
    loaded_dice((1, 1), (2, 1), (5, 6))
    gm.press("Open the auction")
    player.unrecorded().choose("Home")
    player.choose("Call")
    shots = [player.shot()]
    loaded_dice((3,))
    player.press("Odd")
    shots.append(player.shot())
    player.press("Bid")
    rival.page.goto(player.page.url)
    Reader(rival.page, player.steps).press("Pass")
    expect(player.page.get_by_role("button", name="Pay")).to_be_visible(timeout=15_000)
    shots.append(player.shot())
    player.press("Pay")
    assert Unit.objects.filter(army__name="Ravens").count() == 2
    for bidder in (player.unrecorded(), rival):
        bidder.page.reload()
        bidder.press("Pass")
    assert not Auction.objects.get().is_open
    return shots


def pick_units(player):
    player.choose("Home", "Pick units")
    shot = player.shot()
    player.press("Field these units")
    return shot


def report(player, *damage):
    player.page.reload()
    shots = [player.shot()]
    player.steps.append("Download the MUL")
    with player.page.expect_download() as download:
        player.page.get_by_role("link", name="Download the MUL").click()
    [unit] = read_mul(download.value.path().read_bytes()).entities
    saved = mul.unit_list(mul.entity(*damage, name=unit.name, id=unit.external_id))
    player.choose("Report damage")
    upload = {"name": "result.mul", "mimeType": "application/xml", "buffer": saved}
    player.field("MUL files from MegaMek").set_input_files(upload)
    player.press("Upload the files")
    shots.append(player.shot())
    player.press("File the report")
    return shots


def fight_a_battle(gm, player, rival):
    gm.choose("Battles", "Set up a battle")
    gm.field("Name of the battle").fill("Ambush at the pump house")
    gm.press("Create the battle")
    picking = pick_units(player)
    pick_units(rival)
    gm.page.reload()
    gm.press("Start the battle")
    report(rival, mul.location("RA", mul.armor(9)))
    return picking, *report(player, mul.location("LA", mul.armor(0), mul.hit(4, type="Hand")))


def repair(player, loaded_dice):
    order = player.shot()
    loaded_dice((5, 6))
    player.press("Order the repairs")
    assert Unit.objects.get(army__name="Ravens", pilot__name="Zoë Okafor").state == "ready"
    return order, player.shot()


def test_a_group_follows_the_manual_from_an_empty_server_to_week_2(open_browser, loaded_dice, steps, picture):
    gm, player = Reader(open_browser(viewport=WIDE), steps), Reader(open_browser(), steps)
    rival = Reader(open_browser(), steps).unrecorded()

    link = start_a_campaign(gm, picture)
    shots = join(player, link, username="rook", army="Ravens", design="Tollkeeper TLK-5A", pilot="Zoë Okafor")
    picture("evening-join", *shots)
    join(rival, link, username="jay", army="Dust Barons", design="Sexton SXT-7", pilot="Max Ferro")
    picture("evening-auction", *hold_an_auction(gm, player, rival, loaded_dice))
    picture("evening-battle", *fight_a_battle(gm, player, rival))
    picture("evening-repair", *repair(player, loaded_dice))

    gm.page.reload()
    gm.choose("Say who won")
    gm.page.get_by_role("radio", name="Ravens").check()
    gm.press("Save the result")
    gm.choose("Home", "Advance the week")
    gm.press("Begin week 2")
    expect(gm.page.get_by_text("Week 2", exact=True).first).to_be_visible(timeout=15_000)
    assert Campaign.objects.get().week == 2
    assert steps == [bold or image for bold, image in re.findall(r"\*\*(.+?)\*\*|images/(.+?)\)", MANUAL)]
