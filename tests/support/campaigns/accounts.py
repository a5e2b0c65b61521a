"""Accounts with passwords and addresses, and the links that are mailed to them."""

import re
import threading

from allauth.account.models import EmailAddress

from campaign.notices.services.account_mail import RESET_THREAD
from tests.support.pages.visitor import Visitor

PASSWORD = "salvage-yard-9"
NEW_PASSWORD = "a new passphrase"
TYPED_TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}


def give_password(user):
    user.set_password(PASSWORD)
    user.save()


def give_address(user, address=None, *, is_confirmed=True):
    address = address or f"{user}@example.org"
    return EmailAddress.objects.create(user=user, email=address, verified=is_confirmed, primary=is_confirmed)


def at_their_own_keyboard(user, campaign_id=None):
    """Signed in, and has just given the password that a change to the account asks for."""
    give_password(user)
    visitor = Visitor(user, campaign_id)
    visitor.post("/accounts/reauthenticate/", password=PASSWORD)
    return visitor


def signed_in_as(visitor):
    return visitor.get("/").wsgi_request.user


def link_in(mail, path="/accounts/"):
    return re.search(rf"https://stormcrow\.example({path}\S+)", mail.body)[1]


def ask_for_reset(address, **headers):
    """Returns the page, once any mail has gone."""
    page = Visitor(None).client.post("/accounts/password/reset/", {"email": address}, follow=True, **headers)
    for thread in threading.enumerate():
        if thread.name == RESET_THREAD:
            thread.join()
    return page


def choose_new_password(link):
    visitor = Visitor(None)
    visitor.post(visitor.get(link).wsgi_request.path, **TYPED_TWICE)
    return visitor
