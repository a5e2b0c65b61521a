"""How much a visitor may send, and how often. As middleware, it covers a new upload page unasked.

Sign-in and sign-up are limited by allauth, in the same cache and by the same idea of a visitor's address.
Its limiter cannot stand in for `Rate`: it counts no GET, and does not say how long to wait.
"""

import ipaddress
import math
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any, Self

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured, PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.core import disk
from campaign.designs.design_files import MAX_ZIP_BYTES
from campaign.rules.words import counted
from campaign.web import outage

API_ROOT = "/api/v1/"

_MB = 1024 * 1024
MAX_UPLOAD_BYTES = MAX_ZIP_BYTES  # The largest file that any page takes. Each reader has its own limit.
_ROOM_FOR_FIELDS = _MB
# What allauth raises when X-Forwarded-For has too few addresses, or something else in place of one.
_NO_ADDRESS = (ImproperlyConfigured, PermissionDenied)


@dataclass(frozen=True)
class Rate:
    what: str
    most: int
    minutes: int = 10

    def __str__(self) -> str:
        return f"{self.most} {self.what} in {_in_words(self.minutes)}"

    def seconds_to_wait(self, who: object) -> int:
        """If there is no wait, this counts as one more. Requests at the same instant may count as one."""
        key, now, span = f"rate:{self.what.replace(' ', '-')}:{who}", time.time(), self.minutes * 60
        # A moment in the future was counted while the clock was wrong.
        recent: list[float] = [moment for moment in cache.get(key, []) if abs(now - moment) < span]
        if len(recent) < self.most:
            cache.set(key, [*recent, now], span)
            return 0
        return math.ceil(recent[0] + span - now)

    def refusal(self, request: HttpRequest, who: object) -> HttpResponse | None:
        if not (seconds := self.seconds_to_wait(who)):
            return None
        context = {"rate": self, "wait": _in_words(math.ceil(seconds / 60))}
        response = render(request, "429.html", context, status=HTTPStatus.TOO_MANY_REQUESTS)
        response["Retry-After"] = seconds
        return response


def _in_words(minutes: int) -> str:
    return counted(minutes, "minute") if minutes < 60 else counted(math.ceil(minutes / 60), "hour")


UPLOADS = Rate("uploads", 60)
API_REQUESTS = Rate("API requests", 600)
NEW_INVITATIONS = Rate("new invitation links", 30)
NEW_CAMPAIGNS = Rate("new campaigns", 20)  # Started, loaded or made as samples.
QUICK_AUCTIONS = Rate("new quick auctions", 20)
VISITOR_SAMPLES = Rate("new samples", 20, minutes=24 * 60)  # One network cannot take all the room for them.
VISITOR_ACTIONS = Rate("actions in a sample", 300)
INVITATION_VISITS = Rate("visits to invitation links", 100)  # Enough for a whole club on one network.
PUBLIC_PAGES = Rate("newly drawn public pages and pictures", 300)

_POSTS_FOR_EACH_ACCOUNT = {
    "campaign:invite": NEW_INVITATIONS,
    "campaign:invite_to_army": NEW_INVITATIONS,
    "campaign:invite_back": NEW_INVITATIONS,
    "start": NEW_CAMPAIGNS,
    "load": NEW_CAMPAIGNS,
    "sample": NEW_CAMPAIGNS,
}


class Limits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.path.startswith(API_ROOT):
            return self.get_response(request)  # The API applies these limits itself, once it knows the token.
        # Not in `process_view`, for by then the CSRF check has read the whole body.
        return _refuse_body(request) or self.get_response(request)

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        route = request.resolver_match.view_name if request.resolver_match else ""
        if route == "join":
            return refuse_network(request, INVITATION_VISITS)
        if request.method != "POST":
            return None
        if route == "quick_auction":
            return refuse_network(request, QUICK_AUCTIONS)
        if route == "sample" and not request.user.is_authenticated:
            return refuse_network(request, VISITOR_SAMPLES)
        if route in _POSTS_FOR_EACH_ACCOUNT and request.user.is_authenticated:
            return _POSTS_FOR_EACH_ACCOUNT[route].refusal(request, request.user.pk)
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """allauth's own limits ask for the address from inside its views."""
        return _refuse_unknown_address(request) if isinstance(exception, _NO_ADDRESS) else None


def refuse_network(request: HttpRequest, rate: Rate) -> HttpResponse | None:
    """Counts one more for the visitor's address, or else refuses."""
    return _refuse_unknown_address(request) or rate.refusal(request, _network(request))


@dataclass(frozen=True)
class StatedBody:
    """What the headers say is coming. Django reads no further than that, so they can be believed."""

    size: int
    is_upload: bool

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        stated = request.headers.get("Content-Length", "")
        return cls(int(stated) if stated.isdecimal() else 0, request.content_type == "multipart/form-data")

    @property
    def is_large(self) -> bool:
        return self.size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    @property
    def is_too_large(self) -> bool:
        return self.size > MAX_UPLOAD_BYTES + _ROOM_FOR_FIELDS if self.is_upload else self.is_large

    @property
    def most_megabytes(self) -> str:
        return f"{(MAX_UPLOAD_BYTES if self.is_upload else settings.DATA_UPLOAD_MAX_MEMORY_SIZE) / _MB:g}"

    @property
    def would_fill_the_disk(self) -> bool:
        """Django keeps a large upload in a temporary file while it arrives."""
        return self.is_large and not disk.has_room(self.size, folder=Path(tempfile.gettempdir()))


def _refuse_body(request: HttpRequest) -> HttpResponse | None:
    body = StatedBody.of(request)
    if body.is_too_large:
        context = {"what": "An upload" if body.is_upload else "A form", "megabytes": body.most_megabytes}
        return render(request, "413.html", context, status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
    if not body.is_upload or not (body.is_large or request.FILES):
        return None
    if not request.user.is_authenticated:
        messages.info(request, "Uploading a file needs an account. Sign in, and then choose the file again.")
        return redirect_to_login(request.get_full_path())
    if body.would_fill_the_disk:
        return outage.disk_is_full()
    return UPLOADS.refusal(request, request.user.pk)


def _refuse_unknown_address(request: HttpRequest) -> HttpResponse | None:
    try:
        get_adapter(request).get_client_ip(request)
    except _NO_ADDRESS:
        context = {"proxies": settings.ALLAUTH_TRUSTED_PROXY_COUNT}
        return render(request, "unknown_address.html", context, status=HTTPStatus.BAD_REQUEST)
    return None


def _network(request: HttpRequest) -> str:
    """One household has a whole /64 of IPv6 addresses, so that counts as one address."""
    address = ipaddress.ip_address(get_adapter(request).get_client_ip(request))
    if isinstance(address, ipaddress.IPv4Address):
        return str(address)
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
