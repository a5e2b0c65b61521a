"""`python -m tests.support.screenshots` redraws the README's picture from a sample campaign."""

import base64
import tempfile
from pathlib import Path

from tests.support.chromium import PHONE, chromium
from tests.support.installation import ROOT, Installation

SIDE_BY_SIDE = """
<body style="margin: 0; padding: 16px; display: flex; gap: 16px; background: #8b8170">
  <img src="data:image/png;base64,{}" style="border-radius: 8px">
  <img src="data:image/png;base64,{}" style="border-radius: 18px">
</body>
"""


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)).serving() as site,
        chromium() as browser,
    ):
        page = browser.new_page(base_url=site, viewport={"width": 1180, "height": PHONE["height"]})
        page.goto("/accounts/signup/")
        for name, value in {
            "username": "magpie",
            "password1": "salvage-yard-9",
            "password2": "salvage-yard-9",
        }.items():
            page.fill(f"[name={name}]", value)
        page.get_by_role("button", name="Sign up").click()
        page.get_by_role("button", name="Try a BattleTech sample").click()
        page.get_by_role("link", name="Bid", exact=True).click()
        page.wait_for_load_state()
        room = page.screenshot()

        page.set_viewport_size(PHONE)
        page.emulate_media(color_scheme="dark")
        for link in ("Armies", "Carrion Company", "Tollkeeper TLK-5A"):
            page.get_by_role("link", name=link, exact=True).first.click()
        page.wait_for_load_state()
        unit = page.screenshot()

        canvas = browser.new_page(
            viewport={"width": 1180 + PHONE["width"] + 48, "height": PHONE["height"] + 32}
        )
        canvas.set_content(SIDE_BY_SIDE.format(*(base64.b64encode(shot).decode() for shot in (room, unit))))
        canvas.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main()
