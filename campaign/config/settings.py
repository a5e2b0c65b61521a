"""Settings come from the environment; docs/hosting.md lists them."""

from pathlib import Path

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from campaign.config import data_folder
from campaign.lanes import Lane

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA_DIR = data_folder.location()
PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries `templates` and `static` inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = env.bool("STORMCROW_DEBUG", default=False)
SECRET_KEY = env.str("STORMCROW_SECRET_KEY", default=data_folder.secret_key())
ALLOWED_HOSTS = env.list("STORMCROW_ALLOWED_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
OPEN_SIGNUP = env.bool("STORMCROW_OPEN_SIGNUP", default=False)

INSTALLED_APPS = [
    "campaign",
    "auctions",
    "workshop",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.discord",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "campaign.config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "campaign.templatetags.stormcrow",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "campaign.forms.renderer.Renderer"

DATABASES = {"default": env.db("DATABASE_URL", default="sqlite://")}
if "DATABASE_URL" in env:
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {"min_size": 1, "max_size": 16}
else:
    DATABASES["default"]["NAME"] = DATA_DIR / data_folder.DATABASE_FILE
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
        # Taking the write lock at BEGIN makes writers queue; upgrading a read lock would fail instead.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "stormcrow_cache"}
}

AUTH_USER_MODEL = "campaign.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "welcome"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_ADAPTER = "campaign.views.accounts.AccountAdapter"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]

SOCIALACCOUNT_PROVIDERS = {}
if "STORMCROW_DISCORD_CLIENT_ID" in env:
    SOCIALACCOUNT_PROVIDERS["discord"] = {
        "APP": {
            "client_id": env.str("STORMCROW_DISCORD_CLIENT_ID"),
            "secret": env.str("STORMCROW_DISCORD_SECRET"),
        },
        "SCOPE": ["identify"],
    }

if env.bool("STORMCROW_HTTPS", default=False):
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {"default-src": [SELF], "base-uri": [NONE], "frame-ancestors": [NONE]}
}

# The equipment counter has a field for each thing on sale.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
MEDIA_ROOT = DATA_DIR / "uploads"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

CELERY_BROKER_URL = env.str("STORMCROW_BROKER_URL", default="")
CELERY_TASK_ALWAYS_EAGER = not CELERY_BROKER_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "ticks"
# A worker that is not told otherwise serves every lane.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"routing_key": queue} for queue in ("ticks", *(lane.value for lane in Lane))
}
CELERY_BEAT_SCHEDULE = {"tick": {"task": "campaign.tick", "schedule": 1.0, "options": {"expires": 5}}}
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
}
