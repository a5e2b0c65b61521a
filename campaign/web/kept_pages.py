"""A busy page is drawn once for each browser and each version of its campaign."""

from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.cache import patch_vary_headers

from campaign.core.per_version import recall
from campaign.models import Campaign, Membership
from campaign.web.access import MemberView


def kept_page(**unversioned: Callable[[Campaign], Hashable]) -> Callable[[MemberView], MemberView]:
    """For a view that only reads.

    Whatever it shows that can change with no new version is read by `unversioned`, and given to it by name.
    """

    def decorate(view: MemberView) -> MemberView:
        @wraps(view)
        def wrapper(request: HttpRequest, member: Membership, /, **ids: Any) -> HttpResponse:
            given = {name: read(member.campaign) for name, read in unversioned.items()}
            draw = partial(view, request, member, **ids, **given)
            if get_messages(request):
                return draw()
            get_token(request)  # Its forms work only in the browser that has this cookie.
            today = timezone.now().date()  # The address of its stream expires after some days.
            key = member.pk, request.META["CSRF_COOKIE"], request.get_full_path(), today, *given.values()
            response = HttpResponse(recall(member.campaign, key, lambda: draw().content))
            patch_vary_headers(response, ["HX-Request"])
            return response

        return wrapper

    return decorate
