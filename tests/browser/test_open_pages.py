"""What happens to a page that is left open: access ends, the server goes away, or a form is refused."""

import httpx
import pytest
from playwright.sync_api import expect

from campaign.models import Membership
from campaign.people.services import people
from campaign.web import streams
from campaign.web.streams import stream_path
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room
from tests.support.campaigns.game import fresh
from tests.support.servers.installation import versions_in

pytestmark = pytest.mark.browser


def test_a_removed_player_and_a_demoted_gm_are_turned_away_on_their_open_pages(open_browser, game):
    alice, bob = (Membership.objects.get(user=user) for user in (game.alice, game.bob))
    game.by_gm(people.set_role, member=bob, is_gm=True)
    home, dashboard = (open_browser(user, may_complain=True) for user in (game.alice, game.bob))
    home.goto(game.campaign.get_absolute_url())
    dashboard.goto(f"{game.campaign.get_absolute_url()}gm/")

    game.by_gm(people.remove, member=alice)
    game.by_gm(people.set_role, member=bob, is_gm=False)
    expect(home.get_by_text("Test season")).to_have_count(0, timeout=15_000)
    expect(dashboard.get_by_text("Only a GM can open this page.")).to_be_visible(timeout=15_000)


def test_a_removed_players_stream_ends_and_cannot_be_opened_again(site_url, game):
    alice = Membership.objects.get(user=game.alice)
    address = site_url + stream_path(alice.pk)
    with httpx.stream("GET", address, trust_env=False, timeout=20) as stream:
        versions = versions_in(stream.iter_lines())
        before = next(versions)
        game.by_gm(people.remove, member=alice)
        assert list(versions) == [before + 1]
    assert httpx.get(address, trust_env=False).status_code == 404


def test_a_stream_hears_of_an_act_in_its_own_process_without_the_watcher(site_url, game, monkeypatch):
    monkeypatch.setattr(streams, "WATCH_SECONDS", 3600)
    address = site_url + stream_path(Membership.objects.get(user=game.alice).pk)
    with httpx.stream("GET", address, trust_env=False, timeout=20) as stream:
        versions = versions_in(stream.iter_lines())
        before = next(versions)
        game.by_gm(lambda act: act.log("News."))
        assert next(versions) == before + 1


def test_a_damage_sheet_that_is_saved_offline_is_kept_and_can_be_sent_again(open_browser, game):
    fielding = game.battle(game.unit()).combatants.get(army=game.ravens).fieldings.get()
    page = open_browser(game.alice, may_complain=True)
    page.goto(game.visitor(game.alice).url("campaign:mark_damage", fielding))
    armor, save = page.locator("[name=armor-CT]"), page.get_by_role("button", name="Save")
    armor.fill("3")

    page.context.set_offline(True)
    save.click()
    expect(page.get_by_role("alert")).to_contain_text("This was not sent")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    expect(armor).to_have_value("3")

    page.context.set_offline(False)
    with page.expect_navigation():
        save.click()
    assert fresh(fielding).marked_condition.section("CT").armor_lost == 21


def test_a_bid_that_is_made_offline_keeps_its_place_and_can_be_sent_again(open_browser, marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    page = open_browser(marines.alice, may_complain=True)
    page.goto(room.auction.get_absolute_url())
    amount, bid = page.get_by_label("Your own amount"), page.get_by_role("button", name="Bid", exact=True)
    amount.fill("5")
    place = amount.bounding_box()

    page.context.set_offline(True)
    bid.click()
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert amount.bounding_box() == place

    page.context.set_offline(False)
    with page.expect_navigation():
        bid.click()
    assert room.record() == ["Ravens bid 5"]


def test_a_refusal_far_down_a_page_takes_the_focus(open_browser, game, tmp_path):
    unit, heavier = game.unit(), game.design("Oxgang OXG-9")
    file = tmp_path / "heavier.mtf"
    file.write_bytes(game.visitor(game.alice).get("campaign:download_design", heavier).content)
    page = open_browser(game.alice)
    page.goto(game.visitor(game.alice).url("workshop:refit", unit))
    upload = page.locator("form[enctype]")
    upload.evaluate("form => form.closest('details')?.setAttribute('open', '')")
    upload.locator("[type=file]").set_input_files(file)
    with page.expect_navigation():
        upload.get_by_role("button").last.click()
    expect(page.get_by_role("alert")).to_be_focused()
    expect(page.get_by_role("alert")).to_be_in_viewport()
