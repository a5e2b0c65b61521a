"""Deleting the rows that have outlived their use: old receipts and expired sessions."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign.models import Receipt

RECEIPT_LIFE = timedelta(days=30)  # docs/api.md promises this much.
MOST_AT_ONCE = 500  # On SQLite, one long write would stall every campaign.


def purge_some() -> None:
    """The tick calls this. It reads first, so that with nothing to delete it takes no write lock."""
    now = timezone.now()
    for expired in (
        Receipt.objects.filter(kept_at__lt=now - RECEIPT_LIFE),
        Session.objects.filter(expire_date__lt=now),
    ):
        if batch := list(expired.values_list("pk", flat=True)[:MOST_AT_ONCE]):
            expired.filter(pk__in=batch).delete()
