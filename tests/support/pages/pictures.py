"""Screenshots, put side by side in one picture for the manual."""

import base64

from tests.support.pages.chromium import PHONE

WIDE = {"width": 1180, "height": PHONE["height"]}
_FRAME = (
    '<body style="margin: 0; padding: 16px; display: inline-flex; gap: 16px; background: #8b8170">{}</body>'
)
_PICTURE = '<img src="data:image/png;base64,{}" style="border-radius: 12px">'


def save_side_by_side(browser, path, shots):
    canvas = browser.new_page()
    canvas.set_content(_FRAME.format("".join(_PICTURE.format(base64.b64encode(s).decode()) for s in shots)))
    canvas.locator("body").screenshot(path=path)
    canvas.close()
