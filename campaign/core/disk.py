"""Whether the server's disk has room."""

import errno
import shutil
import sqlite3
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError

# Uploads and imports leave this much free, so that bids and repairs can still be written.
RESERVE_BYTES = 10 * 1024 * 1024
_POSTGRESQL_DISK_FULL = "53100"


def has_room(size: int = 0, *, folder: Path | None = None) -> bool:
    """For this many bytes and the reserve, in the data folder unless another is named."""
    return shutil.disk_usage(folder or settings.DATA_DIR).free >= size + RESERVE_BYTES


def is_cause_of(error: BaseException | None) -> bool:
    """Whether a full disk explains the error."""
    if isinstance(error, DatabaseError):
        error = error.__cause__
    if isinstance(error, sqlite3.OperationalError):
        # With no room for its helper files, SQLite reports only that it cannot open or write them.
        return getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL or not has_room()
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(error, "sqlstate", None) == _POSTGRESQL_DISK_FULL
