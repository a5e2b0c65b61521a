"""The auction's message follows the campaign, whatever Discord does."""

from auctions.services import rulings
from campaign.armies.services import armies
from campaign.core import due_work
from campaign.core.task_queues import TaskQueue
from campaign.discord import client
from campaign.discord.messages import BoldLine, Button, Message
from campaign.discord.services import channels, live_messages
from campaign.gm.services import campaigns
from campaign.models import DiscordChannel, DueWork
from tests.support.servers.discord_application import CHANNEL
from tests.support.servers.discord_limits import check_message


def statuses_since(discord, count):
    return [status for _, _, status in discord.calls[count:]]


def raise_in_turn(room, amount):
    room.play(f"{'Ravens' if amount % 2 else 'Wolves'} {amount}")


def test_a_burst_of_moves_on_the_site_is_one_edit(discord, room, later):
    calls = len(discord.calls)
    room.play("Ravens 5", "Wolves 6", "Ravens 7")
    later(seconds=1)
    assert [method for method, _, _ in discord.calls[calls:]] == ["PATCH"]
    assert "Ravens leads at 7" in discord.newest.text


def test_a_change_that_the_message_does_not_show_makes_no_call(discord, room, later):
    calls = len(discord.calls)
    room.game.by_gm(campaigns.reveal_seed)
    later(seconds=1)
    assert discord.calls[calls:] == []
    assert not DueWork.objects.filter(kind=DiscordChannel.DUE_KIND).exists()


def test_quick_bidding_stays_within_the_rate_limit_and_ends_up_to_date(discord, room, later):
    later(seconds=5)
    calls = len(discord.calls)
    for amount in range(5, 25):
        raise_in_turn(room, amount)
        later(seconds=0.1)
    later(seconds=5)
    assert statuses_since(discord, calls) == [200] * 6
    assert "Wolves leads at 24" in discord.newest.text


def test_nothing_is_sent_for_as_long_as_discord_asks(discord, room, later):
    calls = len(discord.calls)
    discord.outages.append((429, {"retry_after": 64.5, "global": True}, {}))
    for amount in (5, 6, 7):
        raise_in_turn(room, amount)
        later(seconds=20)
    assert statuses_since(discord, calls) == [429]
    later(seconds=25)
    assert "Ravens leads at 7" in discord.newest.text


def test_a_deleted_message_is_posted_anew_each_time(discord, room, bob, later):
    for amount in (5, 6):
        discord.delete(discord.newest)
        raise_in_turn(room, amount)
        later(seconds=5)
        assert f"leads at {amount}" in discord.newest.text
    assert len(discord.messages()) == 2


def test_a_gm_can_bring_back_a_deleted_message_without_a_move(discord, room, later):
    discord.delete(discord.newest)
    room.game.visitor(room.game.gm).post("campaign:resend_to_discord")
    later(seconds=5)
    assert "Ravens’ turn" in discord.newest.text


def test_a_post_whose_answer_is_lost_is_not_doubled_or_left_behind(discord, room, later):
    discord.delete(discord.newest)
    room.play("Ravens 5")
    discord.outages.append((404, {"code": client.UNKNOWN_MESSAGE}, {}))
    discord.meanwhile = lambda: setattr(discord, "answers_to_lose", discord.calls[-1][0] == "POST")
    later(seconds=5)
    discord.meanwhile = lambda: None
    room.play("Wolves 6")
    later(seconds=5)
    assert len(discord.messages()) == 2
    assert "Wolves leads at 6" in discord.newest.text


def test_an_edit_whose_answer_is_lost_is_undone_when_the_auction_goes_back(discord, room, later):
    room.game.by_gm(armies.grant, army=room.game.ravens, amount=7, reason="A slip")
    discord.answers_to_lose = 1
    later(seconds=5)
    assert "Ravens: 47" in discord.newest.text
    room.game.by_gm(armies.spend, army=room.game.ravens, amount=7, reason="Put right")
    later(seconds=5)
    assert "Ravens: 40" in discord.newest.text


def test_a_move_during_an_edit_is_sent_after_it_and_never_beside_it(discord, room, later, monkeypatch):
    edit, calls = client.edit_message, len(discord.calls)

    def edit_slowly(*args):
        monkeypatch.undo()
        room.play("Wolves 6")
        live_messages.update(room.game.pk)  # A second worker.
        assert discord.calls[calls:] == []
        return edit(*args)

    monkeypatch.setattr(client, "edit_message", edit_slowly)
    room.play("Ravens 5")
    later(seconds=5)
    assert "Wolves leads at 6" in discord.newest.text


def test_an_outage_is_tried_less_and_less_often_until_it_ends(discord, room, later):
    calls = len(discord.calls)
    discord.outages.extend([(503, {}, {})] * 4)
    room.play("Ravens 5")
    for _ in range(30):
        later(seconds=1)
    assert statuses_since(discord, calls) == [503] * 4
    later(seconds=1)
    assert "Ravens leads at 5" in discord.newest.text
    assert DiscordChannel.objects.get().problem == ""


def test_a_channel_that_shuts_the_bot_out_is_left_alone_until_the_next_change(discord, room, later):
    calls = len(discord.calls)
    discord.closed_channels.add(CHANNEL)
    room.play("Ravens 5")
    later(seconds=1)
    later(hours=5)
    assert statuses_since(discord, calls) == [403]
    discord.closed_channels.clear()
    room.play("Wolves 6")
    later(seconds=1)
    assert "Wolves leads at 6" in discord.newest.text


def test_a_clock_that_ran_ahead_does_not_hold_the_channel_up(discord, room, later):
    later(days=400)
    room.play("Ravens 5")
    later(seconds=1)
    later(days=-400)
    discord.windows.clear()
    room.play("Wolves 6")
    later(seconds=1)
    assert "Wolves leads at 6" in discord.newest.text


def test_a_finished_auction_loses_its_buttons_and_gets_them_back_if_reopened(discord, room, later):
    room.play("Ravens 5", "Wolves pass", "Ravens pay", "Ravens pass", "Wolves pass")
    later(seconds=5)
    board = discord.newest
    assert ("The auction is over." in board.text, list(board.buttons)) == (True, ["Open the auction page"])
    room.take_back(2).resume()
    later(seconds=5)
    assert (discord.newest, "Pass" in board.buttons) == (board, True)
    room.game.by_gm(rulings.cancel, auction=room.auction, reason="Enough")
    later(seconds=5)
    assert list(board.buttons) == ["Open the auction page"]


def test_an_unlinked_campaign_has_no_discord_work(room):
    room.game.by_gm(channels.unlink)
    room.play("Ravens 5")
    assert due_work.claim(TaskQueue.NOTICES) == []


def test_names_stay_text(discord, room, alice, later):
    room.game.by_gm(
        armies.edit, army=room.game.ravens, name="@everyone <@1> **[x](http://a.bc)** 🦅🦅🦅🦅🦅🦅🦅🦅"
    )
    later(seconds=5)
    alice.presses("Secret maximum…")  # The stand-in checks the length of its title.
    for message in (discord.newest, alice.types("/army"), alice.types("/waiting")):
        assert "@everyone <@1> **[x](http://a.bc)**" in message.text
        for markup in ("@everyone", "<@1>", "[x]", "http://", "**["):
            assert markup not in message.body["content"]


def test_whatever_is_said_is_cut_to_discords_limits():
    buttons = [Button("🦅" * 100, f"army:{number}") for number in range(40)]
    message = Message([BoldLine("*" * 500), *["🦅" * 500] * 50], buttons).as_json()
    check_message(message)
    assert message["content"].endswith("48 more lines.")
