"""The folder that holds the SQLite database, the secret key, uploads and collected static files."""

import errno
import os
import secrets
from datetime import UTC, datetime
from pathlib import Path

import platformdirs

VARIABLE = "STORMCROW_DATA_DIR"
KEY_FILE = "secret-key"
DATABASE_FILE = "stormcrow.sqlite3"


def location() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("stormcrow")).expanduser().resolve()


def database() -> Path:
    return location() / DATABASE_FILE


def keepsake(occasion: str, suffix: str) -> Path:
    """Where to keep a copy of the database, before something is done to it that cannot be undone."""
    folder = location() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}{suffix}"


def prepare() -> None:
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    if not secret_key():
        (folder / KEY_FILE).touch(mode=0o600)
        (folder / KEY_FILE).write_text(secrets.token_urlsafe(50))


def secret_key() -> str:
    path = location() / KEY_FILE
    return path.read_text().strip() if path.exists() else ""
