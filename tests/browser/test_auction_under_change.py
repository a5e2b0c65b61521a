"""What happens to typing, and to a seat, when the auction changes under an open page."""

import pytest
from playwright.sync_api import expect

from auctions.services import quick
from auctions.views.seat_links import LinkPurpose, link
from tests.browser.test_auction import follow, hears, type_bid
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.pages.browsing import press

pytestmark = pytest.mark.browser


@pytest.fixture
def room(site_url, marines, loaded_dice):
    return Room.open(marines, loaded_dice, ROMMEL, KRAITS)


def test_a_reason_typed_for_one_bid_does_not_strike_the_next(open_browser, marines, room):
    gm, onlooker = open_browser(marines.gm), open_browser(marines.bob)
    for page in (gm, onlooker):
        page.goto(room.auction.get_absolute_url())
    room.play("Ravens 50")
    hears(gm, "Ravens leads at 50")
    gm.get_by_text("Pause, correct or cancel").click()
    follow(gm, "Take back a move")
    gm.get_by_label("Reason").fill("They meant 5")
    room.play("Wolves 51")
    hears(onlooker, "Wolves leads at 51")
    press(gm, "Take back “Ravens bid 50”")
    expect(gm.get_by_role("alert")).to_contain_text("nothing was taken back")
    expect(gm.get_by_label("Reason")).to_have_value("They meant 5")
    expect(gm.get_by_role("button", name="Take back “Wolves bid 51”")).to_be_visible()
    assert room.record() == ["Ravens bid 50", "Wolves bid 51"]


def test_a_bid_typed_for_one_lot_is_not_carried_to_the_next(open_browser, marines, room):
    bob = open_browser(marines.bob)
    bob.goto(room.auction.get_absolute_url())
    type_bid(bob, "30")
    room.play("Ravens pass", "Wolves pass", by=marines.gm)
    hears(bob, "No bid yet for 3 × Krait")
    expect(bob.get_by_label("Your own amount")).to_have_value("")


def test_a_bid_made_offline_is_kept_and_can_be_sent_again(open_browser, marines, room):
    alice = open_browser(marines.alice, may_complain=True)
    alice.goto(room.auction.get_absolute_url())
    type_bid(alice, "30")
    send = alice.locator(".own-bid").get_by_role("button")

    alice.context.set_offline(True)
    send.click()
    expect(alice.get_by_role("alert")).to_contain_text("This was not sent")
    expect(alice.get_by_label("Your own amount")).to_have_value("30")

    alice.context.set_offline(False)
    send.click()
    hears(alice, "Ravens leads at 30")
    assert room.record() == ["Ravens bid 30"]


def test_a_guest_sees_the_rivals_figure_finds_the_way_back_and_moves_the_seat(open_browser, loaded_dice, rf):
    loaded_dice((1, 1), ROMMEL, KRAITS)
    sides = {"host": quick.QuickPlayer("Norx", 40), "rival": quick.QuickPlayer("Dran", 40)}
    game = quick.start(**sides, on_one_device=False, key="once")
    host, rival, phone = (open_browser(viewport={"width": 375, "height": 667}) for _ in range(3))
    for page, purpose, army, button in [
        (host, LinkPurpose.RESUME, game.host, "Bid on this device"),
        (rival, LinkPurpose.JOIN, game.rival, "Join the auction"),
    ]:
        page.goto(link(rf.get("/"), purpose, army.player).removeprefix("http://testserver"))
        press(page, button)
        hears(page, "to call odd or even")

    host.get_by_text("Agree the normal costs").click()
    host.get_by_label("Rommel").fill("9")
    press(host, "Ask my rival to confirm")
    figure = rival.get_by_text("Your rival says 9")
    figure.evaluate("figure => figure.scrollIntoView({block: 'end'})")
    assert figure.bounding_box()["y"] < rival.get_by_role("button", name="Confirm").bounding_box()["y"]

    follow(rival, "Stormcrow")
    follow(rival, "Norx against Dran")
    rival.get_by_text("Continue on another device").click()
    phone.goto(rival.locator("#own-seat").input_value())
    press(phone, "Bid on this device")
    hears(phone, "to call odd or even")
    expect(rival.get_by_text("on another device")).to_be_visible()
