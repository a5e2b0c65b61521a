"""Every page of a lived-in campaign, on a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.game import account
from tests.support.lived_in import lived_in
from tests.support.routes import addresses
from tests.support.visitor import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.timeout(400)]


@pytest.mark.parametrize(("preset", "theme"), [("battletech", "light"), ("starmarines", "dark")])
def test_no_page_scrolls_sideways_or_fails_axe(open_browser, preset, theme):
    gm = account("gm")
    campaign = lived_in(gm, preset)
    client, page = Visitor(gm).client, open_browser(gm, color_scheme=theme)
    faults = []
    for url in ["/", "/start/", "/accounts/password/", *addresses(campaign.pk).values()]:
        response = client.get(url)
        if response.status_code != 200 or "html" not in response["Content-Type"]:
            continue
        page.goto(url)
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            faults.append(f"{url} scrolls sideways")
        results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response
        faults += [f"{url}: {fault['id']} at {fault['nodes'][0]['html']}" for fault in results["violations"]]
    assert faults == []
