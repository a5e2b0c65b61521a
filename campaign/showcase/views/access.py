"""Opening the public page. Every reader gets the same answer, so it is made once and kept."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate

from django.core.cache import caches
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from campaign.models import PublicPage
from campaign.rules.seals import seal_of
from campaign.web import limits
from campaign.web.access import View
from campaign.web.pages import absolute_url

PublicView = Callable[Concatenate[HttpRequest, PublicPage, ...], HttpResponse]


def public_view(view: PublicView) -> View:
    """Hands the view the page in place of its token. The view must show nothing of who is reading."""

    @require_safe
    @wraps(view)
    def wrapper(request: HttpRequest, token: str, **ids: int) -> HttpResponse:
        page = get_object_or_404(PublicPage.objects.select_related("campaign"), token=token)
        key = seal_of([absolute_url(request, request.path), request.GET.get("page"), page.campaign.version])
        response: HttpResponse | None = caches["public"].get(key)
        if response is None:
            if refusal := limits.refuse_network(request, limits.PUBLIC_PAGES):
                return refusal
            response = view(request, page, **ids)
            response["X-Robots-Tag"] = "noindex, nofollow"
            response["Referrer-Policy"] = "no-referrer"
            response.setdefault("Cache-Control", "private, no-cache")  # So that taking it down works at once.
            caches["public"].set(key, response)
        return response

    return wrapper
