import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 860}


def find_chromium():
    names = (os.environ.get("STORMCROW_CHROMIUM"), "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, (shutil.which(name) for name in names if name)), None)


@contextmanager
def chromium():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=find_chromium()) as browser,
    ):
        yield browser
