"""Stormcrow as an operator runs it: real processes on a data folder of their own."""

import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from tests.support.processes import background, eventually, free_port

ROOT = Path(__file__).resolve().parents[2]
START_A_CAMPAIGN = """
from campaign.rules.presets import Preset
from campaign.services import weeks
from tests.support.game import Game
game = Game(Preset.BATTLETECH)
game.by_gm(lambda act: act.dice.roll("A test"))
game.by_gm(weeks.request_advance, from_week=1)
"""


class Installation:
    def __init__(self, folder, **settings):
        self.folder = folder
        inherited = {
            k: v for k, v in os.environ.items() if not k.startswith(("STORMCROW", "DJANGO", "DATABASE"))
        }
        self.options = {"cwd": ROOT, "env": inherited | {"STORMCROW_DATA_DIR": str(folder)} | settings}

    def run(self, *arguments):
        command = [sys.executable, "manage.py", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, check=False, **self.options)

    def python(self, code):
        result = self.run("shell", "--no-imports", "--command", code)
        assert result.returncode == 0, result.stderr
        return result.stdout.strip()

    def week(self):
        return int(self.python("from campaign.models import Campaign; print(Campaign.objects.get().week)"))

    def celery(self, *arguments):
        return background(
            sys.executable, "-m", "celery", "-A", "campaign.config.celery", *arguments, **self.options
        )

    @contextmanager
    def serving(self):
        """Yields the server's address."""
        port = free_port()
        with background(sys.executable, "manage.py", "serve", "--port", port, **self.options):
            eventually(lambda: fetch(f"http://127.0.0.1:{port}/healthz").status == 200)
            yield f"http://127.0.0.1:{port}"


def fetch(url):
    return build_opener(ProxyHandler({})).open(url, timeout=10)
