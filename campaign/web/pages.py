"""The frame around every campaign page."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers

from campaign.models import Membership
from campaign.web.streams import stream_path

PAGE_SIZE = 30


@dataclass(frozen=True)
class NavItem:
    label: str
    route: str  # Takes the campaign's id.
    icon: str


_TABS = (
    NavItem("Home", "campaign:home", "home"),
    NavItem("Armies", "campaign:armies", "flag"),
    NavItem("Battles", "campaign:battles", "target"),
    NavItem("Fixers", "auctions:index", "gavel"),
    NavItem("Workshop", "workshop:index", "wrench"),
)
_DASHBOARD = NavItem("GM dashboard", "campaign:dashboard", "gauge")
_MORE = (
    NavItem("Market", "campaign:market", "tag"),
    NavItem("Library", "campaign:library", "crate"),
    NavItem("Contracts", "campaign:contracts", "scroll"),
    NavItem("Factions", "campaign:factions", "shield"),
    NavItem("Sites", "campaign:sites", "pin"),
    NavItem("People", "campaign:people", "people"),
    NavItem("Digests", "campaign:digest", "news"),
    NavItem("Charts", "campaign:charts", "chart"),
    NavItem("Log", "campaign:log", "list"),
    NavItem("Dice", "campaign:dice", "die"),
    NavItem("Rules", "campaign:rules", "book"),
    NavItem("Notifications", "campaign:notifications", "bell"),
)


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    icon: str = ""


def url(member: Membership, route: str, *ids: int | str) -> str:
    return reverse(route, args=[member.campaign_id, *ids])


def absolute_url(request: HttpRequest, path: str) -> str:
    """For a link that is followed from another site."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def page(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    frame = {"member": member, "campaign": member.campaign}
    if not member.campaign.is_quick:
        frame |= _navigation_at(request.path, member)
    response = render(request, template, frame | context)
    # A fragment has its page's address, and Back must not show one in place of the page.
    patch_vary_headers(response, ["HX-Request"])
    return response


def _navigation_at(path: str, member: Membership) -> dict[str, Any]:
    tabs, more = _navigation(member.campaign_id, member.is_gm)
    here = max((link.url for link in (*tabs, *more) if path.startswith(link.url)), key=len)
    return {"tabs": tabs, "more": more, "here": here}


@lru_cache(maxsize=2048)
def _navigation(campaign_id: int, is_gm: bool) -> tuple[Sequence[Link], Sequence[Link]]:
    def links(*items: NavItem) -> Sequence[Link]:
        return tuple(Link(item.label, reverse(item.route, args=[campaign_id]), item.icon) for item in items)

    return links(*_TABS), links(_DASHBOARD, *_MORE) if is_gm else links(*_MORE)


def live_page(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    """A page that refetches itself, from `live_url` if given, whenever the campaign changes."""
    context.setdefault("live_url", request.get_full_path())
    return page(request, member, template, stream=stream_path(member.pk), **context)


def paged(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], *, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
