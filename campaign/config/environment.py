"""The settings that come from the environment. A wrong one is named but never shown: it may hold a password.

pydantic reads the values. django-environ only takes URLs apart, because it would read “ture” as false.
"""

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from typing import Annotated, Any
from urllib.parse import urlsplit

import httpx
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from environ import Env
from pydantic import BaseModel, BeforeValidator, ValidationInfo, WrapValidator

PREFIX = "STORMCROW_"
_HOST_NAME = re.compile(r"\*|[a-z0-9.-]+|\[[a-f0-9:.]+\]", re.IGNORECASE)


def _must(advice: str, test: Callable[[Any], object] = lambda _: True) -> WrapValidator:
    """Gives this advice if the value is not of its type, or fails the test."""

    def check(text: str, parse: Callable[[str], Any], about: ValidationInfo) -> Any:
        with suppress(ValueError, httpx.InvalidURL):
            if test(value := parse(text)):
                return value
        raise ImproperlyConfigured(f"{about.field_name} must {advice}.")

    return WrapValidator(check)


def _like(example: str, schemes: Collection[str]) -> WrapValidator:
    """pydantic's own URL types would refuse the address of a socket, such as postgres://me@/name."""
    return _must(
        f"look like {example}, with any / ? or # in a password written as %2F %3F or %23",
        lambda url: "://" in url and urlsplit(url).scheme in schemes and urlsplit(url).port != 0,
    )


def _is_only_a_host(url: str) -> bool:
    parts = urlsplit(url.rstrip("/"))
    return bool(httpx.URL(url).host) and not (parts.path or parts.query or parts.fragment)


Flag = Annotated[bool, _must("be true or false")]
Count = Annotated[int, _must("be a whole number, 0 or more", lambda count: count >= 0)]
SecretKey = Annotated[
    str, _must("have 50 characters or more. Unset it to have one made", lambda key: len(key) >= 50)
]
HostNames = Annotated[
    tuple[str, ...],
    BeforeValidator(lambda names: names.replace(",", " ").split()),
    _must(
        "be host names with no https:// and no port, as in example.org,www.example.org",
        lambda names: all(map(_HOST_NAME.fullmatch, names)),
    ),
]
SiteUrl = Annotated[
    str,
    _like("https://example.org", ("http", "https")),
    _must("look like https://example.org, with no path after it", _is_only_a_host),
]
PostgresqlUrl = Annotated[
    str,
    _like("postgres://user:password@host:5432/name", ("postgres", "postgresql")),
    _must(
        "end with the database's name, as in postgres://host/name", lambda url: Env.db_url_config(url)["NAME"]
    ),
]
RedisUrl = Annotated[str, _like("redis://host:6379/0", ("redis", "rediss", "redis+socket"))]
MailUrl = Annotated[str, _like("smtp+tls://user:password@host:587", Env.EMAIL_SCHEMES)]
BotToken = Annotated[str, _must("be the token alone, with no spaces", re.compile(r"[!-~]+").fullmatch)]
PublicKey = Annotated[str, _must("be 64 hexadecimal digits", re.compile(r"[0-9a-fA-F]{64}").fullmatch)]


class Variables(BaseModel):
    DATABASE_URL: PostgresqlUrl = ""
    STORMCROW_ALLOWED_HOSTS: HostNames = ()
    STORMCROW_BACKUPS_KEPT: Count = 7
    STORMCROW_BROKER_URL: RedisUrl = ""
    STORMCROW_DATA_DIR: str = ""  # `data_folder` reads it, for commands that load no settings.
    STORMCROW_DEBUG: Flag = False
    STORMCROW_DISCORD_BOT_TOKEN: BotToken = ""
    STORMCROW_DISCORD_CLIENT_ID: str = ""
    STORMCROW_DISCORD_PUBLIC_KEY: PublicKey = ""
    STORMCROW_DISCORD_SECRET: str = ""
    STORMCROW_EMAIL_FROM: str = ""
    STORMCROW_EMAIL_URL: MailUrl = ""
    STORMCROW_HTTPS: Flag | None = None
    STORMCROW_OPEN_SIGNUP: Flag = False
    STORMCROW_PROXIES: Count | None = None
    STORMCROW_PULSE_FILE: str = ""
    STORMCROW_SECRET_KEY: SecretKey = ""
    STORMCROW_SITE_URL: SiteUrl = ""


_NEEDS = [
    ("STORMCROW_DISCORD_BOT_TOKEN", "STORMCROW_DISCORD_CLIENT_ID"),
    ("STORMCROW_DISCORD_BOT_TOKEN", "STORMCROW_DISCORD_PUBLIC_KEY"),
    ("STORMCROW_DISCORD_BOT_TOKEN", "STORMCROW_SITE_URL"),  # For the buttons that open a page.
    ("STORMCROW_DISCORD_CLIENT_ID", "STORMCROW_DISCORD_SECRET"),
    ("STORMCROW_DISCORD_PUBLIC_KEY", "STORMCROW_DISCORD_BOT_TOKEN"),
    ("STORMCROW_DISCORD_SECRET", "STORMCROW_DISCORD_CLIENT_ID"),
    ("STORMCROW_EMAIL_URL", "STORMCROW_SITE_URL"),  # For the links in each mail.
]


def read() -> Variables:
    for name, needed in _NEEDS:
        if is_set(name) and not is_set(needed):
            raise ImproperlyConfigured(f"{needed} must be set, because {name} is.")
    return Variables.model_validate({name: os.environ[name].strip() for name in os.environ if is_set(name)})


def is_set(name: str) -> bool:
    """An empty variable counts as unset, since that is how Compose and systemd pass one that is."""
    return bool(os.environ.get(name, "").strip())


def load_settings() -> None:
    """Every process starts here, so that a wrong setting ends it with one line and no traceback."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
    with stopping_at_a_wrong_setting():
        settings.DEBUG  # noqa: B018 - Django reads the settings at their first use.


@contextmanager
def stopping_at_a_wrong_setting() -> Iterator[None]:
    try:
        yield
    except ImproperlyConfigured as problem:
        raise SystemExit(str(problem)) from None


def misspelt_settings() -> Iterator[str]:
    """A warning for each variable that looks like a setting and is none. Kubernetes adds some by itself."""
    names = [name.removeprefix(PREFIX) for name in Variables.model_fields if name.startswith(PREFIX)]
    for variable in sorted(os.environ):
        name = variable.removeprefix(PREFIX)
        if name != variable and name not in names:
            hint = "".join(f" Did you mean {PREFIX}{near}?" for near in get_close_matches(name, names, n=1))
            yield f"{variable} is not a setting, and is ignored.{hint}"
