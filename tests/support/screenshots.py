"""`python -m tests.support.screenshots` redraws the manual's and the front page's pictures."""

import tempfile
from pathlib import Path

from tests.support.pages.chromium import PHONE, chromium
from tests.support.pages.pictures import WIDE, save_side_by_side
from tests.support.servers.installation import ROOT, Installation

PASSWORD = "salvage-yard-9"


class Camera:
    def __init__(self, browser, site):
        self.browser, self.page = browser, browser.new_page(base_url=site)
        self.page.goto("/accounts/signup/")
        for name, value in {"username": "magpie", "password1": PASSWORD, "password2": PASSWORD}.items():
            self.page.fill(f"[name={name}]", value)
        self._follow("Sign up", "Try a BattleTech sample")
        self.home = self.page.url

    def _follow(self, *names):
        for name in names:
            link, button = (self.page.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
            with self.page.expect_navigation():
                link.or_(button).first.click()

    def shot(self, *path, screen=PHONE, theme="light"):
        """Of the page that these links lead to from the campaign's home."""
        self.page.set_viewport_size(WIDE)
        self.page.goto(self.home)
        self._follow(*path)
        self.page.set_viewport_size(screen)
        self.page.emulate_media(color_scheme=theme)
        return self.page.screenshot()

    def paper(self, *path):
        """The first record sheet on the page that these links lead to."""
        self.shot(*path, screen=WIDE)
        return self.page.locator(".record").first.screenshot()

    def public_pages(self, army, battle):
        """Publishes the campaign, and gives the pages of the campaign, of an army and of a battle."""
        front = ("GM dashboard", "The public page", "Open the page")
        self.shot(*front[:-1], "Publish the page")
        return self.shot(*front), self.shot(*front, army, theme="dark"), self.shot(*front, battle)

    def save(self, name, *shots, folder="docs/images"):
        save_side_by_side(self.browser, ROOT / folder / f"{name}.png", shots)


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder)).serving() as site,
        chromium() as browser,
    ):
        camera, roster = Camera(browser, site), ("Armies", "Carrion Company")
        shot = camera.shot
        camera.save("overview", shot("Bid", screen=WIDE), shot(*roster, "Tollkeeper TLK-5A", theme="dark"))
        phones = shot("Bid"), shot(*roster, "Tollkeeper TLK-5A")
        camera.save("front-page", *phones, folder="static")
        camera.save("gm", shot("GM dashboard", screen=WIDE))
        camera.save("sheet", camera.paper(*roster, "Tollkeeper TLK-5A", "Print it"))
        camera.save("public", *camera.public_pages("Carrion Company", "Ambush at the pump house"))


if __name__ == "__main__":
    main()
