from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from campaign.models import Campaign, DesignImport, Invitation
from campaign.web import limits
from tests.support.files.designs import sample_mtf
from tests.support.pages.visitor import words

pytestmark = pytest.mark.once
PASSWORD = "correct horse"


@pytest.fixture(autouse=True)
def clock():
    with time_machine.travel(timezone.now(), tick=False) as traveller:
        yield traveller


def sign_in(name, password, address="192.0.2.1"):
    return Client(REMOTE_ADDR=address).post("/accounts/login/", {"login": name, "password": password})


def visit_a_link(**request):
    return Client(**request).get("/join/no-such-link/").status_code


def test_five_wrong_passwords_shut_an_account_for_five_minutes(game, clock):
    game.alice.set_password(PASSWORD)
    game.alice.save()
    for number in range(5):
        assert "not correct" in words(sign_in("alice", "wrong", f"192.0.2.{number}"))
    assert "Too many failed" in words(sign_in("alice", PASSWORD, "192.0.2.99"))
    clock.shift(timedelta(minutes=5, seconds=1))
    assert sign_in("alice", PASSWORD).status_code == 302


def test_one_address_cannot_try_many_accounts(db):
    said = [words(sign_in(f"name{number}", "wrong")) for number in range(11)]
    assert ["Too many failed" in each for each in said] == [False] * 10 + [True]
    assert "not correct" in words(sign_in("another", "wrong", "192.0.2.2"))


def test_a_gm_makes_only_so_many_invitations_and_is_told_when_to_come_back(game, clock):
    gm = game.visitor(game.gm)

    def invite():
        return gm.client.post(gm.url("campaign:invite"), {"form_key": f"key {Invitation.objects.count()}"})

    for _ in range(limits.NEW_INVITATIONS.most):
        assert invite().status_code == 302
    clock.shift(timedelta(minutes=7))
    refused = invite()
    assert (refused.status_code, refused["Retry-After"]) == (429, "180")
    assert "The limit is 30 new invitation links in 10 minutes. Wait 3 minutes" in words(refused)
    assert Invitation.objects.count() == 30
    clock.shift(timedelta(minutes=3, seconds=1))
    assert invite().status_code == 302


@pytest.mark.parametrize(
    ("address", "same_visitor", "another"),
    [
        ({"REMOTE_ADDR": "2001:db8::1"}, {"REMOTE_ADDR": "2001:db8::2"}, {"REMOTE_ADDR": "2001:db8:1::1"}),
        (
            {"HTTP_X_FORWARDED_FOR": "192.0.2.1"},
            {"HTTP_X_FORWARDED_FOR": "198.51.100.7, 192.0.2.1"},
            {"HTTP_X_FORWARDED_FOR": "192.0.2.2"},
        ),
    ],
)
def test_visits_to_invitation_links_are_counted_by_household(db, settings, address, same_visitor, another):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 1
    assert {visit_a_link(**address) for _ in range(limits.INVITATION_VISITS.most)} == {404}
    assert (visit_a_link(**same_visitor), visit_a_link(**another)) == (429, 404)


def test_uploads_are_counted_for_each_account_and_other_forms_are_not(game):
    def upload(visitor, content):
        file = SimpleUploadedFile("one.mtf", content)
        return visitor.post("campaign:upload", uploads=file).status_code

    gm = game.visitor(game.gm)
    assert {upload(gm, b"Dear diary") for _ in range(limits.UPLOADS.most)} == {200}
    assert (upload(gm, sample_mtf()), DesignImport.objects.count()) == (429, 0)
    assert upload(game.visitor(game.alice), sample_mtf()) == 403
    assert gm.post("campaign:reveal_seed").status_code == 200


@pytest.mark.parametrize("forwarded_for", ["192.0.2.1", "unknown, 192.0.2.1"])
@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/", "/quick/", "/join/no-such-link/"])
def test_too_few_forwarded_addresses_are_refused_by_name(db, settings, path, forwarded_for):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = 2
    visitor = Client(HTTP_X_FORWARDED_FOR=forwarded_for)
    refused = visitor.post(path, {"login": "alice", "password": PASSWORD})
    assert refused.status_code == 400
    assert "STORMCROW_PROXIES is 2, but the X-Forwarded-For header" in words(refused)
    assert visitor.get("/healthz").status_code == 200


def test_campaigns_started_loaded_and_sampled_share_one_limit_for_each_account(game):
    def start(visitor, path="/start/"):
        fields = {"name": "One more", "preset": "starmarines", "form_key": f"key {Campaign.objects.count()}"}
        return visitor.client.post(path, fields)

    gm = game.visitor(game.gm)
    assert {start(gm).status_code for _ in range(20)} == {302}
    for path in ("/start/", "/sample/", "/load/"):
        assert "The limit is 20 new campaigns in 10 minutes" in words(start(gm, path))
    assert Campaign.objects.count() == 1 + 20
    assert start(game.visitor(game.alice)).status_code == 302


def test_what_was_counted_while_the_clock_was_a_year_ahead_is_forgotten(db, clock):
    clock.shift(timedelta(days=365))
    assert [visit_a_link() for _ in range(limits.INVITATION_VISITS.most + 1)][-1] == 429
    clock.shift(timedelta(days=-365))
    assert visit_a_link() == 404
