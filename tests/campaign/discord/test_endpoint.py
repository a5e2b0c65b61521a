"""Signatures, repeats and deferring."""

import json
import logging
import time
from datetime import timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from campaign.core import boundary, due_work
from campaign.core.task_queues import TaskQueue
from campaign.discord import client, dispatch
from campaign.discord.interactions import Interaction
from campaign.gm.services import archive
from campaign.models import DeferredInteraction, DueWork
from campaign.transfer.selectors.campaign_tables import records
from tests.support.servers.discord_application import BOT_TOKEN, BUTTON, post_in_process, signed

PING = b'{"type": 1}'


@pytest.fixture
def no_worker(discord, room):
    discord.settle = lambda sent: None


def test_a_signed_ping_gets_a_pong():
    status, content = post_in_process(PING, signed(PING))
    assert (status, json.loads(content)) == (200, {"type": 1})


WRONG_HEADERS = {
    "none": dict,
    "another key's": lambda: signed(PING, key=Ed25519PrivateKey.generate()),
    "another body's": lambda: signed(b'{"type":1}'),
    "not hexadecimal": lambda: signed(PING) | {"X-Signature-Ed25519": "zü"},
    "too short": lambda: signed(PING) | {"X-Signature-Ed25519": "abcd"},
    "with its time changed": lambda: signed(PING) | {"X-Signature-Timestamp": str(int(time.time()) + 1)},
    "too old": lambda: signed(PING, at=time.time() - 301),
    "from the future": lambda: signed(PING, at=time.time() + 301),
}


@pytest.mark.parametrize("case", WRONG_HEADERS)
def test_a_wrong_signature_or_time_is_401(case):
    assert post_in_process(PING, WRONG_HEADERS[case]())[0] == 401


@pytest.mark.parametrize("body", [b"", b"[]", b"\xff", b'{"type": 4}', b'{"type": 2, "id": "x"}'])
def test_a_signed_body_that_is_no_interaction_is_400(body):
    assert post_in_process(body, signed(body))[0] == 400


def test_with_no_application_there_is_no_endpoint(settings):
    settings.DISCORD_BOT_TOKEN = ""
    assert post_in_process(PING, signed(PING))[0] == 404


@pytest.mark.parametrize(
    "custom_id", ["", "gone:1", "move", "move:1:1:x:bid:5:0:", f"army:{2**70}", "link:x"]
)
def test_a_button_that_is_not_understood_is_refused_privately(discord, alice, custom_id):
    reply = discord.interact(alice, BUTTON, {"custom_id": custom_id}, discord.newest)
    assert (reply.reader, reply.text) == (
        alice.id,
        "This site no longer offers that. Type / to see its commands.",
    )


def test_the_request_only_defers_and_due_work_makes_the_move(discord, room, alice, no_worker, later):
    calls = len(discord.calls)
    alice.presses("Bid 5")
    assert (room.record(), len(discord.calls)) == ([], calls)
    later(seconds=0.5)
    assert room.record() == ["Ravens bid 5"]
    assert "Ravens leads at 5" in discord.newest.text


def test_an_interaction_that_comes_again_is_answered_once(discord, room, alice, bob):
    """A refusal leaves no receipt, and this maximum would be allowed the second time."""
    bob.leaves_maximum("9", lot="3")
    refused = discord.last_sent
    bob.leaves_maximum("9")
    first = discord.last_sent
    bob.leaves_maximum("")
    said = len(discord.history)
    discord.deliver(first)
    discord.deliver(refused)
    assert len(discord.history) == said
    assert room.state.bidder(room.game.wolves).orders.maximums == {}


def test_a_worker_that_dies_after_the_move_does_not_make_it_again(discord, room, bob, no_worker, later):
    bob.leaves_maximum("9")
    dispatch.answer(Interaction.model_validate(discord.last_sent.payload), room.game.pk)
    room.leave(room.game.wolves, 12)
    later(seconds=1)
    assert "counted once" in discord.last_sent.reply.text
    assert room.state.bidder(room.game.wolves).orders.maximums == {"1": 12}


def test_a_task_that_is_delivered_twice_at_once_replies_once(discord, bob, no_worker, monkeypatch):
    bob.presses("Pass")
    [due_id], send, sendings = due_work.claim(TaskQueue.TURNS), client.follow_up_privately, []

    def send_while_the_copy_runs(token, message):
        sendings.append(message)
        due_work.carry_out(due_id)
        return send(token, message)

    monkeypatch.setattr(client, "follow_up_privately", send_while_the_copy_runs)
    due_work.carry_out(due_id)
    assert len(sendings) == 1


def test_a_press_that_waited_too_long_for_the_lock_does_not_count(room, alice, monkeypatch, time_machine):
    lock = boundary._lock
    monkeypatch.setattr(boundary, "_lock", lambda pk: time_machine.shift(timedelta(seconds=3)) or lock(pk))
    assert "too busy, so nothing was done" in alice.presses("Bid 5").text
    assert room.record() == []


def test_a_press_whose_token_has_expired_is_dropped_undone(discord, room, alice, no_worker, later):
    alice.presses("Bid 5")
    calls = len(discord.calls)
    later(minutes=16)
    assert (room.record(), len(discord.calls), DeferredInteraction.objects.count()) == ([], calls, 0)


@pytest.mark.parametrize("outage", [(None, None, {}), (502, "Bad gateway", {}), (404, {"code": 10015}, {})])
def test_a_reply_that_fails_or_overtakes_its_deferral_is_sent_again(
    discord, room, alice, no_worker, later, outage
):
    alice.bids("6")
    discord.outages.append(outage)
    later(seconds=0.1)
    assert discord.last_sent.reply is None
    later(seconds=3)
    assert discord.last_sent.reply.text == "Lot 1, Rommel: Ravens bid 6 build points."
    assert room.record() == ["Ravens bid 6"]


def test_a_reply_waits_as_long_as_discord_asks(discord, alice, later):
    discord.outages.append((429, {"retry_after": 64.5, "global": False}, {}))
    alice.types("/army")
    later(seconds=64)
    assert discord.last_sent.reply is None
    later(seconds=1)
    assert "Treasury: 40" in discord.last_sent.reply.text


def test_a_reply_is_given_up_when_its_token_expires(discord, alice, later):
    discord.outages.extend([(503, {}, {})] * 100)
    alice.types("/army")
    for _ in range(20):
        later(minutes=1)
    assert 2 < 100 - len(discord.outages) < 10
    assert not DeferredInteraction.objects.exists()
    assert not DueWork.objects.filter(kind=DeferredInteraction.DUE_KIND).exists()


def test_no_token_is_logged_or_filed_or_kept_after_the_answer(discord, room, alice, no_worker, later, caplog):
    caplog.set_level(logging.INFO)
    alice.leaves_maximum("31")
    token, game = discord.last_sent.payload["token"], room.game
    assert token in str(list(DeferredInteraction.objects.values()))
    filed = str(list(records(game.campaign, downloader=game.gm)))
    discord.outages.extend([(None, None, {}), (500, {}, {})])
    for _ in range(3):
        later(seconds=5)
    assert "up to 31" in discord.last_sent.reply.text
    assert set(DeferredInteraction.objects.values_list("payload", "reply")) == {(None, None)}
    for secret in (token, BOT_TOKEN, alice.channel):
        assert secret not in filed + caplog.text + str(game.log())


def test_an_archived_campaign_keeps_no_press_and_says_so_at_once(room, alice, no_worker):
    alice.presses("Bid 5")
    room.game.by_gm(archive.archive)
    assert not DeferredInteraction.objects.exists()
    assert "archived" in alice.presses("Bid 5").text
