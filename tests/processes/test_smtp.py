"""Mail through a real SMTP server, set up from the environment as an operator would."""

import re

import pytest
from environ import Env

from campaign.notices.letters import Letter
from campaign.notices.services import mail
from campaign.rules.notices import SendStatus
from tests.support.campaigns.accounts import (
    NEW_PASSWORD,
    PASSWORD,
    TYPED_TWICE,
    ask_for_reset,
    at_their_own_keyboard,
    give_address,
)
from tests.support.pages.visitor import words
from tests.support.servers import smtp
from tests.support.servers.installation import Installation
from tests.support.servers.processes import free_port
from tests.support.servers.remote import Remote

pytestmark = pytest.mark.once


@pytest.fixture
def server(tmp_path):
    with smtp.smtp_server(tmp_path) as running:
        yield running


def first_link(letter):
    return re.search(r"http://\S+", letter.get_content())[0]


def test_a_confirmation_a_campaigns_notice_and_a_reset_all_arrive(server, tmp_path):
    port = free_port()
    stormcrow = Installation(
        tmp_path / "data",
        STORMCROW_EMAIL_URL=server.url(),
        STORMCROW_EMAIL_FROM="The Yard <yard@example.org>",
        STORMCROW_SITE_URL=f"http://127.0.0.1:{port}",
        SSL_CERT_FILE=str(server.certificate),
    )
    with stormcrow.serving(port) as site:
        alice = Remote(site)

        def fill(url, field, person=alice, **typed):
            return person.submit(person.open(url).form_with(field), **typed)

        fill("/accounts/signup/", "username", username="Alice", password1=PASSWORD, password2=PASSWORD)
        fill(fill("/accounts/", "action_add", email="alice@example.org"), "password", password=PASSWORD)
        confirmation = server.next_mail()
        assert (confirmation["From"], confirmation["To"]) == (
            "The Yard <yard@example.org>",
            "alice@example.org",
        )
        fill(first_link(confirmation), "csrfmiddlewaretoken")

        home = fill("/start/", "name", name="Été", preset="battletech", time_zone="UTC")
        notifications = next(link for link in alice.open(f"{home}more/").links if "notifications" in link)
        fill(notifications, "based_on", kinds="weekly digest")
        alice.submit(next(form for form in alice.open(notifications).forms if "test" in form.action))
        notice = server.next_mail()
        assert (notice["Subject"], first_link(notice)) == ("[Été] Test", site + home)

        locked_out = Remote(site)
        fill("/accounts/password/reset/", "email", locked_out, email="alice@example.org")
        fill(first_link(server.next_mail()), "password1", locked_out, **TYPED_TWICE)
        assert fill("/accounts/login/", "login", Remote(site), login="alice", password=NEW_PASSWORD) == "/"

        printed = stormcrow.output("resetlink", "alice")
        assert Remote(site).open(printed).form_with("password1")["username"] == "Alice"


@pytest.mark.parametrize(
    ("url_parts", "is_trusted", "problem"),
    [
        ({"password": "wrong"}, True, "The mail server refused this site’s password."),
        ({"password": "pässword"}, True, "name and password for the mail server must be plain ASCII."),
        ({"scheme": "smtp"}, True, "The mail server does not offer the STARTTLS or sign-in"),
        ({}, False, "This site does not trust the mail server’s certificate."),
    ],
)
def test_a_wrong_setting_is_named_and_news_is_kept_for_another_try(
    game, server, settings, monkeypatch, url_parts, is_trusted, problem
):
    if is_trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(server.certificate))
    settings.SENDS_MAIL, settings.SITE_URL = True, "https://stormcrow.example"
    for name, value in Env.email_url_config(server.url(**url_parts)).items():
        setattr(settings, name, value)
    give_address(game.alice)

    assert problem in words(
        at_their_own_keyboard(game.bob).post("/accounts/email/", email="bob@example.org", action_add="")
    )
    for address in ("alice@example.org", "nobody@example.org"):
        assert problem in words(ask_for_reset(address))
    outcome = mail.send(game.alice, Letter("News", "Your turn"), campaign=game.campaign)
    assert outcome.verdict is SendStatus.FAILED
    assert problem in outcome.problem
    assert server.received == []
