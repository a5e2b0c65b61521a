"""Reading settings from the environment. A wrong one is named, but never shown: it may hold a password."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

PREFIX = "STORMCROW_"
NAMES = (
    "ALLOWED_HOSTS",
    "BROKER_URL",
    "DATA_DIR",
    "DEBUG",
    "DISCORD_CLIENT_ID",
    "DISCORD_SECRET",
    "EMAIL_FROM",
    "EMAIL_URL",
    "HTTPS",
    "OPEN_SIGNUP",
    "PROXIES",
    "PULSE_FILE",
    "SECRET_KEY",
    "SITE_URL",
)
_YES = ("true", "yes", "on", "1")
_NO = ("false", "no", "off", "0")
_HOST_NAME = re.compile(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+\]", re.IGNORECASE)


def load_settings() -> None:
    """Every process starts here, so that a wrong setting ends it with one line and no traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    try:
        settings.DEBUG  # noqa: B018 - Django reads the settings at their first use.
    except ImproperlyConfigured as problem:
        raise SystemExit(str(problem)) from None


def misspelt_settings() -> Iterator[str]:
    """A warning for each variable that looks like a setting and is none. Kubernetes adds some by itself."""
    for variable in sorted(os.environ):
        name = variable.removeprefix(PREFIX)
        if name != variable and name not in NAMES:
            hint = "".join(f" Did you mean {PREFIX}{near}?" for near in get_close_matches(name, NAMES, n=1))
            yield f"{variable} is not a setting, and is ignored.{hint}"


def is_set(name: str) -> bool:
    return bool(text(name))


def text(name: str, *, default: str = "") -> str:
    """An empty variable counts as unset, since that is how Compose and systemd pass one that is."""
    return os.environ.get(name, "").strip() or default


def needed(name: str, *, by: str) -> str:
    if not is_set(name):
        raise ImproperlyConfigured(f"{name} must be set, because {by} is.")
    return text(name)


def flag(name: str) -> bool:
    word = text(name, default="false").lower()
    if word not in _YES + _NO:
        raise ImproperlyConfigured(f"{name} must be true or false.")
    return word in _YES


def count(name: str, *, default: int) -> int:
    digits = text(name, default=str(default))
    if not digits.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more.")
    return int(digits)


def secret(name: str, *, least: int) -> str:
    if is_set(name) and len(text(name)) < least:
        raise ImproperlyConfigured(f"{name} must have {least} characters or more. Unset it to have one made.")
    return text(name)


def host_names(name: str) -> list[str]:
    names = text(name).replace(",", " ").split()
    if not all(map(_HOST_NAME.fullmatch, names)):
        raise ImproperlyConfigured(
            f"{name} must be host names with no https:// and no port, as in example.org,www.example.org."
        )
    return names


def url(name: str, *, like: str, schemes: tuple[str, ...]) -> str:
    if is_set(name) and not ((parts := _split(text(name))) and parts.scheme in schemes):
        raise ImproperlyConfigured(
            f"{name} must look like {like}, with any / ? or # in a password written as %2F %3F or %23."
        )
    return text(name)


def site(name: str) -> str:
    address = url(name, like="https://example.org", schemes=("http", "https")).rstrip("/")
    parts = urlsplit(address)
    if address and (not parts.hostname or parts.path or parts.query or parts.fragment):
        raise ImproperlyConfigured(f"{name} must look like https://example.org, with no path after it.")
    return address


def postgresql(name: str) -> dict[str, Any]:
    address = url(name, like="postgres://user:password@host:5432/name", schemes=("postgres", "postgresql"))
    database: dict[str, Any] = environ.Env.db_url_config(address)
    if not database["NAME"]:
        raise ImproperlyConfigured(f"{name} must end with the database's name, as in postgres://host/name.")
    return database


def mail(name: str) -> dict[str, Any]:
    """Django's `EMAIL_*` settings."""
    address = url(name, like="smtp+tls://user:password@host:587", schemes=tuple(environ.Env.EMAIL_SCHEMES))
    return dict(environ.Env.email_url_config(address))


def _split(address: str) -> SplitResult | None:
    with suppress(ValueError):
        parts = urlsplit(address)
        if "://" in address and parts.port != 0:  # Reading the port is what checks it.
            return parts
    return None
