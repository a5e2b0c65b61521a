"""Settings come from the environment; docs/settings.md lists them."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from environ import Env

from campaign.config import data_folder, environment
from campaign.config.address import SiteAddress
from campaign.core.task_queues import TaskQueue

django_stubs_ext.monkeypatch()

env = environment.read()
_site = SiteAddress(env)

DATA_DIR = data_folder.location()
PACKAGE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries `templates` and `static` inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = env.STORMCROW_DEBUG
SECRET_KEY = env.STORMCROW_SECRET_KEY or data_folder.secret_key()
OPEN_SIGNUP = env.STORMCROW_OPEN_SIGNUP
BACKUPS_KEPT = env.STORMCROW_BACKUPS_KEPT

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
    "campaign.web.proxies.BehindProxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaign.api.errors.errors_as_json",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "campaign.web.limits.Limits",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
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
                "campaign.people.views.accounts.site_abilities",
            ],
            "builtins": [
                "campaign.templatetags.stormcrow",
                "django.templatetags.static",
                "template_partials.templatetags.partials",
            ],
        },
    }
]
FORM_RENDERER = "campaign.web.renderer.Renderer"

if env.DATABASE_URL:
    _database = Env.db_url_config(env.DATABASE_URL)
    _database["OPTIONS"] = {
        "connect_timeout": 5,
        "options": "-c lock_timeout=20s",
        **_database.get("OPTIONS", {}),
    }
    _database["CONN_HEALTH_CHECKS"] = True  # So that a restart of the server fails no later request.
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_folder.database(),
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;",
            # Taking the write lock at BEGIN makes writers queue; upgrading a read lock would fail instead.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
# Each thread keeps its connection, since a new one is slow. With a pool, each request in an outage would wait
# out its timeout, and then not be told the cause.
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "stormcrow_cache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},  # It holds the rate limits, and forgets some when it is full.
    },
    # Public pages, as they were last drawn. Each process keeps its own.
    "public": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100}},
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
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60
LOCK_OUT_MINUTES = 5
CONFIRMATIONS_AN_HOUR = 5
ACCOUNT_ADAPTER = "campaign.people.views.accounts.AccountAdapter"
ACCOUNT_CHANGE_EMAIL = True  # One address, which stays in use until the next is confirmed.
ACCOUNT_EMAIL_CONFIRMATION_AUTHENTICATED_REDIRECT_URL = "account"
ACCOUNT_EMAIL_CONFIRMATION_EXPIRE_DAYS = 3
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_VERIFICATION = "none"  # Signing in needs no address. One that is given is still confirmed.
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_RATE_LIMITS = {
    # allauth's limit drops a link in silence, so our adapter applies one that says so.
    "confirm_email": None,
    "confirmation_mail": f"{CONFIRMATIONS_AN_HOUR}/h/user",
    "login": "30/m/ip",
    # In this order, tries at a locked account do not count against the visitor's address as well.
    "login_failed": f"5/{LOCK_OUT_MINUTES}m/key,10/m/ip",
    "reset_password": "20/10m/ip,3/10m/key",
    "signup": "20/m/ip",
}
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*"]
ACCOUNT_UNIQUE_EMAIL = False  # A parent and a child may share one.

SOCIALACCOUNT_ADAPTER = "campaign.people.views.accounts.DiscordAdapter"
SOCIALACCOUNT_AUTO_SIGNUP = False  # Ask first, for they may have an account already.
SOCIALACCOUNT_FORMS = {"signup": "campaign.people.forms.accounts.DiscordSignupForm"}
SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}
if env.STORMCROW_DISCORD_CLIENT_ID:
    SOCIALACCOUNT_PROVIDERS["discord"] = {
        "APP": {"client_id": env.STORMCROW_DISCORD_CLIENT_ID, "secret": env.STORMCROW_DISCORD_SECRET},
        "SCOPE": ["identify"],
    }
DISCORD_APPLICATION_ID = env.STORMCROW_DISCORD_CLIENT_ID
DISCORD_BOT_TOKEN = env.STORMCROW_DISCORD_BOT_TOKEN
DISCORD_PUBLIC_KEY = env.STORMCROW_DISCORD_PUBLIC_KEY

SITE_URL = _site.url
SENDS_MAIL = bool(env.STORMCROW_EMAIL_URL)
if SENDS_MAIL:
    vars().update(Env.email_url_config(env.STORMCROW_EMAIL_URL))
    DEFAULT_FROM_EMAIL = env.STORMCROW_EMAIL_FROM or f"stormcrow@{urlsplit(SITE_URL).hostname}"
    EMAIL_TIMEOUT = 10

ALLOWED_HOSTS = _site.allowed_hosts
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
ALLAUTH_TRUSTED_PROXY_COUNT = _site.proxies
HAS_STATED_PROXY = _site.has_stated_proxy
IS_FOR_THIS_MACHINE_ONLY = _site.is_for_this_machine_only
USES_HTTPS = _site.uses_https
if USES_HTTPS:
    CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for HSTS on every subdomain and in preload lists, which would bind the domain's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
    SILENCED_SYSTEM_CHECKS += ["security.W008"]  # It asks for a redirect, which `BehindProxy` makes.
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

CELERY_TASK_ALWAYS_EAGER = not env.STORMCROW_BROKER_URL
# The second is never used, but Celery warns if it has none.
CELERY_BROKER_URL = env.STORMCROW_BROKER_URL or "memory://localhost"
CELERY_BROKER_CONNECTION_MAX_RETRIES = None  # However long the outage.
CELERY_TASK_IGNORE_RESULT = True
CELERY_DB_REUSE_MAX = 1000  # Or a worker would connect afresh for every task, even an idle tick.
# A worker that is not told otherwise serves every queue.
CELERY_TASK_QUEUES = {queue.value: {"routing_key": queue.value} for queue in TaskQueue}
CELERY_TASK_DEFAULT_QUEUE = TaskQueue.WEEKS.value
# Each queue's tick waits in that queue, so work is leased only when there is a worker free to do it.
CELERY_BEAT_SCHEDULE = {
    f"tick {queue}": {
        "task": "campaign.tick",
        "args": [queue.value],
        "schedule": 1.0,
        "options": {"queue": queue.value, "expires": 5},
    }
    for queue in TaskQueue
}
CELERY_BEAT_SCHEDULER = "campaign.config.beat:Scheduler"
PULSE_FILE = env.STORMCROW_PULSE_FILE

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Lower down it logs each address that it calls, and those at Discord hold secrets.
    "loggers": {"httpx": {"level": "WARNING"}},
}
