"""Whatever goes wrong, the answer has one shape and a code that never changes."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum

from django.http import HttpRequest, HttpResponse

from campaign.api.schemas.common import ErrorOut, WarningOut
from campaign.rules.refusal import RefusalCode
from campaign.web.limits import API_ROOT

JSON = "application/json"


class ErrorCode(Enum):
    """Each has a status and a meaning."""

    MALFORMED_REQUEST = 400, "The request could not be read. Its body may not be valid JSON."
    BAD_TOKEN = 401, "The token is missing, wrong or revoked. Send it as “Authorization: Bearer YOUR_TOKEN”."
    NOT_ALLOWED = 403, "Only a GM or the army’s own player can do that."
    READ_ONLY_TOKEN = 403, "This token can only read. To make changes, make a token with Read-only unticked."
    NOT_FOUND = 404, "There is no such thing in this campaign, or you cannot see it."
    METHOD_NOT_ALLOWED = 405, "This address does not take that method."
    AGAINST_THE_RULES = 409, "The rules do not allow it."
    ARCHIVED = 409, "The campaign is archived, so nothing in it can change."
    CANNOT_AFFORD = 409, "The army cannot pay for it."
    OUT_OF_DATE = 409, "The turn, lot or week that you named is not the current one."
    QUOTE_CHANGED = 409, "The quote has changed since you agreed to it."
    WARNINGS_NOT_ACCEPTED = 409, "The bid is allowed, but you must accept its warnings first."
    TOO_LARGE = 413, "The request is too large."
    INVALID_INPUT = 422, "A field is missing or wrong."
    KEY_REUSED = 422, "You have already used this idempotency key for a different request."
    RATE_LIMITED = 429, "You have sent too many requests. The Retry-After header gives the seconds to wait."
    SERVER_ERROR = 500, "Something went wrong on the server."
    UNAVAILABLE = 503, "The server cannot reach its database, or its disk is full. Try again later."

    def __init__(self, status: int, meaning: str) -> None:
        self.status = status
        self.meaning = meaning

    def __str__(self) -> str:
        return self.name.lower()

    @classmethod
    def of(cls, code: RefusalCode) -> "ErrorCode":
        """A token dies with its membership, even while its request is on the way."""
        return cls.BAD_TOKEN if code is RefusalCode.NOT_A_MEMBER else cls[code.name]


class ApiError(Exception):
    def __init__(
        self,
        code: ErrorCode,
        message: str = "",
        *,
        field: str = "",
        warnings: Sequence[WarningOut] = (),
        headers: Mapping[str, str] = {},
    ) -> None:
        self.status = code.status
        self.headers = {"WWW-Authenticate": "Bearer"} if code is ErrorCode.BAD_TOKEN else headers
        self.body = ErrorOut(
            code=str(code), message=message or code.meaning, field=field or None, warnings=list(warnings)
        )

    def as_response(self) -> HttpResponse:
        content = self.body.model_dump_json()
        return HttpResponse(content, content_type=JSON, status=self.status, headers=self.headers)


_NO_SUCH_ROUTE = f"No route has this address. They are listed at {API_ROOT}, and none ends in a slash."
_ANSWERED_BY_DJANGO = {
    code.status: code
    for code in (
        ErrorCode.MALFORMED_REQUEST,
        ErrorCode.NOT_FOUND,
        ErrorCode.METHOD_NOT_ALLOWED,
        ErrorCode.SERVER_ERROR,
        ErrorCode.UNAVAILABLE,
    )
}


def errors_as_json(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware, for the errors that arise outside any route and would otherwise be pages."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        code = _ANSWERED_BY_DJANGO.get(response.status_code)
        if code and request.path.startswith(API_ROOT) and response["Content-Type"] != JSON:
            message = "" if request.resolver_match or code is not ErrorCode.NOT_FOUND else _NO_SUCH_ROUTE
            response.content = ApiError(code, message).body.model_dump_json()
            response["Content-Type"], response["Content-Length"] = JSON, len(response.content)
        return response

    return middleware
