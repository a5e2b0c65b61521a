"""The real ASGI app and scheduler in threads, and Chromium to use them with."""

import threading

import pytest
import uvicorn
from django.conf import settings
from django.core.cache import cache
from django.test import Client

from campaign.config import asgi
from campaign.config.operating import scheduler
from tests.support.pages.chromium import PHONE, chromium, find_chromium
from tests.support.servers.processes import eventually


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        pytest.skip("Chromium is not on PATH; install it or set STORMCROW_CHROMIUM.")
    # Playwright keeps an event loop running in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with chromium() as launched:
            yield launched


@pytest.fixture
def site_url(browser, transactional_db):
    cache.clear()
    config = uvicorn.Config(
        asgi.application, port=0, lifespan="off", timeout_graceful_shutdown=2, log_config=None
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run)
    thread.start()
    eventually(lambda: server.started)
    with scheduler.running():
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    server.should_exit = True
    thread.join()


@pytest.fixture
def open_browser(browser, site_url):
    """Each call is a separate browser, on a phone's screen, signed in if given a user.

    Questions are answered yes, and anything in the console fails the test unless `may_complain`.
    """
    contexts, complaints = [], []

    def note(page, text):
        # htmx logs a preview that it drops for a newer one, which only a slow machine makes it do.
        if not text.startswith(("htmx:afterRequest", "htmx:sendAbort")):
            complaints.append(f"{page.url}: {text}")

    def open_one(user=None, *, may_complain=False, **options):
        context = browser.new_context(**{"base_url": site_url, "viewport": PHONE} | options)
        contexts.append(context)
        if user:
            client = Client()
            client.force_login(user)
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site_url}])
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.on("dialog", lambda dialog: dialog.accept())
        if not may_complain:
            page.on("console", lambda message: note(page, message.text))
        page.on("pageerror", lambda error: complaints.append(f"{page.url}: {error}"))
        return page

    yield open_one
    for context in contexts:
        context.close()
    assert complaints == []
