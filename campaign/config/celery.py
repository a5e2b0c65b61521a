"""The Celery app, for `celery -A campaign.config.celery worker` and `beat`."""

from pathlib import Path

from celery import Celery, signals
from django.conf import settings

from campaign.config import environment
from campaign.core.task_queues import TaskQueue

environment.load_settings()

app = Celery("stormcrow")
app.config_from_object("django.conf:settings", namespace="CELERY")
# The usual pool of processes closes PostgreSQL's connections after every task, even an idle tick.
app.conf.update(worker_pool="threads", worker_concurrency=len(TaskQueue))
app.autodiscover_tasks()


@signals.beat_init.connect
@signals.celeryd_init.connect
def require_a_broker(**_: object) -> None:
    """With none, Celery would wait for a RabbitMQ on this machine."""
    if settings.CELERY_TASK_ALWAYS_EAGER:
        raise SystemExit(
            "STORMCROW_BROKER_URL must be set. Without it, `stormcrow serve` does Celery's work."
        )


@signals.after_task_publish.connect
@signals.heartbeat_sent.connect
def show_a_pulse(**_: object) -> None:
    """For a health check. Beat sends ticks and a worker heartbeats, for as long as they reach the broker."""
    if settings.PULSE_FILE:
        Path(settings.PULSE_FILE).touch()
