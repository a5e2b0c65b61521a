"""Stormcrow as pip installs it, in an environment of its own, far from this checkout."""

import re
import subprocess
import sys

import pytest

from tests.support.pages.visitor import words
from tests.support.servers.installation import ROOT, Installation, plain_environment
from tests.support.servers.remote import Remote

pytestmark = pytest.mark.installs
PASSWORD = "a passphrase of some length"


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, env=plain_environment(), check=True)


def pip(environment, *arguments):
    """This checkout's pip, so that the environment holds nothing but what Stormcrow asks for."""
    command = [sys.executable, "-m", "pip", "--quiet", "--python", environment / "bin" / "python"]
    run(*command, *arguments, cwd=environment)


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", "--without-pip", ".", cwd=folder)
    return folder


def wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("stormcrow-*.whl"))


def git_url(folder):
    """Of a new repository with this checkout's files, so that changes not yet committed are tested too."""
    git = [
        "git",
        f"--git-dir={folder / 'stormcrow.git'}",
        "-c",
        "user.name=Test",
        "-c",
        "user.email=test@example.org",
    ]
    run(*git, "init", "--quiet", "--bare", cwd=folder)
    run(*git, "--work-tree=.", "add", "--all", cwd=ROOT)
    run(
        *git,
        "--work-tree=.",
        "commit",
        "--quiet",
        "--no-verify",
        "--no-gpg-sign",
        "-m",
        "Everything",
        cwd=ROOT,
    )
    return f"git+{(folder / 'stormcrow.git').as_uri()}"


@pytest.fixture(params=[wheel, git_url])
def stormcrow(request, environment, tmp_path):
    source = request.param(tmp_path)
    pip(environment, "install", "--no-compile", "--constraint", ROOT / "constraints.txt", source)
    program = [environment / "bin" / "stormcrow"]
    yield Installation(tmp_path / "data", program=program, cwd=tmp_path, PYTHONDONTWRITEBYTECODE="")
    pip(environment, "uninstall", "--yes", "stormcrow")


def link(page, pattern):
    return next(url for url in page.links if re.search(pattern, url))


def sample(visitor, preset):
    return visitor.open(visitor.submit(visitor.open("/").form_with("preset", preset)))


def play_out(visitor, room):
    """One bid, and after that a pass wherever it can. The sample's rival answers by itself."""
    visitor.submit(visitor.open(room).form_with("move", "bid"))
    while form := (page := visitor.open(room)).form_with("move", "pay") or page.form_with("move", "pass"):
        visitor.submit(form)
    return page


def test_it_runs_an_auction_and_a_repair_with_its_styles_and_tables(stormcrow):
    with stormcrow.serving() as site:
        visitor = Remote(site)
        form = visitor.open("/accounts/signup/").form_with("username")
        visitor.submit(form, username="first", password1=PASSWORD, password2=PASSWORD)

        home = sample(visitor, "battletech")
        assets = {url.partition("#")[0] for url in home.assets}
        assert {url.rpartition(".")[2] for url in assets} >= {"css", "js", "svg"}
        assert {visitor.client.get(url).status_code for url in assets} == {200}
        assert "3,435,625" in words(
            visitor.open(link(home, "/library/$")).response
        )  # From the equipment table.

        room = play_out(visitor, link(home, r"/fixers/\d+/"))
        assert "The Fixers have gone" in words(room.response)

        order = visitor.open(link(visitor.open(link(home, "/workshop/$")), r"/armies/\d+/repair/"))
        result = visitor.open(visitor.submit(order.form_with("commit", "")))
        assert "Repair order for Carrion Company" in words(result.response)

        marines = sample(visitor, "starmarines")
        assert "Little Crunch" in words(visitor.open(link(marines, "/fixers/$") + "table/").response)
    stormcrow.assert_audit_is_clean()
