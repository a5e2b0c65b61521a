"""The `NinjaAPI`: what it says of itself, and how each kind of exception is answered."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError

from campaign.api.access import PersonalToken
from campaign.api.errors import ApiError, ErrorCode
from campaign.rules.refusal import Refusal
from campaign.web.access import Gone
from campaign.web.limits import API_REQUESTS

_ERROR_LIST = "\n".join(f"- `{code}` ({code.status}): {code.meaning}" for code in ErrorCode)
_DESCRIPTION = f"""\
A program can read a campaign and play in it. It sees what you see on the pages, and can do only what you can.

**Tokens.** Make one under “API tokens” on your account’s page. It belongs to one campaign. \
Send it with every request, in the header `Authorization: Bearer YOUR_TOKEN`. \
An account can make {API_REQUESTS.most} requests in {API_REQUESTS.minutes} minutes.

**Changes.** A request that changes something needs an `Idempotency-Key` header, with any text that you have \
not used before. If you get no answer, send the same request with the same key. \
It counts once, and you get the first answer again.

**Lists** come a page at a time. Ask for `next_page` as `page` until it is null.

**Later versions** may add routes, fields, error codes and values such as a new kind of unit. \
They will not change or remove any.

**Errors** all have the shape `ErrorOut`. A program should go by its `code`, since the `message` may change.

{_ERROR_LIST}
"""

api = NinjaAPI(
    title="Stormcrow API",
    version="1",
    description=_DESCRIPTION,
    auth=PersonalToken(),
    urls_namespace="api",
    openapi_url=None,  # `views.reference` serves it, with a page that needs no script.
)


@api.exception_handler(ApiError)
def _our_own(request: HttpRequest, error: ApiError) -> HttpResponse:
    return error.as_response()


@api.exception_handler(Refusal)
def _refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return ApiError(ErrorCode.of(refusal.code), str(refusal), field=refusal.field).as_response()


@api.exception_handler(AuthenticationError)
def _bad_token(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return ApiError(ErrorCode.BAD_TOKEN).as_response()


@api.exception_handler(PermissionDenied)
def _not_allowed(request: HttpRequest, denial: PermissionDenied) -> HttpResponse:
    return ApiError(ErrorCode.NOT_ALLOWED, str(denial)).as_response()


@api.exception_handler(Http404)
def _not_found(request: HttpRequest, missing: Http404) -> HttpResponse:
    """What is hidden gets the same words as what does not exist."""
    return ApiError(ErrorCode.NOT_FOUND, str(missing) if isinstance(missing, Gone) else "").as_response()


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    """django-ninja raises this for a body that is not JSON."""
    return ApiError(ErrorCode.MALFORMED_REQUEST).as_response()


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, invalid: ValidationError) -> HttpResponse:
    first = invalid.errors[0]
    source, *path = first["loc"]
    if source == "body":
        path = path[1:]  # It begins with the name of the view's parameter.
    field = ".".join(map(str, path)) or "body"
    where = f"The {field} header" if source == "header" else field
    message = f"{where}: {first['msg'].removeprefix('Value error, ')}."
    return ApiError(ErrorCode.INVALID_INPUT, message, field=field).as_response()
