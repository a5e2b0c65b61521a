from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.core.cache import cache
from playwright.sync_api import expect

from auctions.services import opening
from campaign.core.audit import check_books
from campaign.models import DeferredInteraction, DiscordChannel, DueWork, Membership
from campaign.rules.presets import Preset
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room, price
from tests.support.campaigns.game import Game, account
from tests.support.servers.discord_application import ENDPOINT, with_an_application
from tests.support.servers.processes import eventually

pytestmark = [pytest.mark.browser, pytest.mark.timeout(300)]


@pytest.fixture
def stand_in():
    with with_an_application() as discord:
        yield discord


@pytest.fixture
def discord(stand_in, site_url):
    """In this order, so that the stand-in outlasts the scheduler that calls it."""

    def post(body, headers):
        site = HTTPConnection(urlsplit(site_url).netloc)
        site.request("POST", ENDPOINT, body, headers | {"Content-Type": "application/json"})
        with site.getresponse() as response:
            answer = response.status, response.read()
        site.close()
        return answer

    stand_in.post, stand_in.settle = post, lambda sent: eventually(is_up_to_date)
    return stand_in


def is_up_to_date():
    unanswered = DeferredInteraction.objects.filter(payload__isnull=False)
    return not (unanswered.exists() or DueWork.objects.filter(kind=DiscordChannel.DUE_KIND).exists())


def test_three_armies_play_a_whole_auction_in_discord_and_a_browser_sees_each_move(
    discord, open_browser, loaded_dice
):
    game = Game(Preset.STARMARINES)
    Membership.objects.create(campaign_id=game.pk, user=account("carol"))
    crows = game.army("Crows", player=account("carol"), faction="Colonial")
    game.house_rules(typed_dice=True)
    price(game, Rommel=10, Little_Crunch=8, Krait=4)
    gm, alice, bob, carol = map(discord.person, (game.gm, game.alice, game.bob, account("carol")))
    gm.links()
    loaded_dice((1, 2), ROMMEL, LITTLE_CRUNCH, KRAITS, (6, 6), (4, 4), (1, 2))
    room = Room(game, game.by_gm(opening.open_among, armies=[game.ravens, game.wolves, crows]))
    eventually(is_up_to_date)
    board, page = discord.newest, open_browser(account("carol"))
    page.goto(room.auction.get_absolute_url())

    def both_show(news):
        assert news in board.text
        expect(page.locator("main")).to_contain_text(news, ignore_case=True)

    alice.presses("Roll for the bidding order")
    both_show("Wolves and Crows to roll for the bidding order.")
    bob.presses("Roll for the bidding order")
    both_show("Crows to roll for the bidding order.")
    carol.presses("Roll for the bidding order")
    both_show("No bid yet for Rommel. It is Ravens’ turn")

    alice.presses("Bid 5")
    both_show("Ravens leads at 5 build points for Rommel. It is Wolves’ turn")
    bob.bids("8")
    both_show("Wolves leads at 8 build points for Rommel. It is Crows’ turn")
    carol.presses("Pass")
    both_show("Wolves leads at 8 build points for Rommel. It is Ravens’ turn")
    alice.presses("Pass")
    both_show("Wolves has won Rommel at 8 build points, and must pay or refuse.")
    bob.presses("Pay 8")
    both_show("sold to Wolves for 8 build points")

    carol.leaves_maximum("17")
    alice.presses("Yes, bid 1", on=alice.presses("Bid 1"))
    both_show("Ravens leads at 1 build point for")
    bob.presses("Pass")
    both_show("Crows leads at 2 build points for")
    alice.presses("Pass")
    both_show("sold to Crows for 2 build points")

    alice.presses("Bid 6")
    both_show("Ravens leads at 6 build points for 3 × Krait.")
    bob.presses("Bid 7")
    both_show("Wolves leads at 7 build points for 3 × Krait. It is Crows’ turn")
    carol.presses("Pass")
    both_show("Wolves leads at 7 build points for 3 × Krait. It is Ravens’ turn")
    alice.presses("Pass")
    both_show("Wolves has won 3 × Krait")
    bob.presses("Yes, refuse", on=bob.presses("Refuse to pay"))
    both_show("Ravens has won 3 × Krait at 6 build points")
    alice.presses("Pay 6")
    both_show("sold to Ravens for 6 build points")

    assert "The auction is over." in board.text
    assert discord.messages()[1:] == [board]
    assert not any("17" in shown.text for shown in discord.history if shown.reader is None)
    assert [game.funds(army) for army in (game.ravens, game.wolves, crows)] == [34, 28, 38]
    assert check_books(game.campaign).problems == []
    room.assert_replays()


def test_a_gm_follows_the_set_up_page_until_every_step_is_done(discord, open_browser):
    game = Game(Preset.STARMARINES)
    discord.application["redirect_uris"] = []
    page = open_browser(game.gm)
    page.goto(f"{game.campaign.get_absolute_url()}notifications/")
    page.get_by_role("link", name="Set it up").click()
    expect(page.get_by_text("To do")).to_have_count(4)
    assert Axe().run(page).violations_count == 0

    discord.application["redirect_uris"] = [page.get_by_label("Add this to the Redirects").input_value()]
    gm, _, _ = map(discord.person, (game.gm, game.alice, game.bob))
    gm.links()
    cache.clear()
    page.get_by_role("link", name="Check again").click()
    expect(page.get_by_text("Done", exact=True)).to_have_count(11)
    page.get_by_role("button", name="Unlink the channel").click()
    expect(page.get_by_text("To do")).to_have_count(1)
