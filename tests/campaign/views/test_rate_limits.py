from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from campaign.models import DesignImport, Invitation
from campaign.views import limits
from tests.support.designs import sample_mtf
from tests.support.visitor import words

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
