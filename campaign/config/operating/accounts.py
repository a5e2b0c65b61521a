"""The operator's commands about one account: for a forgotten password, and to hand the server over."""

import sys
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.management import execute_from_command_line
from django.urls import reverse

from campaign.config.operating import startup

if TYPE_CHECKING:
    from campaign.models import User


def change_password(*, name: str) -> int:
    with startup.database_ready():
        from campaign.people.services import passwords

        user = _account(name)
        execute_from_command_line(["stormcrow", "changepassword", "--", user.username])  # Exits if it fails.
        passwords.revoke_api_tokens(user)
    return 0


def print_reset_link(*, name: str) -> int:
    """The link alone goes to standard output, so that a script can take it."""
    with startup.database_ready():
        from allauth.account.forms import default_token_generator
        from allauth.account.utils import user_pk_to_url_str

        user = _account(name)
        keys = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
        print(settings.SITE_URL + reverse("account_reset_password_from_key", args=keys))
    hours = settings.PASSWORD_RESET_TIMEOUT // 3600
    print(f"Send this to {user} and nobody else. It works once, within {hours} hours.", file=sys.stderr)
    if not settings.SITE_URL:
        print("Put the site’s address in front of it, or set STORMCROW_SITE_URL.", file=sys.stderr)
    return 0


def set_owner(*, name: str) -> int:
    with startup.database_ready():
        from campaign.hosting import owner

        owner.hand_over(user := _account(name))
    print(f"{user} now owns the server.")
    return 0


def _account(name: str) -> "User":
    from campaign.people.selectors import accounts

    if not (user := accounts.named(name)):
        raise SystemExit(f"The account '{name}' does not exist.")
    return user
