from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from campaign.config import cli
from campaign.models import User
from campaign.people.services import guests
from tests.support.campaigns.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    ask_for_reset,
    at_their_own_keyboard,
    choose_new_password,
    give_address,
    give_password,
    link_in,
    signed_in_as,
)
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import Visitor, words

LOCKED = "Too many failed sign-ins. Wait 5 minutes"


def sign_in(password, **headers):
    fields = {"login": "alice", "password": password}
    return words(Visitor(None).client.post("/accounts/login/", fields, follow=True, **headers))


@pytest.fixture
def stormcrow(db, capsys):
    """The command, in this process and on the tests' database. Returns what it printed."""

    def run(*arguments):
        with (
            mock.patch("campaign.config.operating.startup.database_ready"),
            mock.patch("sys.argv", ["stormcrow"]),
        ):
            assert cli.main(arguments) == 0
        return capsys.readouterr().out.strip()

    with (
        mock.patch("getpass.getpass", return_value=NEW_PASSWORD),
        mock.patch("django.db.connections.close_all"),
    ):
        yield run


def test_a_mailed_link_sets_a_new_password_once_and_ends_other_sessions(alice, mailoutbox):
    give_address(alice, "alice@example.org")
    elsewhere = Visitor(alice)
    assert 'href="/accounts/password/reset/"' in Visitor(None).get("/accounts/login/").text
    ask_for_reset("ALICE@example.org")
    (mail,) = mailoutbox
    assert (mail.to, mail.subject) == (["alice@example.org"], "Reset your Stormcrow password")
    assert signed_in_as(choose_new_password(link_in(mail))) == alice
    assert fresh(alice).check_password(NEW_PASSWORD)
    assert signed_in_as(elsewhere).is_anonymous
    assert "That link no longer works" in Visitor(None).read(link_in(mail))


def test_a_link_lasts_a_day(alice, mailoutbox, time_machine):
    give_address(alice, "alice@example.org")
    ask_for_reset("alice@example.org")
    time_machine.move_to(timezone.now() + timedelta(hours=23))
    assert "This is for the account Alice" in Visitor(None).read(link_in(mailoutbox[0]))
    time_machine.shift(timedelta(hours=2))
    assert "That link no longer works" in Visitor(None).read(link_in(mailoutbox[0]))


def test_only_a_confirmed_address_is_mailed_and_the_page_does_not_say_which(alice, mailoutbox):
    give_address(alice, "alice@example.org")
    give_address(alice, "typo@example.org", is_confirmed=False)
    User.objects.create(username="bob", email="copied@example.org")
    pages = {words(ask_for_reset(f"{name}@example.org")) for name in ("alice", "typo", "copied", "nobody")}
    assert len(pages) == 1
    assert "If that address is confirmed" in pages.pop()
    assert [mail.to for mail in mailoutbox] == [["alice@example.org"]]


def test_a_shared_address_gets_a_link_for_each_account(alice, mailoutbox):
    for user in (alice, account("child")):
        give_address(user, "home@example.org")
    ask_for_reset("home@example.org")
    assert sorted(mail.body.split("“")[1].split("”")[0] for mail in mailoutbox) == ["Alice", "child"]


def test_the_link_leads_to_the_configured_site_whatever_host_was_asked(alice, mailoutbox, settings):
    settings.ALLOWED_HOSTS = ["*"]
    give_address(alice, "alice@example.org")
    ask_for_reset("alice@example.org", HTTP_HOST="elsewhere.example")
    assert "https://stormcrow.example/accounts/password/reset/key/" in mailoutbox[0].body
    assert "elsewhere" not in mailoutbox[0].message().as_string()


def test_one_address_is_sent_only_three_links_in_ten_minutes(alice, mailoutbox):
    give_address(alice, "alice@example.org")
    assert [ask_for_reset("alice@example.org").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert len(mailoutbox) == 3


def test_without_mail_the_pages_say_whom_to_ask(alice, settings, mailoutbox):
    settings.SENDS_MAIL = False
    give_address(alice, "alice@example.org")
    for page in (Visitor(None).get("/accounts/login/"), ask_for_reset("alice@example.org")):
        assert "Ask the person who runs this server for a reset link" in words(page)
    assert mailoutbox == []


@pytest.mark.parametrize("way", ["mail", "resetlink", "changepassword"])
def test_every_way_to_a_new_password_lifts_the_lock_out(alice, mailoutbox, stormcrow, way):
    give_address(alice, "alice@example.org")
    for _ in range(12):
        sign_in("wrong")
    assert LOCKED in sign_in(PASSWORD)
    if way == "mail":
        ask_for_reset("alice@example.org")
        choose_new_password(link_in(mailoutbox[0]))
    elif way == "resetlink":
        choose_new_password(stormcrow("resetlink", "alice").removeprefix("https://stormcrow.example"))
    else:
        stormcrow("changepassword", "alice")
    assert "Sign out" in sign_in(NEW_PASSWORD)


def test_the_lock_out_holds_under_each_of_the_sites_names(alice):
    for _ in range(5):
        sign_in("wrong", HTTP_HOST="localhost")
    assert LOCKED in sign_in(PASSWORD, HTTP_HOST="127.0.0.1")


def test_the_commands_take_the_exact_name_first_and_never_a_guest(alice, stormcrow):
    twin = account("alice")
    stormcrow("changepassword", "alice")
    assert fresh(twin).check_password(NEW_PASSWORD)
    assert fresh(alice).check_password(PASSWORD)
    for name in ("ALICE", "nobody", guests.create().username):
        with pytest.raises(SystemExit, match=f"'{name}' does not exist"):
            stormcrow("resetlink", name)


def test_a_gm_who_claims_a_players_address_gets_no_way_into_their_account(game, mailoutbox):
    give_password(game.alice)
    give_address(game.alice)
    gm = at_their_own_keyboard(game.gm, game.pk)
    gm.post("/accounts/email/", email="alice@example.org", action_add="")
    ask_for_reset("alice@example.org")
    assert [mail.to for mail in mailoutbox] == [["alice@example.org"]] * 2
    assert "“alice”" in mailoutbox[1].body
    for route in ("campaign:people", "campaign:notifications"):
        assert "/password/reset/key/" not in gm.get(route).text
    gm.post("/accounts/email/", email="alice@example.org", action_remove="")
    assert game.alice.confirmed_email == "alice@example.org"
