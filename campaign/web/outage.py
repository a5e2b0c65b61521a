"""The page for a request that failed: a fault of ours, a full disk, or a database that is away."""

import sys
from http import HTTPStatus

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views import defaults

from campaign.core import disk

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """Django's `handler500`, which unlike middleware also sees a failure in loading the session."""
    error = sys.exception()
    if disk.is_cause_of(error):
        return disk_is_full()
    if isinstance(error, OperationalError | InterfaceError):
        return _unavailable("503.html")
    return defaults.server_error(request)


def disk_is_full() -> HttpResponse:
    return _unavailable("disk_full.html")


def _unavailable(template: str) -> HttpResponse:
    page = render_to_string(template)  # With no request, so that it does not ask who is signed in.
    return HttpResponse(page, status=HTTPStatus.SERVICE_UNAVAILABLE, headers={"Retry-After": RETRY_SECONDS})
