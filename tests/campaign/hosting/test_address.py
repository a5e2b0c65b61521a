"""What follows from the site's address. These requests are made in this process, and reach no network."""

import pytest
from django.test import Client

from campaign.config.operating import serving
from campaign.people.services import invitations
from tests.support.campaigns.game import account
from tests.support.pages.visitor import Visitor, hidden_value

SITE = "https://crow.example"
THROUGH_A_PROXY = {"Host": "crow.example", "X-Forwarded-Proto": "https", "X-Forwarded-For": "192.0.2.7"}
ON_THE_INTERNET = "192.88.99.1"  # The ranges for examples count as private. This one is public, and retired.


def test_the_address_alone_gives_hosts_https_and_secure_cookies(start_with):
    start_with(SITE_URL=SITE)
    page = Client().get("/accounts/login/", headers=THROUGH_A_PROXY)
    assert (page.status_code, page.cookies["csrftoken"]["secure"]) == (200, True)
    assert "max-age" in page["Strict-Transport-Security"]
    assert Client().get("/", headers=THROUGH_A_PROXY | {"Host": "other.example"}).status_code == 400


@pytest.mark.parametrize(
    ("host", "path", "answer"),
    [
        ("crow.example", "/start/?a=1", (301, f"{SITE}/start/?a=1")),
        ("192.168.1.5:8000", "/", (302, f"{SITE}/")),
        ("127.0.0.1", "/", (200, None)),
        ("crow.example", "/healthz", (200, None)),
    ],
)
def test_plain_http_leads_to_the_address_except_on_the_machine_itself(start_with, host, path, answer):
    start_with(SITE_URL=SITE)
    page = Client().get(path, headers={"Host": host})
    assert (page.status_code, page.get("Location")) == answer


@pytest.mark.parametrize(
    ("variables", "peer", "is_believed"),
    [
        ({}, "127.0.0.1", True),
        ({}, "172.17.0.1", True),
        ({}, "::ffff:10.0.0.1", True),
        ({}, ON_THE_INTERNET, False),
        ({"HTTPS": "true"}, ON_THE_INTERNET, True),
        ({"PROXIES": "1"}, ON_THE_INTERNET, True),
    ],
)
def test_whose_forwarded_headers_are_believed(start_with, variables, peer, is_believed):
    start_with(SITE_URL=SITE, **variables)
    request = Client(REMOTE_ADDR=peer).get("/", headers=THROUGH_A_PROXY).wsgi_request
    assert (request.is_secure(), "HTTP_X_FORWARDED_FOR" in request.META) == (is_believed, is_believed)


@pytest.mark.parametrize(("origin", "status"), [(SITE, 200), ("https://other.example", 403)])
def test_forms_work_behind_a_proxy_that_drops_the_host(start_with, origin, status):
    start_with(SITE_URL=SITE)
    browser = Client(enforce_csrf_checks=True, headers=THROUGH_A_PROXY | {"Host": "127.0.0.1:8000"})
    token = hidden_value(browser.get("/accounts/login/"), "csrfmiddlewaretoken")
    sent = browser.post("/accounts/login/", {"csrfmiddlewaretoken": token}, headers={"Origin": origin})
    assert sent.status_code == status


@pytest.mark.parametrize(
    ("typed", "host"),
    [("https://Krähe.example", "xn--krhe-moa.example"), ("HTTPS://crow.example:443/", "crow.example")],
)
def test_the_address_is_taken_as_a_browser_sends_it(start_with, settings, typed, host):
    start_with(SITE_URL=typed)
    assert Client().get("/accounts/login/", headers=THROUGH_A_PROXY | {"Host": host}).status_code == 200
    assert [f"https://{host}"] == settings.CSRF_TRUSTED_ORIGINS


def test_each_variable_wins_over_what_follows_from_the_address(start_with, settings):
    start_with(SITE_URL=SITE, HTTPS="false", PROXIES="2", ALLOWED_HOSTS="other.example")
    assert Client().get("/", headers={"Host": "other.example"}).status_code == 200
    assert Client().get("/", headers={"Host": "crow.example"}).status_code == 400
    assert (settings.ALLAUTH_TRUSTED_PROXY_COUNT, settings.SESSION_COOKIE_SECURE) == (2, False)


def test_https_needs_no_address(start_with):
    start_with(HTTPS="true", ALLOWED_HOSTS="crow.example")
    page = Client().get("/", headers={"Host": "crow.example"})
    assert (page.status_code, page["Location"]) == (301, f"{SITE}/")


@pytest.mark.parametrize(
    ("host", "variables", "names"),
    [
        ("0.0.0.0", {}, ["*"]),
        ("0.0.0.0", {"SITE_URL": SITE}, ["crow.example"]),
        ("0.0.0.0", {"SITE_URL": SITE, "HTTPS": "true"}, ["*"]),
        ("::", {"SITE_URL": "http://crow.example"}, ["*"]),
        ("fd00::5", {"SITE_URL": SITE}, ["[fd00::5]", "crow.example"]),
    ],
)
def test_the_names_that_serve_answers_to(start_with, host, variables, names):
    start_with(**variables)
    assert serving._names_when_listening_on(host) == names


def test_a_gm_at_the_machine_is_given_invitation_links_that_others_can_open(game, start_with):
    start_with(SITE_URL=SITE)
    invitation = game.by_gm(invitations.invite, as_gm=False)
    page = Visitor(account("gm"), game.pk, HTTP_HOST="127.0.0.1").get("campaign:people")
    assert f'value="{SITE}{invitation.get_absolute_url()}"' in page.text
