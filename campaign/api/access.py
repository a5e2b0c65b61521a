"""Who is asking, and whether they may ask so much. Nothing of a request's body is read before this."""

from django.http import HttpRequest
from ninja.security import HttpBearer

from campaign.api.errors import ApiError, ErrorCode
from campaign.api.selectors import token_with
from campaign.models import ApiToken, Membership
from campaign.web.limits import API_REQUESTS, UPLOADS, Rate, StatedBody


class ApiRequest(HttpRequest):
    auth: ApiToken


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> ApiToken | None:
        if found := token_with(token):
            _apply_limits(found.member, StatedBody.of(request))
        return found


def _apply_limits(member: Membership, body: StatedBody) -> None:
    _count(API_REQUESTS, member)
    if body.is_too_large:
        raise ApiError(ErrorCode.TOO_LARGE, f"This request’s body can be {body.most_megabytes} MB at most.")
    if body.is_upload:
        if body.would_fill_the_disk:
            raise ApiError(ErrorCode.UNAVAILABLE)
        _count(UPLOADS, member)


def _count(rate: Rate, member: Membership) -> None:
    """For each account, so that more tokens bring no more requests."""
    if seconds := rate.seconds_to_wait(member.user_id):
        message = f"The limit is {rate}."
        raise ApiError(ErrorCode.RATE_LIMITED, message, headers={"Retry-After": str(seconds)})
