import re
import runpy
import sys

import pytest
from celery import signals
from django.core.exceptions import ImproperlyConfigured

from campaign.config import celery, environment  # noqa: F401 - Importing `celery` connects its signals.
from tests.support.servers.installation import ROOT, Installation
from tests.support.servers.processes import free_port

SETTINGS = ROOT / "campaign" / "config" / "settings.py"
MAIL_SERVER = "smtp://127.0.0.1:2525"


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("STORMCROW_HTTPS", "ture", "STORMCROW_HTTPS must be true or false"),
        ("STORMCROW_PROXIES", "-1", "STORMCROW_PROXIES must be a whole number"),
        ("STORMCROW_PROXIES", "two", "STORMCROW_PROXIES must be a whole number"),
        ("STORMCROW_SECRET_KEY", "hunter2", "STORMCROW_SECRET_KEY must have 50 characters"),
        ("STORMCROW_ALLOWED_HOSTS", "https://hunter2.example", "STORMCROW_ALLOWED_HOSTS must be host names"),
        ("STORMCROW_ALLOWED_HOSTS", "hunter2.example:8000", "STORMCROW_ALLOWED_HOSTS must be host names"),
        ("STORMCROW_BROKER_URL", "hunter2:6379", "STORMCROW_BROKER_URL must look like redis://"),
        ("STORMCROW_SITE_URL", "https:///hunter2.example", "STORMCROW_SITE_URL must look like https://"),
        ("STORMCROW_SITE_URL", "https://hunter2.example/crow", "STORMCROW_SITE_URL .* with no path"),
        ("STORMCROW_SITE_URL", "https://hunter2_ä.example", "STORMCROW_SITE_URL must look like https://"),
        ("STORMCROW_DISCORD_SECRET", "hunter2", "STORMCROW_DISCORD_CLIENT_ID must be set"),
        ("STORMCROW_DISCORD_CLIENT_ID", "hunter2", "STORMCROW_DISCORD_SECRET must be set"),
        ("STORMCROW_DISCORD_BOT_TOKEN", "hunter2", "STORMCROW_DISCORD_CLIENT_ID must be set"),
        ("STORMCROW_DISCORD_PUBLIC_KEY", "hunter2", "STORMCROW_DISCORD_BOT_TOKEN must be set"),
        ("STORMCROW_EMAIL_URL", MAIL_SERVER, "STORMCROW_SITE_URL must be set"),
        ("DATABASE_URL", "mysql://me:hunter2@db/crow", "DATABASE_URL must look like postgres://"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db/crow", "DATABASE_URL must look like .* %2F"),
        ("DATABASE_URL", "postgres://me:hunter2@db", "DATABASE_URL must end with the database's name"),
    ],
)
def test_a_wrong_setting_is_named_and_not_shown(monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=advice) as refused:
        runpy.run_path(SETTINGS)
    assert value not in str(refused.value)


@pytest.mark.parametrize(
    ("variables", "setting", "expected"),
    [
        ({"STORMCROW_DEBUG": " Yes "}, "DEBUG", True),
        ({"STORMCROW_OPEN_SIGNUP": "OFF"}, "OPEN_SIGNUP", False),
        ({"STORMCROW_HTTPS": "1"}, "ALLAUTH_TRUSTED_PROXY_COUNT", 1),
        ({"STORMCROW_HTTPS": "1", "STORMCROW_PROXIES": "0"}, "ALLAUTH_TRUSTED_PROXY_COUNT", 0),
        ({"STORMCROW_SECRET_KEY": "$" + "k" * 49}, "SECRET_KEY", "$" + "k" * 49),
        ({"STORMCROW_SITE_URL": "https://example.org/"}, "SITE_URL", "https://example.org"),
        ({"STORMCROW_BROKER_URL": "redis+socket:///run/r"}, "CELERY_BROKER_URL", "redis+socket:///run/r"),
        ({"STORMCROW_PULSE_FILE": "/not-utf-8-\udcff"}, "PULSE_FILE", "/not-utf-8-\udcff"),
        (
            {"STORMCROW_ALLOWED_HOSTS": "a.example, b.example"},
            "ALLOWED_HOSTS",
            ["localhost", "127.0.0.1", "[::1]", "a.example", "b.example"],
        ),
    ],
)
def test_a_right_setting_is_read(monkeypatch, variables, setting, expected):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert runpy.run_path(SETTINGS)[setting] == expected


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("STORMCROW_DISCORD_BOT_TOKEN", "Bot hunter2", "must be the token alone"),
        ("STORMCROW_DISCORD_PUBLIC_KEY", "hunter2", "must be 64 hexadecimal digits"),
        ("STORMCROW_DISCORD_PUBLIC_KEY", "", "must be set"),
        ("STORMCROW_SITE_URL", "", "must be set"),
    ],
)
def test_a_discord_application_needs_each_of_its_settings(monkeypatch, name, value, advice):
    for each in ("BOT_TOKEN", "CLIENT_ID", "PUBLIC_KEY", "SECRET"):
        monkeypatch.setenv(f"STORMCROW_DISCORD_{each}", "1" * 64)
    monkeypatch.setenv("STORMCROW_SITE_URL", "https://example.org")
    assert runpy.run_path(SETTINGS)["DISCORD_PUBLIC_KEY"] == "1" * 64
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=f"{name} {advice}"):
        runpy.run_path(SETTINGS)


def test_postgresql_can_be_reached_by_its_socket(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "postgres://me@/crow")
    database = runpy.run_path(SETTINGS)["DATABASES"]["default"]
    assert (database["USER"], database["HOST"], database["NAME"]) == ("me", "", "crow")


def test_an_empty_variable_counts_as_unset(monkeypatch):
    for name in environment.Variables.model_fields:
        monkeypatch.setenv(name, "")
    settings = runpy.run_path(SETTINGS)
    assert ("sqlite" in settings["DATABASES"]["default"]["ENGINE"], settings["DEBUG"]) == (True, False)


def test_a_misspelt_setting_is_named_with_the_one_it_is_near(monkeypatch):
    monkeypatch.setenv("STORMCROW_ALLOWED_HOST", "example.org")
    (warning,) = (each for each in environment.misspelt_settings() if "ALLOWED" in each)
    assert warning.endswith("is not a setting, and is ignored. Did you mean STORMCROW_ALLOWED_HOSTS?")


def test_the_settings_that_are_read_known_and_documented_are_the_same():
    def named_in(*files):
        names = re.compile(r"STORMCROW_[A-Z_]+|DATABASE_URL")
        return {name for file in files for name in names.findall(file.read_text("utf-8"))}

    read = named_in(SETTINGS, SETTINGS.with_name("address.py"), SETTINGS.with_name("data_folder.py"))
    assert read == set(environment.Variables.model_fields) == named_in(ROOT / "docs" / "settings.md")


@pytest.mark.parametrize(
    "command", ["manage.py serve", "manage.py migrate", "-m celery -A campaign.config.celery worker"]
)
@pytest.mark.slow
def test_each_kind_of_process_stops_with_one_line(tmp_path, command):
    stormcrow = Installation(tmp_path, program=[sys.executable], STORMCROW_HTTPS="ture")
    assert stormcrow.refusal(*command.split()) == "STORMCROW_HTTPS must be true or false."


@pytest.mark.parametrize("starting", [signals.beat_init, signals.celeryd_init], ids=["beat", "worker"])
def test_celery_does_not_start_without_a_broker(starting):
    with pytest.raises(SystemExit, match="STORMCROW_BROKER_URL must be set"):
        starting.send(sender=None)


@pytest.mark.slow
def test_a_database_or_data_folder_that_cannot_be_used_is_named(tmp_path):
    nobody_there = f"postgres://crow:hunter2@127.0.0.1:{free_port()}/crow"
    said = Installation(tmp_path, DATABASE_URL=nobody_there).refusal("serve", "--port", 0)
    assert ("DATABASE_URL cannot be used" in said, "hunter2" in said) == (True, False)
    assert "Name another in STORMCROW_DATA_DIR" in Installation(tmp_path / "secret-key").refusal("serve")
