"""The real settings, pointed at a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="stormcrow-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["STORMCROW_DATA_DIR"] = _folder

from campaign.config.settings import *  # noqa: E402, F403
from campaign.config.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

SECRET_KEY = "for tests only"
DISCORD_BOT_TOKEN = ""  # Only the stand-in gives a test one, whatever the environment holds.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

STATIC_ROOT.mkdir()
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
WHITENOISE_USE_FINDERS = WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads must meet the same locks that they do in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    # The threads of a test's server outlive it, and an open connection would stop the database being dropped.
    DATABASES["default"]["CONN_MAX_AGE"] = 0
