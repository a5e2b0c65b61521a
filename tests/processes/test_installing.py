"""Stormcrow as uv and pipx install it, in an environment of its own, far from this checkout."""

import re
import subprocess
import sys

import pytest

from tests.support.pages.visitor import words
from tests.support.servers.installation import ROOT, Installation, plain_environment
from tests.support.servers.remote import Remote

pytestmark = pytest.mark.installs
MANUAL = (ROOT / "docs" / "hosting.md").read_text("utf-8")
PASSWORD = "a passphrase of some length"


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, env=plain_environment(), check=True)


@pytest.fixture(scope="module")
def tools(tmp_path_factory):
    """A folder with uv and pipx in `bin`, where they also keep what they install."""
    folder = tmp_path_factory.mktemp("tools")
    run(sys.executable, "-m", "venv", "--without-pip", ".", cwd=folder)
    pip = [sys.executable, "-m", "pip", "--quiet", "--python", folder / "bin" / "python"]
    run(*pip, "install", "uv", "pipx", cwd=folder)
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


@pytest.fixture(params=[("uvx", git_url), ("pipx", wheel)], ids=["uv from git", "pipx from a wheel"])
def stormcrow(request, tools, tmp_path):
    """The manual's own command, with the source in place of its dot."""
    tool, source = request.param
    options = re.search(rf"^{tool} (.+) \. stormcrow serve", MANUAL, re.MULTILINE)[1].split()
    installed = Installation(
        tmp_path / "data",
        program=[tools / "bin" / tool, *options, source(tmp_path), "stormcrow"],
        cwd=tmp_path,
        PYTHONDONTWRITEBYTECODE="",
        PIP_CONSTRAINT=str(ROOT / "constraints.txt"),
        PIPX_DEFAULT_BACKEND="pip",
        PIPX_HOME=str(tools / "pipx"),
        UV_CACHE_DIR=str(tools / "uv"),
        UV_CONSTRAINT=str(ROOT / "constraints.txt"),
        UV_PYTHON=sys.executable,
    )
    installed.output("--help")  # Installing may take longer than a server is given to start.
    return installed


def link(page, pattern):
    return next(url for url in page.links if re.search(pattern, url))


def sample(visitor, preset):
    return visitor.open(visitor.submit(visitor.open("/").form_with("preset", preset)))


def market(visitor, home):
    return visitor.open(link(home, "/market/$"))


def play_out(visitor, room):
    """One bid, and after that a pass wherever it can. The sample's rival answers by itself."""
    visitor.submit(visitor.open(room).form_with("move", "bid"))
    while form := (page := visitor.open(room)).form_with("move", "pay") or page.form_with("move", "pass"):
        visitor.submit(form)
    return page


def test_it_runs_an_auction_and_repairs_a_tank_with_its_styles_and_tables(stormcrow):
    with stormcrow.serving() as site:
        visitor = Remote(site)
        form = visitor.open("/accounts/signup/").form_with("username")
        visitor.submit(form, username="first", password1=PASSWORD, password2=PASSWORD)

        home = sample(visitor, "battletech")
        assets = {url.partition("#")[0] for url in home.assets}
        assert {url.rpartition(".")[2] for url in assets} >= {"css", "js", "svg"}
        assert {visitor.client.get(url).status_code for url in assets} == {200}
        library = visitor.open(link(market(visitor, home), "/library/$"))
        assert "3,435,625" in words(library.response)  # From the equipment table.

        room = play_out(visitor, link(home, r"/fixers/\d+/"))
        assert "auction is over" in words(room.response)

        workshop = visitor.open(link(home, "/workshop/$")).response.text
        tank = re.search(r'href="([^"]+/units/\d+/repair/)">[^<]*Millstone', workshop)[1]
        order = visitor.open(tank)
        result = visitor.open(visitor.submit(order.form_with("commit", "")))
        assert "Repair order for Carrion Company" in words(result.response)
        assert "armor repaired" in words(result.response)
        assert "45 points lost" in words(order.response)
        assert "45 points lost" not in words(visitor.open(tank).response)

        marines = sample(visitor, "starmarines")
        auctions = visitor.open(link(market(visitor, marines), "/fixers/$"))
        assert "Little Crunch" in words(auctions.response)
    stormcrow.assert_audit_is_clean()
