"""Errors that arise before a route is reached, or outside it."""

from datetime import timedelta
from pathlib import Path

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from campaign.api.errors import ErrorCode
from campaign.rules.refusal import RefusalCode
from campaign.web import limits
from tests.support.files.mul import upload
from tests.support.pages.program import ROOT, Program, error_of

pytestmark = pytest.mark.once
ADVANCE = "/campaign/advance"


def test_every_refusal_has_a_code_and_the_manual_lists_every_code():
    renamed = {code: ErrorCode.of(code) for code in RefusalCode if ErrorCode.of(code).name != code.name}
    assert renamed == {RefusalCode.NOT_A_MEMBER: ErrorCode.BAD_TOKEN}
    manual = (Path(__file__).resolve().parents[2] / "docs/api.md").read_text(encoding="utf-8")
    rows = {line.split("|")[1].strip(): line for line in manual.splitlines() if line.startswith("| ")}
    assert [code for code in ErrorCode if f"`{code}`" not in rows[str(code.status)]] == []


def test_an_unknown_address_and_a_wrong_method(gm):
    for path in ("/nothing", "/armies/", "/armies/first"):
        assert error_of(gm.get(path)) == error_of(gm.send(path, {})) == (404, "not_found")
        assert "No route has this address" in gm.get(path).json()["message"]
    assert "no such thing in this campaign" in gm.get("/armies/999999").json()["message"]
    wrong = gm.get(ADVANCE)
    assert (*error_of(wrong), wrong["Allow"]) == (405, "method_not_allowed", "POST")
    assert int(wrong["Content-Length"]) == len(wrong.content)


@pytest.mark.parametrize("body", ["{", "from_week=1", "[" * 100_000], ids=["cut off", "a form", "too deep"])
def test_a_body_that_is_not_json(gm, body):
    assert error_of(gm.send(ADVANCE, body)) == (400, "malformed_request")


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ("", "body"),
        ("[]", "body"),
        ("null", "body"),
        ("{}", "from_week"),
        ('{"from_week": NaN}', "from_week"),
    ],
)
def test_json_of_the_wrong_shape(gm, body, field):
    refusal = gm.send(ADVANCE, body)
    assert (*error_of(refusal), refusal.json()["field"]) == (422, "invalid_input", field)


def test_a_field_whose_name_is_not_valid_unicode(gm):
    assert error_of(gm.send(ADVANCE, r'{"from_week": 1, "\ud800": 1}')) == (422, "invalid_input")


def test_a_change_needs_a_key(gm):
    refusal = gm.client.post(ROOT + ADVANCE, {"from_week": 1}, content_type="application/json")
    assert (*error_of(refusal), refusal.json()["field"]) == (422, "invalid_input", "Idempotency-Key")


def test_a_body_that_is_too_large_is_refused_by_its_limit(gm):
    large = gm.send(ADVANCE, " " * 3_000_000)
    assert error_of(large) == (413, "too_large")
    assert "2.5 MB" in large.json()["message"]
    stated = {"CONTENT_LENGTH": str(2 * limits.MAX_UPLOAD_BYTES)}
    large = gm.client.post(f"{ROOT}/battles/1/armies/1/results", {}, **stated)
    assert error_of(large) == (413, "too_large")
    assert "100 MB" in large.json()["message"]


def test_an_upload_that_cannot_be_taken_apart(gm):
    broken = gm.client.generic("POST", f"{ROOT}/battles/1/armies/1/results", "x", "multipart/form-data")
    assert error_of(broken) == (400, "malformed_request")


def test_requests_are_counted_for_each_account_whatever_its_token(game, alice, bob, monkeypatch):
    monkeypatch.setattr("campaign.api.access.API_REQUESTS", limits.Rate("API requests", 3))
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(3):
            alice.read("/campaign")
        clock.shift(timedelta(minutes=4))
        refusal = Program.of(game, game.alice).get("/campaign")
        assert (*error_of(refusal), refusal["Retry-After"]) == (429, "rate_limited", "360")
        bob.read("/campaign")
        clock.shift(timedelta(minutes=6))
        alice.read("/campaign")


def test_uploads_share_their_limit_with_the_pages(game, alice):
    for _ in range(limits.UPLOADS.most):
        limits.UPLOADS.seconds_to_wait(game.alice.pk)
    assert error_of(alice.upload("/battles/1/armies/1/results", upload(b"x"))) == (429, "rate_limited")
    alice.read("/campaign")


@pytest.mark.parametrize(
    ("fault", "expected"), [(KeyError, (500, "server_error")), (OperationalError, (503, "unavailable"))]
)
def test_a_fault_of_the_server_says_nothing_of_its_cause_and_logs_no_token(
    gm, monkeypatch, caplog, fault, expected
):
    def fail(campaign):
        raise fault("the cause")

    monkeypatch.setattr("campaign.api.views.campaigns.next_advance", fail)
    gm.client.raise_request_exception = False
    response = gm.get("/campaign")
    assert error_of(response) == expected
    assert "the cause" not in response.text
    assert "the cause" in caplog.text
    assert gm.token not in caplog.text
