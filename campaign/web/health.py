"""`/healthz`, for a monitor or a container's health check."""

from collections.abc import Iterator
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse

from campaign.core import disk, overdue
from campaign.rules.words import duration


def health(request: HttpRequest) -> HttpResponse:
    """If the database is away, this fails as any page does."""
    problems = "\n".join(_problems())
    status = HTTPStatus.SERVICE_UNAVAILABLE if problems else HTTPStatus.OK
    return HttpResponse(problems or "ok", content_type="text/plain", status=status)


def _problems() -> Iterator[str]:
    if not disk.has_room():
        yield "The disk is full. Make room on the one that holds the data folder."
    for queue in overdue.stalled_queues():
        yield (
            f"Work in the {queue} queue is more than {duration(overdue.LONG_OVERDUE)} overdue. "
            "Check that its scheduler and worker are running, and read their log."
        )
