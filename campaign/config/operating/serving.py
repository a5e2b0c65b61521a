"""`stormcrow serve`."""

import errno
import multiprocessing
import os
import signal
import socket
import sys
import threading
from contextlib import nullcontext
from multiprocessing.process import BaseProcess

import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from campaign.config import data_folder, environment
from campaign.config.address import LOOPBACK_NAMES, SiteAddress, host_name
from campaign.config.operating import databases, startup

LOOPBACK_FOR_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(*, host: str, port: int, workers: int, site_url: str | None, opens_browser: bool) -> int:
    for warning in environment.misspelt_settings():
        print(warning, file=sys.stderr)
    startup.prepare_folder()
    # Through the environment, so that each web process gets them.
    if site_url:
        os.environ["STORMCROW_SITE_URL"] = site_url
    if not environment.is_set("STORMCROW_ALLOWED_HOSTS") and host_name(host) not in LOOPBACK_NAMES:
        os.environ["STORMCROW_ALLOWED_HOSTS"] = ",".join(_names_when_listening_on(host))
    with startup.django_running():
        port = _require_free(host, port)
        _migrate()
    with startup.using_folder():
        call_command("collectstatic", interactive=False, verbosity=0)

    from campaign.config.operating import backup_schedule, greeting, scheduler

    greeting.greet(LOOPBACK_FOR_EVERY_ADDRESS.get(host, host), port, opens_browser=opens_browser)
    connection.close()
    backup_schedule.start()
    with scheduler.running() if settings.CELERY_TASK_ALWAYS_EAGER else nullcontext():
        uvicorn.run(
            "campaign.config.operating.serving:start_web_process",
            factory=True,
            host=host,
            port=port,
            workers=workers,
            lifespan="off",
            access_log=False,
            timeout_graceful_shutdown=2,  # Streams never end by themselves, so it cannot wait for them.
            timeout_worker_healthcheck=60,  # On a busy machine, a process that is slow to start is not dead.
        )
    return 0


def start_web_process() -> object:
    """uvicorn calls this for the application, in each process that serves pages."""
    from campaign.config.asgi import application

    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    return application


def _stop_after(parent: BaseProcess) -> None:
    """A parent that is killed cannot stop its workers, which would hold the port and have no scheduler."""
    parent.join()
    signal.raise_signal(signal.SIGTERM)


def _names_when_listening_on(host: str) -> list[str]:
    with environment.stopping_at_a_wrong_setting():
        site = SiteAddress(environment.read())
    if host not in LOOPBACK_FOR_EVERY_ADDRESS:
        return [host_name(host), *site.own_names]
    return site.own_names if site.implies_https else ["*"]


def _require_free(host: str, port: int) -> int:
    """Before migrating: what holds the port is often the old version, still at work on this database.

    Returns the port, which the system chooses if it is 0.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except OSError as problem:
        advice = (
            "Stop what is using it, which may be Stormcrow, or name another --port."
            if problem.errno == errno.EADDRINUSE
            else "Check --host and --port."
        )
        raise SystemExit(f"Stormcrow cannot listen on port {port}: {problem.strerror}. {advice}") from None


def _migrate() -> None:
    schema = startup.usable_schema()
    if schema.is_current:
        return
    if connection.vendor != "sqlite":
        call_command("migrate", verbosity=0)
    elif schema.is_empty:
        databases.create_tables(connection)
    else:
        copy = data_folder.keepsake("before-migrating", ".sqlite3")
        databases.keep_copy(data_folder.database(), copy)
        print(f"The database needs migrating. It was first copied to {copy}", flush=True)
        call_command("migrate", verbosity=0)
