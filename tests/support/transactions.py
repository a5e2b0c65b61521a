from contextlib import contextmanager

from django.db import transaction


@contextmanager
def undone():
    """Whatever is written inside is rolled back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
