"""Every page, on a phone and in both themes. The fixture also fails on anything in the console."""

import pytest

from auctions.models import QuickAuction
from campaign.models import Invitation, Membership
from tests.support.campaigns.game import account
from tests.support.campaigns.lived_in import lived_in
from tests.support.pages.inspection import faults_of
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor

pytestmark = [pytest.mark.browser, pytest.mark.timeout(900)]

OUTSIDE = (
    "/",
    "/server/",
    "/start/",
    "/load/",
    "/quick/",
    "/accounts/",
    "/accounts/password/",
    "/accounts/logout/",
)


def test_every_page_of_a_campaign(open_browser):
    """A page is opened again, in the other preset or for a player, only if that shows another template."""
    seen, faults = set(), []
    for preset in ("battletech", "starmarines"):
        campaign = lived_in(account("gm"), preset)
        rival = Membership.objects.create(campaign=campaign, user=account("rival")).user
        for user in (account("gm"), rival):
            client, page = Visitor(user).client, open_browser(user)
            for (route, _), url in addresses(campaign.pk).items():
                response = client.get(url)
                shown = {(route, template.name) for template in response.templates}
                if response.status_code == 200 and "html" in response["Content-Type"] and not shown <= seen:
                    seen |= shown
                    page.goto(url)
                    faults += faults_of(page)
    assert len({route for route, _ in seen}) > 100
    assert faults == []


def test_every_page_outside_a_campaign(open_browser):
    stranger, faults = open_browser(), []
    for url in ("/", "/api/v1/", "/accounts/signup/", "/accounts/login/"):
        stranger.goto(url)
        faults += faults_of(stranger)
    lived_in(account("gm"), "starmarines")
    gm, newcomer = open_browser(account("gm")), open_browser(account("newcomer"))
    for page, url in [
        *((gm, url) for url in OUTSIDE),
        (newcomer, Invitation.objects.get().get_absolute_url()),
    ]:
        page.goto(url)
        faults += faults_of(page)
    assert faults == []


def test_every_page_of_a_quick_auction(open_browser):
    host, rival = open_browser(), open_browser()
    host.goto("/quick/")
    host.select_option("[name=race]", "Norx")
    host.select_option("[name=rivals_race]", "Dran")
    host.fill("[name=points]", "40")
    host.get_by_role("button", name="Get a link for my rival").click()
    rival.goto(host.get_by_label("Send your rival this link").input_value())
    faults = [*faults_of(host), *faults_of(rival)]
    game = QuickAuction.objects.get()
    for url in (f"/c/{game.campaign_id}/rules/", f"{game.auction.get_absolute_url()}summary/", "/quick/"):
        host.goto(url)
        faults += faults_of(host)
    assert faults == []
