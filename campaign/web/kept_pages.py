"""A busy page is drawn once for each browser and each version of its campaign."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.cache import patch_vary_headers

from campaign.core.per_version import recall
from campaign.models import Campaign, Membership
from campaign.web.access import MemberView


def kept_page(
    *, also_by: Callable[[Campaign], Hashable] = lambda _: None
) -> Callable[[MemberView], MemberView]:
    """For a view that only reads. `also_by` gives whatever it shows that can change with no new version."""

    def decorate(view: MemberView) -> MemberView:
        @wraps(view)
        def wrapper(request: HttpRequest, member: Membership, /, **ids: Any) -> HttpResponse:
            if get_messages(request):
                return view(request, member, **ids)
            get_token(request)  # Its forms work only in the browser that has this cookie.
            reader = member.pk, request.META["CSRF_COOKIE"]
            key = reader, request.get_full_path(), also_by(member.campaign)
            response = HttpResponse(
                recall(member.campaign, key, lambda: view(request, member, **ids).content)
            )
            patch_vary_headers(response, ["HX-Request"])
            return response

        return wrapper

    return decorate
