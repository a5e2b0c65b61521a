"""Django as WSGI, beside one plain ASGI route: a stream held by a Django view would tie up a thread."""

import gc
import os
import sys
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")
django_site = WSGIMiddleware(get_wsgi_application())  # type: ignore[arg-type]

from campaign.web import streams  # noqa: E402 - it needs the apps that the line above loads.

version_stream = streams.VersionStream()

gc.freeze()  # Or each full collection walks all of Django, while every request waits.
gc.set_threshold(20_000)  # Or one request sets off several collections, though it frees nearly all it makes.
# After each query a thread waits this long for a busy one to let it go on. At Python's 5 ms, a bid crawls.
sys.setswitchinterval(0.001)


async def application(scope: Any, receive: Any, send: Any) -> None:
    is_stream = scope["type"] == "http" and scope["path"].startswith(streams.PREFIX)
    await (version_stream if is_stream else django_site)(scope, receive, send)
