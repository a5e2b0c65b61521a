"""The frame around every campaign page."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from django.conf import settings
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.cache import patch_vary_headers

from campaign.models import Membership
from campaign.web.navigation import navigation_at
from campaign.web.streams import stream_path

PAGE_SIZE = 30


@dataclass(frozen=True)
class Link:
    label: str
    url: str


class HasAPage(Protocol):
    @property
    def name(self) -> str: ...

    def get_absolute_url(self) -> str: ...


def back_to(row: HasAPage) -> Link:
    return Link(row.name, row.get_absolute_url())


def url(member: Membership, route: str, *ids: int | str) -> str:
    return reverse(route, args=[member.campaign_id, *ids])


def absolute_url(request: HttpRequest, path: str) -> str:
    """For a link that others follow. The GM may be looking at 127.0.0.1, which leads nobody else here."""
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def page(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    frame: dict[str, Any] = {"member": member, "campaign": member.campaign}
    if not member.campaign.is_quick:
        frame["navigation"] = navigation_at(request, member)
    response = render(request, template, frame | context)
    # A fragment has its page's address, and Back must not show one in place of the page.
    patch_vary_headers(response, ["HX-Request"])
    return response


def live_page(request: HttpRequest, member: Membership, template: str, **context: Any) -> HttpResponse:
    """A page that refetches itself, from `live_url` if given, whenever the campaign changes."""
    context.setdefault("live_url", request.get_full_path())
    return page(request, member, template, stream=stream_path(member.pk), **context)


def paged(request: HttpRequest, rows: QuerySet[Any] | Sequence[Any], *, size: int = PAGE_SIZE) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))
