from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from tests.support.campaigns.accounts import PASSWORD, at_their_own_keyboard, give_address, link_in
from tests.support.campaigns.game import account
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor, words

EMAIL = "/accounts/email/"


def add(visitor, address):
    return visitor.post(EMAIL, email=address, action_add="")


def test_an_address_is_added_from_your_account_after_the_password_and_confirmed_by_a_button(
    alice, mailoutbox
):
    visitor = Visitor(alice)
    asked = visitor.post(EMAIL, email="Alice@Example.org", action_add="")
    assert "Enter your password" in words(asked)
    assert (alice.unconfirmed_email, mailoutbox) == ("", [])
    page = visitor.send(form_on(asked, "account_reauthenticate"), password=PASSWORD)
    assert "A link is on its way to alice@example.org" in words(page)

    link = link_in(mailoutbox[0])
    assert "Should mail for Alice go to alice@example.org" in Visitor(None).read(link)
    assert alice.confirmed_email == ""
    assert "Your address alice@example.org is confirmed" in words(visitor.post(link))
    assert alice.confirmed_email == "alice@example.org"
    assert "no longer works" in words(visitor.post(link))


def test_the_old_address_is_used_until_the_new_one_is_confirmed(alice, mailoutbox):
    give_address(alice, "old@example.org")
    add(at_their_own_keyboard(alice), "new@example.org")
    assert (alice.confirmed_email, alice.unconfirmed_email) == ("old@example.org", "new@example.org")
    Visitor(None).post(link_in(mailoutbox[0]))
    assert (alice.confirmed_email, alice.unconfirmed_email) == ("new@example.org", "")


def test_two_accounts_can_confirm_one_address(alice, mailoutbox):
    child = account("child")
    give_address(child, "home@example.org")
    add(at_their_own_keyboard(alice), "home@example.org")
    Visitor(None).post(link_in(mailoutbox[0]))
    assert alice.confirmed_email == child.confirmed_email == "home@example.org"


def test_the_page_removes_an_address(alice):
    give_address(alice, "old@example.org")
    visitor = at_their_own_keyboard(alice)
    page = visitor.send(form_on(visitor.get("/accounts/"), "account_email"))
    assert "old@example.org is no longer on your account" in words(page)
    assert alice.confirmed_email == ""


def test_a_mistyped_address_is_refused_and_kept_in_its_field(alice):
    page = add(at_their_own_keyboard(alice), "alice@example")
    assert "Enter a valid email address" in words(page)
    assert form_on(page, "account_email").fields["email"] == ["alice@example"]


@pytest.mark.parametrize("spoil", ["age", "another address", "a changed letter", "the stop link"])
def test_a_spoilt_link_confirms_nothing(alice, mailoutbox, time_machine, spoil):
    visitor = at_their_own_keyboard(alice)
    add(visitor, "alice@example.org")
    link = link_in(mailoutbox[0])
    if spoil == "age":
        time_machine.move_to(timezone.now() + timedelta(days=3, seconds=2))
    elif spoil == "another address":
        add(visitor, "other@example.org")
    elif spoil == "a changed letter":
        link = link.replace("/confirm-email/", "/confirm-email/x")
    else:
        link = link_in(mailoutbox[0], "/mail/stop/").replace("/stop/", "/confirm/")
    assert "That link no longer works" in words(visitor.post(link))
    assert alice.confirmed_email == ""


def test_at_most_five_links_are_sent_in_an_hour(alice, mailoutbox):
    give_address(alice, "alice@example.org", is_confirmed=False)
    visitor = Visitor(alice)
    again = form_on(visitor.get("/accounts/"), "account_email")
    pages = [visitor.send(again) for _ in range(6)]
    assert len(mailoutbox) == 5
    assert "At most 5 links are sent in an hour" in words(pages[-1])


def test_a_stranger_who_is_sent_a_link_can_take_their_address_off_and_no_other(alice, mailoutbox):
    give_address(alice, "alice@example.org")
    add(at_their_own_keyboard(alice), "stranger@example.org")
    Visitor(None).post(link_in(mailoutbox[0], "/mail/stop/"))
    assert (alice.confirmed_email, alice.unconfirmed_email) == ("alice@example.org", "")


def test_a_link_that_could_not_be_sent_is_owned_up_to(alice):
    with mock.patch("django.core.mail.backends.locmem.EmailBackend.send_messages", side_effect=TimeoutError):
        page = words(add(at_their_own_keyboard(alice), "alice@example.org"))
    assert "Your address is saved. The link to confirm it was not sent." in page
    assert "on its way" not in page


def test_without_a_mail_server_no_address_is_taken(alice, settings, mailoutbox):
    settings.SENDS_MAIL = False
    assert "cannot send email" in words(add(at_their_own_keyboard(alice), "alice@example.org"))
    assert (alice.unconfirmed_email, mailoutbox) == ("", [])
