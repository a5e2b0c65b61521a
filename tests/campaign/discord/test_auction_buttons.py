from datetime import timedelta

import pytest

from auctions.rules.clock import Clock
from auctions.rules.standing_orders import PASS
from auctions.services import opening, rulings
from campaign.armies.services import armies, deputies
from campaign.models import Army, Membership
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import account


def orders_of(room, army):
    return room.state.bidder(army).orders


def test_a_lot_is_bid_for_and_paid_for_on_one_message(discord, room, alice, bob):
    board = discord.newest
    assert list(board.buttons) == [
        "Bid 5",
        "Bid 1",
        "Bid an amount…",
        "Pass",
        "Secret maximum…",
        "Open the auction page",
    ]
    assert alice.presses("Bid 5") is None
    assert bob.presses("Bid 6") is None
    assert alice.bids("0.012k").text == "Lot 1, Rommel: Ravens bid 12 build points."
    bob.presses("Pass")
    assert "Wolves: 40 build points (passed)" in board.text
    alice.presses("Pay 12")
    assert "Lot 1, Rommel: sold to Ravens for 12 build points" in board.text
    assert (discord.newest, room.game.funds()) == (board, 28)


def test_the_message_explains_its_two_opening_bids_and_that_a_pass_is_final(discord, room, alice, bob):
    board = discord.newest
    assert "it must bid at least 5 to get the lot.\nIf you pass" in board.text
    alice.presses("Bid 5")
    assert ("at least" in board.text, "If you pass" in board.text) == (False, True)
    bob.presses("Pass")
    assert "If you pass" not in board.text


def test_nobody_is_asked_for_an_amount_out_of_turn(room, bob):
    assert bob.presses("Bid an amount…").text.startswith("Wolves cannot bid now.")


def test_a_maximum_above_the_treasury_is_said_to_stop_there(room, bob):
    assert "never bids more than its treasury, which is now 40." in bob.leaves_maximum("41").text
    assert "treasury" not in bob.leaves_maximum("40").text


def test_the_call_is_made_by_button(discord, marines, loaded_dice, later):
    discord.person(marines.gm).links()
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS, call=False)
    later(seconds=5)
    assert "Wolves cannot call now" in discord.person(marines.bob).presses("Call odd").text
    loaded_dice((3,))
    discord.person(marines.alice).presses("Call even")
    assert room.order == ["Wolves", "Ravens"]


def test_a_stale_button_cannot_bid_at_an_old_price(discord, room, alice, bob):
    old, prompt = discord.newest.as_it_is_now(), alice.presses("Bid an amount…")
    room.play("Ravens 2", "Wolves 3")
    for reply in (
        alice.presses("Bid 5", on=old),
        alice.presses("Pass", on=old),
        alice.fills(prompt, amount="9"),
    ):
        assert "nothing was done. Wolves leads at 3" in reply.text
    assert room.record() == ["Ravens bid 2", "Wolves bid 3"]


def test_a_stale_button_cannot_bid_on_the_next_lot(discord, room, alice):
    old, warning = discord.newest.as_it_is_now(), alice.bids("50")
    room.play("Ravens pass", "Wolves pass")
    for label, message in (("Bid 5", old), ("Bid an amount…", old), ("Yes, bid 50", warning)):
        assert "Lot 1 is not being sold now, so nothing was done" in alice.presses(label, on=message).text
    assert room.record(2) == []


def test_a_stale_button_cannot_pay_a_new_price(discord, room, alice, later):
    room.play("Ravens 5", "Wolves pass")
    later(seconds=5)
    old = discord.newest.as_it_is_now()
    room.take_back().resume().play("Wolves 6", "Ravens 20", "Wolves pass")
    assert "has changed" in alice.presses("Pay 5", on=old).text
    assert room.game.funds() == 40


def test_a_double_press_passes_for_only_one_of_a_players_armies(discord, room, alice, later):
    Army.objects.filter(pk=room.game.wolves.pk).update(player=room.game.alice)
    discord.settle = lambda sent: None
    alice.presses("Pass")
    alice.presses("Pass")
    later(seconds=1)
    assert room.record() == ["Ravens passed"]


@pytest.mark.parametrize(
    ("amount", "warning"),
    [("1", "the Fixers will not sell for under 5. (Rule F6)"), ("50", "is fined 25. (Rule F8)")],
)
def test_a_warning_comes_privately_and_its_button_makes_the_bid(discord, room, alice, amount, warning):
    asked = alice.presses("Bid 1") if amount == "1" else alice.bids(amount)
    assert (asked.reader, room.record()) == (alice.id, [])
    assert warning in asked.text
    alice.presses(f"Yes, bid {amount}", on=asked)
    assert (room.record(), asked.buttons) == ([f"Ravens bid {amount}"], {})


def test_a_warning_that_arises_after_the_first_is_shown_too(room, alice):
    asked = alice.bids("4")
    room.game.by_gm(armies.spend, army=room.game.ravens, amount=38, reason="Paint")
    alice.presses("Yes, bid 4", on=asked)
    assert ("(Rule F8)" in asked.text, room.record()) == (True, [])


def test_refusing_to_pay_asks_first(room, alice, later):
    room.play("Ravens 9", "Wolves pass")
    later(seconds=5)
    asked = alice.presses("Refuse to pay")
    assert ("be fined 5?" in asked.text, room.game.funds()) == (True, 40)
    alice.presses("Yes, refuse", on=asked)
    assert room.game.funds() == 35


@pytest.mark.parametrize(
    ("typed", "refusal"),
    [("lots", "is not an amount"), ("-3", "1 or more"), ("1.5", "fraction"), ("9999b", "too large")],
)
def test_a_wrong_amount_is_refused_privately(room, alice, typed, refusal):
    reply = alice.bids(typed)
    assert (refusal in reply.text, reply.reader, room.record()) == (True, alice.id, [])


def test_a_gm_is_asked_before_taking_a_players_turn(room, gm):
    asked = gm.presses("Pass")
    assert ("as the GM?" in asked.text, room.record()) == (True, [])
    gm.presses("Yes, pass", on=asked)
    assert room.state.entries[room.state.lots[0]][0].by_gm


def test_a_deputy_moves_for_the_army(discord, room):
    deputy = Membership.objects.create(campaign_id=room.game.pk, user=account("dee"))
    room.game.by(room.game.alice, deputies.appoint, army=room.game.ravens, member=deputy)
    discord.person(deputy.user).presses("Bid 5")
    assert room.record() == ["Ravens bid 5"]


def test_a_paused_auction_offers_no_move_and_takes_none(discord, room, alice, later):
    old = discord.newest.as_it_is_now()
    room.game.by_gm(rulings.pause, auction=room.auction)
    later(seconds=5)
    assert list(discord.newest.buttons) == ["Secret maximum…", "Open the auction page"]
    assert "paused" in alice.presses("Bid 5", on=old).text


def test_a_timed_turn_shows_when_it_ends(discord, marines, later):
    discord.person(marines.gm).links()
    clock = Clock(timedelta(hours=1), None, None)
    auction = marines.by_gm(opening.open_among, armies=[marines.ravens, marines.wolves], clock=clock)
    later(seconds=5)
    assert f"<t:{int(Room(marines, auction).deadline.timestamp())}:R>" in discord.newest.text


def test_a_maximum_changes_one_lots_order_and_stirs_nothing(discord, room, bob):
    game = room.game
    room.leave(game.wolves, None, PASS, pays_for_maximums=False, passes_when_short=True)
    version, calls = game.campaign.version, len(discord.calls)
    assert "up to 23 build points on lot 1, and ask you before it pays" in bob.leaves_maximum("23").text
    orders = orders_of(room, game.wolves)
    assert (orders.maximums, orders.passes_when_short) == ({"1": 23, "2": PASS}, True)
    assert game.campaign.version == version
    assert [path for _, path, _ in discord.calls[calls:] if "channels" in path] == []
    assert bob.leaves_maximum("", lot="2").text == "Wolves now has no maximum on lot 2."
    assert orders_of(room, game.wolves).maximums == {"1": 23}


def test_a_maximum_for_a_lot_that_has_gone_is_refused(room, bob):
    prompt = bob.presses("Secret maximum…")
    room.play("Ravens pass", "Wolves pass")
    assert "Lot 1 is finished" in bob.fills(prompt, maximum="9").text
    assert "lot’s number" in bob.fills(prompt, maximum="9", lot="two").text
    assert orders_of(room, room.game.wolves).maximums == {}


def test_someone_with_two_armies_is_asked_whose_maximum_it_is(room, alice):
    Army.objects.filter(pk=room.game.wolves.pk).update(player=room.game.alice)
    alice.fills(alice.presses("Wolves", on=alice.presses("Secret maximum…")), maximum="9")
    assert orders_of(room, room.game.wolves).maximums == {"1": 9}


def test_the_auction_command_gives_a_private_copy_whose_buttons_work(discord, room, alice):
    copy = alice.types("/auction")
    assert (copy.reader, copy.text) == (alice.id, discord.newest.text)
    alice.presses("Bid 5", on=copy)
    assert room.record() == ["Ravens bid 5"]
