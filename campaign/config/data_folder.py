"""The folder that holds the SQLite database, the secret key, uploads and collected static files."""

import os
import secrets
from pathlib import Path

import platformdirs

VARIABLE = "STORMCROW_DATA_DIR"
KEY_FILE = "secret-key"
DATABASE_FILE = "stormcrow.sqlite3"


def location() -> Path:
    return Path(os.environ.get(VARIABLE) or platformdirs.user_data_dir("stormcrow")).expanduser().resolve()


def prepare() -> None:
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key():
        (folder / KEY_FILE).touch(mode=0o600)
        (folder / KEY_FILE).write_text(secrets.token_urlsafe(50))


def secret_key() -> str:
    path = location() / KEY_FILE
    return path.read_text().strip() if path.exists() else ""
