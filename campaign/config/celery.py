"""The Celery app, for `celery -A campaign.config.celery worker` and `beat`."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign.config.settings")

app = Celery("stormcrow")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
