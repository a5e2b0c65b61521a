from unittest import mock

import pytest
from allauth.socialaccount.models import SocialAccount

from campaign.hosting import owner
from tests.support.campaigns.game import account
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.processes import free_port

SITE = "https://crow.example"
LOCAL = {"Host": "127.0.0.1"}
PROXIED = {"Host": "crow.example", "X-Forwarded-Proto": "https"}

pytestmark = pytest.mark.django_db


def page(headers=LOCAL):
    return Visitor(account("owner"), headers=headers).read("/server/")


def test_only_the_owner_is_shown_the_link_and_the_page(game):
    owner.hand_over(game.gm)
    owner.hand_over(game.bob)
    for user, status in [(game.bob, 200), (game.gm, 403), (game.alice, 403)]:
        assert Visitor(user).get("/server/").status_code == status
        assert ("Your server" in Visitor(user).read("/")) == (status == 200)
    assert "No account yet?" in words(Visitor(None).get("/server/"))


@pytest.mark.parametrize(
    ("variables", "headers", "said"),
    [
        ({}, LOCAL, "Not set up Only this computer"),
        ({"ALLOWED_HOSTS": "*"}, LOCAL, "Not set up The site’s address is not set"),
        ({"SITE_URL": "http://crow.example"}, LOCAL, "unencrypted"),
        ({"SITE_URL": SITE, "ALLOWED_HOSTS": "other.example"}, LOCAL, "or add crow.example to it"),
        ({"SITE_URL": SITE, "HTTPS": "false"}, LOCAL, "but STORMCROW_HTTPS is false"),
        ({"SITE_URL": SITE}, LOCAL, f"{SITE}/server/"),
        ({"SITE_URL": SITE}, PROXIED, "Needs fixing Your proxy does not say who is visiting"),
        ({"SITE_URL": SITE}, PROXIED | {"X-Forwarded-For": "192.0.2.7"}, "Address OK"),
    ],
)
def test_the_address(start_with, variables, headers, said):
    start_with(**variables)
    assert said in page(headers)


def test_mail(settings):
    assert "Mail Not set up" in page()
    settings.SENDS_MAIL = True
    assert "not delivered" in page()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.EMAIL_HOST_PASSWORD = (
        "127.0.0.1",
        free_port(),
        "hunter2",
    )
    assert "Mail Needs fixing The mail server could not be reached" in page()
    with mock.patch("smtplib.SMTP"):
        said = page()
    assert ("Mail OK" in said, "hunter2" in said) == (True, False)


def test_discord(settings):
    settings.SITE_URL = SITE
    assert "Discord Not set up" in page()
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "hunter2", "secret": "1"}}}
    assert ("Discord Needs fixing" in page(), "hunter2" in page()) == (True, False)
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "1", "secret": "hunter2"}}}
    assert f"{SITE}/accounts/discord/login/callback/" in page()
    SocialAccount.objects.create(user=account("owner"), provider="discord", uid="1")
    assert "Discord OK" in page()


@pytest.mark.parametrize(("megabytes", "state"), [(5000, "OK"), (100, "Check this"), (1, "Needs fixing")])
def test_the_disk(megabytes, state):
    with mock.patch("shutil.disk_usage", return_value=mock.Mock(free=megabytes * 2**20)):
        assert f"Disk {state}" in page()
