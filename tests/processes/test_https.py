"""The nginx configuration in the manual, in front of the settings in the manual."""

import re
import shutil
import ssl
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from tests.support.servers import scenes
from tests.support.servers.installation import ROOT, Installation, versions_in
from tests.support.servers.nginx import nginx
from tests.support.servers.processes import free_port
from tests.support.servers.remote import Remote

NAME, PASSWORD = "stormcrow.example.org", "a passphrase of some length"
MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")


def from_the_manual(language):
    (block,) = re.findall(rf"```{language}\n(.+?)```", MANUAL, re.DOTALL)
    return block


@pytest.fixture
def stormcrow(folder):
    return Installation(folder, **dict(line.split("=") for line in from_the_manual("ini").split()))


@contextmanager
def nginx_before(site, folder):
    """Yields its address, and a context that trusts its certificate."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed.")
    certify = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    certify += " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    port = free_port()
    server = from_the_manual("nginx").replace("listen 443", f"listen 127.0.0.1:{port}")
    server = server.replace("http://127.0.0.1:8000", site).replace(f"/etc/letsencrypt/live/{NAME}/", "")
    with nginx(server, port, folder):
        yield f"https://127.0.0.1:{port}", ssl.create_default_context(cafile=folder / "fullchain.pem")


def test_djangos_deployment_checks_are_clean(stormcrow):
    assert "no issues" in stormcrow.output("check", "--deploy", "--fail-level", "WARNING")


def test_forms_cookies_uploads_and_streams_pass_through_the_proxy(stormcrow, tmp_path):
    with (
        stormcrow.console() as call,
        (tmp_path / "log").open("w") as log,
        stormcrow.serving(workers=2, stdout=log) as site,
        nginx_before(site, tmp_path) as (url, trust),
    ):
        plain = httpx.get(site, headers={"Host": NAME}, trust_env=False)
        assert (plain.status_code, plain.headers["Location"]) == (301, f"https://{NAME}/")

        visitor = Remote(url, verify=trust)
        assert not visitor.open("/accounts/signup/").form_with("username")
        assert not Remote(site).open("/accounts/signup/").form_with("username")
        (printed,) = re.findall(rf"https://{NAME}(/\S+)", (tmp_path / "log").read_text())
        page = visitor.open(printed)
        assert "max-age" in page.response.headers["Strict-Transport-Security"]
        visitor.submit(page.form_with("username"), username="first", password1=PASSWORD, password2=PASSWORD)
        assert {cookie.name for cookie in visitor.client.cookies.jar if cookie.secure} >= {
            "csrftoken",
            "sessionid",
        }
        assert visitor.client.get("/", headers={"Host": "elsewhere.example.org"}).status_code == 400

        scene = call(scenes.set_scene)
        gm = Remote(url, scene.sessions["gm"], verify=trust)
        form = gm.open(scene.urls["upload"]).upload_form
        assert "limit of 2 MB" in gm.send(form, {"uploads": ("big.mtf", bytes(3 * 2**20))}).text

        with gm.client.stream("GET", call(scenes.gms_stream, scene.pk)) as stream:
            versions = versions_in(stream.iter_lines())
            before = next(versions)
            gm.submit(gm.open(scene.urls["advance"]).form_with("week"))
            assert next(versions) > before
