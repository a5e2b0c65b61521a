import re
from datetime import timedelta

import pytest
import time_machine
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from auctions.rules.clock import Clock
from auctions.rules.standing_orders import PASS
from auctions.rules.transcript import replay_file
from auctions.services import opening, rulings
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, price
from tests.support.pages.browsing import navigate, press
from tests.support.servers.processes import eventually

pytestmark = pytest.mark.browser


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()


def sign_up(page, name):
    page.fill("[name=username]", name)
    for field in ("password1", "password2"):
        page.fill(f"[name={field}]", "salvage-yard-9")
    press(page, "Sign up")


def join(page, invitation, name, army, faction):
    page.goto(invitation)
    sign_up(page, name)
    page.get_by_label("Army name").fill(army)
    page.get_by_label("Faction").select_option(label=faction)
    press(page, "Join the campaign")
    expect(page.get_by_role("heading", name="Waiting on you")).to_be_visible()
    return page


def hears(page, news):
    expect(page.locator("[data-announce]")).to_contain_text(news)


def type_bid(page, amount):
    page.get_by_label("Your own amount").fill(amount)


def test_a_gm_and_two_players_go_from_sign_up_through_a_whole_auction(open_browser, loaded_dice):
    gm = open_browser()
    gm.goto("/accounts/signup/")
    sign_up(gm, "gm")
    follow(gm, "Start a campaign")
    gm.get_by_label("Campaign name").fill("Cinder Moon")
    gm.get_by_label("StarMarines").check()
    press(gm, "Start the campaign")
    navigate(gm, "More", "People")
    press(gm, "Invite players")
    invitation = gm.get_by_label("Player invitation").input_value()
    alice = join(open_browser(), invitation, "alice", "Ravens", "Norx")
    bob = join(open_browser(), invitation, "bob", "Wolves", "Dran")

    follow(gm, "Battles")
    follow(gm, "Set up a battle")
    gm.get_by_label("Name of the battle").fill("The landing")
    gm.get_by_label("Money to give each army").fill("40")
    press(gm, "Create the battle")
    follow(gm, "Open an auction")
    loaded_dice((1, 1), ROMMEL, KRAITS, (3,))
    press(gm, "Open the auction")

    follow(alice, "Call")
    navigate(bob, "Market", "Auctions")
    follow(bob, "Auction for The landing")
    press(alice, "Odd")
    hears(bob, "No bid yet for Rommel. It is Ravens’ turn to bid.")

    # Each sees the other's bid without reloading, and Bob's half-typed bid survives Alice's.
    type_bid(bob, "7")
    press(alice, "Bid 1")
    hears(bob, "Ravens leads at 1 build point")
    expect(bob.get_by_label("Your own amount")).to_have_value("7")
    assert Axe().run(bob).violations_count == 0
    press(bob, "Bid")
    hears(alice, "Wolves leads at 7 build points")
    press(alice, "Pass")
    press(bob, "Pay 7")

    # A lone bid waits for the GM's normal cost.
    hears(alice, "No bid yet for 3 × Krait")
    type_bid(alice, "5")
    press(alice, "Bid")
    hears(bob, "Ravens leads at 5 build points")
    press(bob, "Pass")
    hears(gm, "Waiting for the GM")
    gm.get_by_label("Krait", exact=True).fill("3")
    press(gm, "Save the costs")
    press(alice, "Pay 5")
    for page in (gm, alice, bob):
        hears(page, "The auction is over.")

    with bob.expect_download() as download:
        follow(bob, "Download the transcript")
    with download.value.path().open("rb") as file:
        assert replay_file(file).as_json()["funds"] == {"Ravens": 35, "Wolves": 33}
    follow(alice, "Ravens")
    expect(alice.get_by_role("link", name="Krait #3")).to_be_visible()


def test_three_armies_finish_by_standing_orders_and_a_time_out_with_nobody_watching(
    open_browser, marines, loaded_dice
):
    price(marines, Rommel=9, Krait=2)
    armies = [marines.ravens, marines.wolves, marines.army("Moles")]
    loaded_dice((1, 1), ROMMEL, KRAITS, (6, 6), (4, 4), (1, 1))
    room = Room(marines, marines.by_gm(opening.open_among, armies=armies, clock=Clock(timedelta(hours=1))))

    # The GM forgets to order anything for the Moles on the first lot.
    left = [(marines.gm, None, "4"), (marines.bob, "20", "pass"), (marines.alice, "12", "7")]
    for user, *orders in left:
        page = open_browser(user, timezone_id="Asia/Tokyo", locale="en-GB")
        page.goto(room.auction.get_absolute_url())
        expect(page.get_by_role("timer")).to_contain_text("59:")
        expect(page.locator(".deadline time")).to_contain_text(f"{room.deadline + timedelta(hours=9):%-H:%M}")
        follow(page, "Set orders")
        for number, order in enumerate(orders, start=1):
            if order == "pass":
                page.get_by_label(f"Pass on lot {number}").check()
            elif order:
                page.get_by_label(f"Maximum for lot {number}").fill(order)
        press(page, "Save the orders")
        expect(page.get_by_role("link", name="Change orders")).to_be_visible()
        page.close()
    assert room.state.situation == "Wolves leads at 6 build points for Rommel. It is Moles’ turn to bid."

    with time_machine.travel(room.deadline):
        eventually(lambda: not room.state.auction.is_open)
    page = open_browser(marines.bob)
    page.goto(room.auction.get_absolute_url())
    expect(page.get_by_text("Sold to Wolves for 12 build points")).to_be_visible()
    expect(page.get_by_text("Sold to Ravens for 5 build points")).to_be_visible()
    page.get_by_text("Show the bids").first.click()
    expect(page.get_by_text("Out of time")).to_be_visible()
    expect(page.get_by_text("after 6 automatic bids")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    room.assert_replays()


def test_a_risky_bid_is_confirmed_without_javascript(open_browser, marines, loaded_dice):
    price(marines, Rommel=9)
    room = Room.open(marines, loaded_dice, ROMMEL, LITTLE_CRUNCH)
    alice = open_browser(marines.alice, java_script_enabled=False)
    alice.goto(room.auction.get_absolute_url())
    type_bid(alice, "50")
    alice.keyboard.press("Enter")
    expect(alice.get_by_text("is fined 25")).to_be_visible()
    press(alice, "Bid 50 anyway")
    hears(alice, "Ravens leads at 50 build points")


def test_a_quick_auction_on_one_phone(open_browser, loaded_dice):
    loaded_dice((1, 1), KRAITS, ROMMEL, (3,))
    phone = open_browser()
    phone.goto("/")
    phone.get_by_role("link", name="Quick auction").click()
    you, rival = (
        phone.get_by_role("group", name="You", exact=True),
        phone.get_by_role("group", name="Your rival"),
    )
    you.get_by_label("Race").select_option("Norx")
    you.get_by_label("Build points").fill("40")
    rival.get_by_label("Race").select_option("Dran")
    for button in ("Both bid on this device", "Odd", "Bid 1", "Bid 2", "Pass", "Pay 2", "Bid 1", "Pass"):
        with phone.expect_navigation():
            phone.get_by_role("button", name=button, exact=True).click()
    phone.get_by_role("textbox", name="Rommel").fill("1")
    phone.get_by_role("button", name="We both agree").click()
    phone.get_by_role("button", name="Pay 1").click()
    expect(phone.get_by_role("row", name="Build points left")).to_have_text(
        [re.compile("39"), re.compile("38")]
    )
    assert phone.evaluate("document.documentElement.scrollWidth") <= 375
    phone.emulate_media(media="print")
    expect(phone.get_by_role("button", name="Print")).to_be_hidden()
    expect(phone.get_by_text("Rommel")).to_be_visible()
    phone.emulate_media(media="screen")
    phone.evaluate("() => { window.printed = 0; window.print = () => window.printed++; }")
    press(phone, "Print")
    assert phone.evaluate("window.printed") == 1


@pytest.mark.parametrize("has_javascript", [True, False])
def test_refusing_and_cancelling_are_asked_about_once(open_browser, marines, loaded_dice, has_javascript):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 4", "Wolves 6", "Ravens pass")
    gm, questions = open_browser(marines.gm, java_script_enabled=has_javascript), []
    gm.on("dialog", lambda dialog: questions.append(dialog.message))

    def press_and_agree(name):
        press(gm, name)
        if not has_javascript:
            questions.append(gm.locator("main form p").inner_text())
            press(gm, "Yes, go ahead")

    gm.goto(room.auction.get_absolute_url())
    gm.get_by_text("Act for Wolves").click()
    press_and_agree("Refuse, and be fined 3")
    hears(gm, "Ravens has won")
    gm.get_by_text("Pause, correct or cancel").click()
    press(gm, "Pause")
    hears(gm, "paused")
    gm.get_by_label("Reason").fill("Out of time")
    press_and_agree("Cancel the auction")
    expect(gm.get_by_role("heading", name="The Fixers have gone")).to_be_visible()
    assert [question.split()[0] for question in questions] == ["Refuse", "Cancel"]


def test_bid_and_pass_are_on_a_small_phones_first_screen_even_with_a_clock(
    open_browser, marines, loaded_dice
):
    price(marines, Rommel=9)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    marines.by_gm(rulings.set_clock, auction=room.auction, to=Clock(timedelta(hours=1)))
    alice = open_browser(marines.alice, viewport={"width": 375, "height": 667})
    alice.goto(room.auction.get_absolute_url())
    tab_bar = alice.locator(".nav").bounding_box()["y"]
    for name in ("Bid 5", "Bid 1", "Pass"):
        box = alice.get_by_role("button", name=name).bounding_box()
        assert box["y"] + box["height"] <= tab_bar, name


def test_a_slow_double_click_does_not_pass_on_the_next_lot_too(open_browser, marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).leave(marines.wolves, PASS)
    alice = open_browser(marines.alice)
    alice.goto(room.auction.get_absolute_url())
    press(alice, "Pass")
    hears(alice, "No bid yet for 3 × Krait")
    alice.wait_for_load_state()
    alice.get_by_role("button", name="Pass").hover()
    alice.mouse.down(click_count=2)
    alice.mouse.up(click_count=2)
    press(alice, "Bid 1")
    hears(alice, "Ravens leads at 1 build point for 3 × Krait")
