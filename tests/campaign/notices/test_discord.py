import logging
import re
import threading

import pytest
from django.db import connection

from campaign.core import due_work
from campaign.models import DueWork, Notice, Outlet
from campaign.notices.services import webhooks
from campaign.rules.notices import MOST_TRIES
from campaign.rules.presets import Preset
from campaign.rules.topics import Topic
from tests.support.campaigns.game import Game
from tests.support.pages.visitor import words
from tests.support.servers.discord import CALLED, EVERY_KIND, TOKEN, WEBHOOK, connect


def announce(game, *texts):
    game.by_gm(lambda act: [act.log(text, topic=Topic.BATTLE, subject="Skirmish") for text in texts])


def settings_page(game):
    return game.visitor(game.gm).read("campaign:notifications")


@pytest.fixture
def posting(game, later):
    """A campaign with one result in its outbox."""
    connect(game)
    announce(game, "The Ravens won.")
    return game


def test_the_gm_connects_a_channel_and_tests_it_and_never_sees_the_secret_again(game, later, discord, caplog):
    caplog.set_level(logging.DEBUG)
    gm = game.visitor(game.gm)
    saved = gm.post("campaign:webhook", address=f" {WEBHOOK} ", kinds=EVERY_KIND)
    assert "1 notice is waiting to go" in words(gm.post("campaign:test_webhook"))
    assert discord.calls == []
    later()
    assert discord.calls == [f"{CALLED}?wait=true"]
    assert discord.said[0].endswith(f"Stormcrow can post to this channel. · <http://testserver/c/{game.pk}/>")
    assert "Last sent Mon 03 Mar, 12:00" in settings_page(game)
    pages = [gm.get(f"campaign:{route}").text for route in ("notifications", "webhook", "log")]
    assert not any(TOKEN in text for text in (saved.text, *pages, caplog.text))


def test_links_use_the_operators_public_address_if_there_is_one(game, later, discord, settings):
    settings.SITE_URL = "https://stormcrow.example"
    connect(game)
    game.visitor(game.gm).post("campaign:test_webhook")
    later()
    assert discord.said[0].endswith(f"<https://stormcrow.example/c/{game.pk}/>")


@pytest.mark.parametrize(
    ("site", "named"), [("", "https://gm.example"), ("https://krähe.example", "https://kr%C3%A4he.example")]
)
def test_the_caller_names_itself_as_discord_requires(posting, later, discord, settings, site, named):
    settings.SITE_URL = site
    later(seconds=10)
    assert re.fullmatch(rf"DiscordBot \({named}, \d[\w.]+\) Stormcrow", discord.user_agent)


def test_a_thread_is_posted_to(game, later, discord):
    connect(game, address=f"{WEBHOOK}?thread_id=876543210987654321")
    announce(game, "Won.")
    later(seconds=10)
    assert discord.calls[0].endswith("?wait=true&thread_id=876543210987654321")


def test_a_wrong_address_is_refused_beside_the_form(game):
    page = game.visitor(game.gm).post("campaign:webhook", address="my channel", kinds=EVERY_KIND)
    assert "That is not a Discord webhook’s address" in words(page)
    assert not Outlet.objects.exists()


def test_changing_the_kinds_keeps_the_address_and_drops_what_is_no_longer_wanted(posting, later, discord):
    posting.visitor(posting.gm).post("campaign:webhook", kinds=["your turn"])
    later(minutes=1)
    assert (Outlet.objects.get().webhook, discord.calls) == (WEBHOOK, [])


@pytest.mark.parametrize("route", ["webhook", "test_webhook", "remove_webhook"])
def test_the_webhook_is_the_gms_business(posting, route):
    assert posting.visitor(posting.alice).post(f"campaign:{route}").status_code == 403


def test_stopping_forgets_the_address_and_the_outbox(posting):
    posting.visitor(posting.gm).post("campaign:remove_webhook")
    assert not any(model.objects.exists() for model in (Outlet, Notice, DueWork))


def test_a_message_that_goes_well_refreshes_nobodys_page(posting, later, discord):
    version = posting.campaign.version
    later(seconds=10)
    assert (len(discord.said), posting.campaign.version) == (1, version)
    assert not any(model.objects.exists() for model in (Notice, DueWork))


def test_what_is_too_long_for_one_message_follows_in_the_next_with_nothing_lost(game, later, discord):
    connect(game)
    lines = [f"Report {number} " + "x" * 90 for number in range(30)]
    announce(game, *lines)
    later(seconds=10)
    assert len(discord.said) == 2
    assert [line[2:] for said in discord.said for line in said.splitlines()[2:]] == lines


@pytest.mark.parametrize(
    ("body", "headers"),
    [({"retry_after": 64.57, "global": False}, {"Retry-After": "1"}), ("<html>", {"Retry-After": "65"})],
)
def test_a_429_is_waited_out_even_by_the_test_button(posting, later, discord, body, headers):
    discord.will_answer(429, body, headers)
    later(seconds=10)
    posting.visitor(posting.gm).post("campaign:test_webhook")
    later(seconds=64)
    assert len(discord.calls) == 1
    later(seconds=1)
    assert "The Ravens won." in discord.said[0]


def test_a_spent_rate_limit_is_not_run_into(posting, later, discord):
    discord.will_answer(200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "20.5"})
    later(seconds=10)
    announce(posting, "Again.")
    later(seconds=20)
    assert len(discord.calls) == 1
    later(seconds=1)
    assert len(discord.calls) == 2


@pytest.mark.parametrize(
    ("status", "problem"),
    [(502, "status 502"), (307, "status 307"), (None, "Discord could not be reached")],
)
def test_a_failure_is_shown_and_retried_ever_more_slowly_and_no_redirect_is_followed(
    posting, later, discord, status, problem
):
    discord.will_answer(status, headers={"Location": "/elsewhere"}, times=2)
    calls = []
    for seconds in (10, 29, 1, 59):
        later(seconds=seconds)
        calls.append(len(discord.calls))
    assert calls == [1, 1, 2, 2]
    assert f"{problem}. The next try is at Mon 03 Mar, 12:01" in settings_page(posting)
    later(seconds=1)
    assert len(discord.said) == 1
    assert problem not in settings_page(posting)


def test_a_silent_discord_is_not_waited_for(posting, later, discord, monkeypatch):
    monkeypatch.setattr(webhooks, "TIMEOUT_SECONDS", 0.05)
    given_up = threading.Event()
    discord.will_answer(None)
    discord.meanwhile = lambda: given_up.wait(10)
    later(seconds=10)
    given_up.set()
    assert "Discord did not answer in time" in settings_page(posting)


def test_after_a_day_of_failures_the_message_is_dropped(posting, later, discord):
    discord.will_answer(500, times=MOST_TRIES)
    for _ in range(MOST_TRIES + 1):
        later(hours=1)
    assert (len(discord.calls), discord.said) == (MOST_TRIES, [])
    assert "After 30 tries" in settings_page(posting)


def test_a_message_that_discord_refuses_does_not_hold_up_the_next(posting, later, discord):
    discord.will_answer(400)
    later(seconds=10)
    assert "Discord refused a message" in settings_page(posting)
    announce(posting, "Again.")
    later(seconds=10)
    assert discord.said == ["-# Test season\n**Battles · Skirmish**\n- Again."]


@pytest.mark.parametrize("status", [404, 401])
def test_a_deleted_webhook_is_never_called_again_and_waits_on_the_gm(posting, later, discord, status):
    discord.will_answer(status, {"message": "Unknown Webhook", "code": 10015})
    later(seconds=10)
    announce(posting, "Again.")
    later(days=1)
    assert len(discord.calls) == 1
    gm, task = posting.visitor(posting.gm), "so nothing is being posted"
    assert task in gm.read("campaign:home")
    assert task not in posting.visitor(posting.alice).read("campaign:home")
    connect(posting)
    assert task not in gm.read("campaign:home")


@pytest.mark.django_db(transaction=True)
def test_a_task_delivered_twice_sends_once_and_no_lock_is_held_while_it_does(later, discord):
    game = Game(Preset.BATTLETECH)
    connect(game)
    announce(game, "Won.")
    due = DueWork.objects.get()

    def act_and_deliver_again():
        discord.meanwhile = lambda: None
        announce(game, "Meanwhile.")
        due_work.carry_out(due.pk)
        connection.close()

    discord.meanwhile = act_and_deliver_again
    later(seconds=10)
    due_work.carry_out(due.pk)
    later(seconds=10)
    assert [said.splitlines()[2:] for said in discord.said] == [["- Won."], ["- Meanwhile."]]
