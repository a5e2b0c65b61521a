"""What is wrong with the page that a browser has open."""

from pathlib import Path

from axe_playwright_python.sync_playwright import Axe

from tests.support.pages.chromium import PHONE

_QUICKLY = {"resultTypes": ["violations"], "preload": False}
_COLOUR_RULES = {"runOnly": ["color-contrast", "link-in-text-block"]}
_TOUCH_FAULTS = Path(__file__).with_name("touch.js").read_text()


def faults_of(page):
    """A theme changes only colours, so the dark one needs only axe's rules about those."""
    found = Axe().run(page, options=_QUICKLY).response["violations"]
    page.emulate_media(color_scheme="dark")
    found += page.evaluate("options => axe.run(options)", _QUICKLY | _COLOUR_RULES)["violations"]
    page.emulate_media(color_scheme="light")
    faults = [f"{page.url}: {fault['id']} at {fault['nodes'][0]['html']}" for fault in found]
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        faults.append(f"{page.url} scrolls sideways")
    if page.viewport_size["width"] <= PHONE["width"]:
        faults += [f"{page.url}: {fault}" for fault in page.evaluate(_TOUCH_FAULTS)]
    return faults
