"""How a request reached the server: through a proxy or tunnel, or straight from this machine."""

import ipaddress
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, HttpResponseRedirect
from django.http.request import split_domain_port

from campaign.config.address import LOOPBACK_NAMES

_BELIEVED_HEADERS = ("HTTP_X_FORWARDED_FOR", "HTTP_X_FORWARDED_PROTO")
_PROXY_HEADER_PREFIXES = ("HTTP_FORWARDED", "HTTP_VIA", "HTTP_X_FORWARDED_", "HTTP_X_REAL_IP")


class BehindProxy:
    """Comes first, since everything after it believes what a proxy's headers say."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        # A tunnel is on this machine and a container's proxy on a private network. Anyone else made them up.
        if not settings.HAS_STATED_PROXY and is_from_the_internet(request):
            for header in _BELIEVED_HEADERS:
                request.META.pop(header, None)
        return _redirect_to_https(request) or self.get_response(request)


def is_from_the_internet(request: HttpRequest) -> bool:
    return bool((peer := _peer(request)) and peer.is_global)


def looks_local(request: HttpRequest) -> bool:
    """A tunnel connects from loopback too, so the request must also show no sign of having been passed on.

    A tunnel that only copies bytes lets its visitor forge all of this, so it is no proof on a public site.
    """
    peer = _peer(request)
    name, port = split_domain_port(request.META.get("HTTP_HOST", ""))
    return (
        bool(peer and peer.is_loopback)
        and name in LOOPBACK_NAMES
        and (port or "80") == request.META["SERVER_PORT"]
        and request.META["SERVER_PROTOCOL"] != "HTTP/1.0"  # No browser speaks it, but nginx does by default.
        and not any(header.startswith(_PROXY_HEADER_PREFIXES) for header in request.META)
    )


def _peer(request: HttpRequest) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """uvicorn has already put the visitor in place of a proxy on loopback, so this may be any text."""
    try:
        return ipaddress.ip_address(request.META.get("REMOTE_ADDR", "").removeprefix("::ffff:"))
    except ValueError:
        return None


def _redirect_to_https(request: HttpRequest) -> HttpResponse | None:
    """Django's own redirect would send the owner to https://127.0.0.1, and the browser would remember it."""
    if not settings.USES_HTTPS or request.is_secure() or request.path == "/healthz" or looks_local(request):
        return None
    site = urlsplit(settings.SITE_URL)
    host = site.netloc if site.scheme == "https" else request.get_host()
    is_same_host = host == request.META.get("HTTP_HOST")  # Otherwise the address may yet change.
    redirect = HttpResponsePermanentRedirect if is_same_host else HttpResponseRedirect
    return redirect(f"https://{host}{request.get_full_path()}")
