from email import message_from_bytes, policy
from smtplib import SMTPRecipientsRefused
from unittest import mock

import pytest
from django.test import Client

from campaign.armies.services import deputies
from campaign.core.registry import Waiting
from campaign.designs.condition import Condition
from campaign.models import Campaign, Membership, Outlet
from tests.support.campaigns.accounts import at_their_own_keyboard, give_address, link_in
from tests.support.campaigns.auction import plan_battle
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.discord import EVERY_KIND, connect

SEND = "django.core.mail.backends.locmem.EmailBackend.send_messages"


def subscribe(game, user, kinds=EVERY_KIND):
    give_address(user)
    game.visitor(user).post("campaign:notifications", kinds=kinds)


def test_without_a_mail_server_the_pages_say_so(game):
    alice = game.visitor(game.alice)
    for page in ("campaign:notifications", "/accounts/"):
        assert "cannot send email" in alice.read(page)


def test_nothing_goes_to_an_address_until_its_link_is_confirmed(game, mail_server, later):
    alice = at_their_own_keyboard(game.alice, game.pk)
    alice.post("/accounts/email/", email="alice@example.org", action_add="")
    alice.post("campaign:notifications", kinds=["your turn"])
    plan_battle(game)
    (asking,) = mail_server
    assert "Should mail for alice go to alice@example.org" in Visitor(None).read(link_in(asking))
    later(hours=1)
    assert len(mail_server) == 1

    assert "alice@example.org is confirmed" in words(Visitor(None).post(link_in(asking)))
    later(minutes=2)
    _, turn = mail_server
    assert (turn.to, turn.subject) == (["alice@example.org"], "[Test season] Your turn")
    assert turn.body.startswith(
        f"Your turn\n- Ravens: Pick units for Skirmish\n  https://stormcrow.example/c/{game.pk}/battles/"
    )


def test_w9_a_deputy_is_mailed_the_armys_turns(game, mail_server, later):
    deputy = Membership.objects.create(campaign_id=game.pk, user=account("carol"))
    game.by(game.alice, deputies.appoint, army=game.ravens, member=deputy)
    subscribe(game, deputy.user, ["your turn"])
    plan_battle(game)
    later(hours=1)
    assert "Ravens: Pick units" in mail_server[-1].body
    assert "Wolves" not in mail_server[-1].body


def test_each_player_gets_the_kinds_they_chose_and_only_their_own_deliveries(game, mail_server, later):
    subscribe(game, game.alice, ["deliveries"])
    subscribe(game, game.bob, ["deliveries", "results"])
    game.ship(game.unit(), to=game.ridge)
    game.advance()
    game.fight({game.unit(army): Condition() for army in (game.ravens, game.wolves)})
    later(minutes=2)
    assert {mail.to[0]: (mail.subject, mail.body.splitlines()[0]) for mail in mail_server} == {
        "alice@example.org": ("[Test season] Deliveries", "Arrivals · Ravens"),
        "bob@example.org": ("[Test season] Results", "Battles · Skirmish"),
    }


def test_a_chore_is_mailed_unless_its_owner_has_just_made_it(game, mail_server, awaited, later):
    subscribe(game, game.alice)
    subscribe(game, game.bob)
    awaited += [
        Waiting("Roll", "Roll", "/", army, holds_up_others=False) for army in (game.ravens, game.wolves)
    ]
    game.by(game.alice, lambda act: None)
    game.by_gm(lambda act: None)
    later(minutes=2)
    assert [mail.to for mail in mail_server] == [["bob@example.org"]]


def test_the_gm_is_mailed_when_the_webhook_is_deleted(game, mail_server, later, discord):
    subscribe(game, game.gm)
    connect(game)
    discord.will_answer(404)
    game.visitor(game.gm).post("campaign:test_webhook")
    later()
    later(minutes=2)
    assert "The Discord webhook no longer works" in mail_server[0].body


def test_one_click_stops_a_campaigns_mail_with_no_sign_in(game, mail_server, later):
    subscribe(game, game.alice)
    subscribe(game, game.bob)
    game.visitor(game.alice).post("campaign:test_mail")
    later()
    (mail,) = mail_server
    sent = message_from_bytes(mail.message().as_bytes(), policy=policy.default)
    url, reader = link_in(mail, "/mail/stop/"), Client(enforce_csrf_checks=True)
    assert sent["List-Unsubscribe"].strip() == f"<https://stormcrow.example{url}>"
    assert "Stop all mail from Test season?" in words(reader.get(url))
    assert Outlet.objects.count() == 2
    for _ in range(2):
        assert "Stopped" in words(reader.post(url, {"List-Unsubscribe": "One-Click"}))
    assert Outlet.objects.get().member.user == game.bob


def test_a_name_cannot_add_a_header_or_a_line(game, mail_server, later):
    subscribe(game, game.alice)
    Campaign.objects.update(name="Été\r\nBcc: eve@example.org =?utf-8?q?x?=")
    game.visitor(game.alice).post("campaign:test_mail")
    later()
    sent = message_from_bytes(mail_server[0].message().as_bytes(), policy=policy.default)
    assert sent["Subject"].strip() == "[Été Bcc: eve@example.org = ?utf-8?q?x?=] Test"
    assert (sent["Bcc"], sent.get_content_type()) == (None, "text/plain")
    assert "\nBcc" not in sent.get_content()


@pytest.mark.parametrize(
    ("error", "problem", "is_retried"),
    [
        (ConnectionRefusedError(), "could not be reached", True),
        (SMTPRecipientsRefused({"alice@example.org": (450, b"Later")}), "refused the address", True),
        (SMTPRecipientsRefused({"alice@example.org": (550, b"Unknown")}), "refused the address", False),
    ],
)
def test_the_gm_sees_whose_mail_fails_but_not_the_address(
    game, mail_server, later, error, problem, is_retried
):
    subscribe(game, game.alice)
    plan_battle(game)
    with mock.patch(SEND, side_effect=error):
        later(minutes=2)
    page = game.visitor(game.gm).read("campaign:notifications")
    assert f"alice The mail server {problem}" in page
    assert "example.org" not in page
    assert problem not in game.visitor(game.bob).read("campaign:notifications")
    later(seconds=30)
    assert len(mail_server) == is_retried


def test_a_discord_id_is_a_number_and_not_a_name(game):
    alice = game.visitor(game.alice)
    assert "not your Discord name" in words(alice.post("/accounts/", discord_id="@everyone"))
    alice.post("/accounts/", discord_id=" 111111111111111111 ")
    assert fresh(game.alice).discord_id == "111111111111111111"
