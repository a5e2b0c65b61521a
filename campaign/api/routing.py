"""The two kinds of route: one reads, and the other runs a command once for each idempotency key."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar

from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpResponse
from ninja import Router
from ninja.params.functions import Header
from ninja.utils import contribute_operation_args
from pydantic import BaseModel

from campaign.api.access import ApiRequest
from campaign.api.errors import JSON, ApiError, ErrorCode
from campaign.api.schemas.common import ErrorOut, Output
from campaign.core import receipts
from campaign.core.commands import Command, Repeat, run
from campaign.rules.refusal import Refusal
from campaign.rules.seals import seal_of

KEY_HEADER = "Idempotency-Key"

Result = TypeVar("Result")
View = Callable[..., Any]

_ERRORS = {code.status: ErrorOut for code in ErrorCode}


@dataclass(frozen=True)
class ApiWrite(Generic[Result]):
    """What a writing view returns. `answer` is called under the lock, just after the command."""

    command: Command[..., Result]
    answer: Callable[[Result], Output]


class ApiRouter(Router):
    """A view's name is its `operationId`, which programs rely on, and its docstring is its description."""

    def reads(
        self, path: str, answer: type[Output] | None, *, method: str = "GET", **options: Any
    ) -> Callable[[View], View]:
        return lambda view: self._add(method, path, view, answer, **options)

    def writes(self, path: str, answer: type[Output], *, method: str = "POST") -> Callable[[View], View]:
        return lambda view: self._add(method, path, _once_for_each_key(view), answer)

    def _add(self, method: str, path: str, view: View, answer: type[Output] | None, **options: Any) -> View:
        self.add_api_operation(
            path,
            [method],
            view,
            response={200: answer, **_ERRORS},
            operation_id=view.__name__,
            summary=view.__name__.replace("_", " ").capitalize(),
            **options,
        )
        return view


def _once_for_each_key(view: Callable[..., ApiWrite[Any]]) -> View:
    @wraps(view)
    def wrapper(request: ApiRequest, idempotency_key: str, **given: Any) -> HttpResponse:
        if request.auth.is_read_only:
            raise ApiError(ErrorCode.READ_ONLY_TOKEN)
        member, key, seal = request.auth.member, f"api:{idempotency_key}", _seal_of_request(request, given)
        try:
            write = view(request, **given)
            outcome = run(member, write.command, key=key, answer=lambda made: _kept(seal, write.answer(made)))
        except Repeat as repeat:
            return _answer_from(repeat.answer, seal)
        except (ApiError, Http404, PermissionDenied, Refusal):
            # A repeat is often refused because the first one worked.
            if receipt := receipts.find(member, key):
                return _answer_from(receipt.destination, seal)
            raise
        return _answer_from(outcome.answer, seal)

    description = "Any text that you have not used before. Send the same again only to repeat this request."
    header = Header(alias=KEY_HEADER, min_length=1, max_length=200, description=description)
    contribute_operation_args(wrapper, "idempotency_key", str, header)
    return wrapper


def _seal_of_request(request: ApiRequest, given: Mapping[str, Any]) -> str:
    """Of what it means, so that neither the spacing of JSON nor a multipart boundary matters."""
    bodies = [value.model_dump(mode="json") for value in given.values() if isinstance(value, BaseModel)]
    return seal_of([request.path, bodies, [_seal_of_file(file) for file in given.get("files", ())]])


def _seal_of_file(file: UploadedFile) -> str:
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    file.seek(0)
    return seal_of([file.name, digest.hexdigest()])


def _kept(seal: str, answer: Output) -> str:
    return json.dumps([seal, answer.model_dump_json()])


def _answer_from(kept: str, seal: str) -> HttpResponse:
    first_seal, answer = json.loads(kept)
    if seal != first_seal:
        raise ApiError(ErrorCode.KEY_REUSED, field=KEY_HEADER)
    return HttpResponse(answer, content_type=JSON)
