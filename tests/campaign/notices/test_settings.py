import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from campaign.config import settings


def test_the_mail_server_comes_from_one_url(monkeypatch):
    monkeypatch.setenv("STORMCROW_EMAIL_URL", "smtp+tls://crow%40example.org:p%2Fw@mail.example.org:587")
    monkeypatch.setenv("STORMCROW_SITE_URL", "https://play.example.org/")
    read = runpy.run_path(settings.__file__)
    expected = {
        "SENDS_MAIL": True,
        "SITE_URL": "https://play.example.org",
        "DEFAULT_FROM_EMAIL": "stormcrow@play.example.org",
        "EMAIL_HOST": "mail.example.org",
        "EMAIL_PORT": 587,
        "EMAIL_USE_TLS": True,
        "EMAIL_HOST_USER": "crow@example.org",
        "EMAIL_HOST_PASSWORD": "p/w",
    }
    assert {name: read[name] for name in expected} == expected


@pytest.mark.parametrize("site_url", ["", "play.example.org"])
def test_mail_needs_the_sites_public_address(monkeypatch, site_url):
    monkeypatch.setenv("STORMCROW_EMAIL_URL", "consolemail://")
    monkeypatch.setenv("STORMCROW_SITE_URL", site_url)
    with pytest.raises(ImproperlyConfigured, match="STORMCROW_SITE_URL"):
        runpy.run_path(settings.__file__)
