"""The Celery app, for `celery -A campaign.config.celery worker` and `beat`."""

from pathlib import Path

from celery import Celery, signals
from django.conf import settings

from campaign.config import environment

environment.load_settings()

app = Celery("stormcrow")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.after_task_publish.connect
@signals.heartbeat_sent.connect
def show_a_pulse(**_: object) -> None:
    """For a health check. Beat sends ticks and a worker heartbeats, for as long as they reach the broker."""
    if settings.PULSE_FILE:
        Path(settings.PULSE_FILE).touch()
