"""What follows from the site's address. A variable that says otherwise always wins."""

from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx

from campaign.config.environment import Variables

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


def host_name(host: str) -> str:
    """As a URL or a Host header writes it."""
    return f"[{host}]" if ":" in host else host


@dataclass(frozen=True)
class SiteAddress:
    env: Variables

    @property
    def url(self) -> str:
        """As a browser sends it: with its name in ASCII, and without the usual port."""
        return str(httpx.URL(self.env.STORMCROW_SITE_URL.rstrip("/").lower()))

    @property
    def own_names(self) -> list[str]:
        return [host_name(name)] if (name := urlsplit(self.url).hostname) else []

    @property
    def allowed_hosts(self) -> list[str]:
        """Loopback is always among them, for health checks."""
        return [*LOOPBACK_NAMES, *(self.env.STORMCROW_ALLOWED_HOSTS or self.own_names)]

    @property
    def implies_https(self) -> bool:
        return self.env.STORMCROW_HTTPS is None and self.url.startswith("https://")

    @property
    def uses_https(self) -> bool:
        return self.env.STORMCROW_HTTPS or self.implies_https

    @property
    def proxies(self) -> int:
        stated = self.env.STORMCROW_PROXIES
        return int(self.uses_https) if stated is None else stated

    @property
    def has_stated_proxy(self) -> bool:
        """The operator has then promised that only the proxy can reach the port, wherever the proxy is."""
        return bool(self.env.STORMCROW_HTTPS or self.env.STORMCROW_PROXIES)

    @property
    def is_for_this_machine_only(self) -> bool:
        """Whether nothing says that other machines can reach the site."""
        has_outside_name = not set(self.own_names) <= set(LOOPBACK_NAMES)
        return not (has_outside_name or self.env.STORMCROW_ALLOWED_HOSTS or self.uses_https or self.proxies)
