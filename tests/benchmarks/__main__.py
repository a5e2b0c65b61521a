import os
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import django

NAMES = (
    "start",
    "pages",
    "library",
    "shelves",
    "bids",
    "weeks",
    "idle",
    "imports",
    "refresh",
    "copies",
    "neighbours",
)

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    for name in sys.argv[1:] or NAMES:
        with tempfile.TemporaryDirectory(prefix="stormcrow-bench-") as folder:
            for figure in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
                print(figure, flush=True)
