import html
import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from auctions.models import QuickAuction
from auctions.selectors.auction_state import state_of
from campaign.core.audit import check_books, check_dice
from campaign.models import Campaign, Seed, User
from campaign.tasks import tick
from campaign.web.edit_form import OUT_OF_DATE
from tests.support.campaigns.auction import KRAITS, LITTLE_CRUNCH, ROMMEL, Room
from tests.support.campaigns.game import account, fresh
from tests.support.pages.forms import form_on
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor, hidden_value, words

SIDES = {"race": "Norx", "points": "40", "rivals_race": "Dran"}


def link_in(response, field):
    return html.unescape(re.search(rf'id="{field}" value="http://testserver([^"]+)"', response.text)[1])


class Table:
    """Norx against Dran, over two lots. The Norx bid first."""

    def __init__(self, loaded_dice, *cells, **sides):
        loaded_dice((1, 1), *(cells or (ROMMEL, KRAITS)), (3,))
        self.host = Visitor(account("hana"))
        self.first_page = self.host.post("/quick/", **SIDES | sides)
        self.game = QuickAuction.objects.latest("pk")
        self.auction, self.norx, self.dran = self.game.auction, self.game.host, self.game.rival
        self.host.campaign_id = self.game.campaign_id
        self.rival = self.host
        if not self.game.is_on_one_device:
            self.rival, self.invitation = (
                Visitor(None, self.game.campaign_id),
                link_in(self.first_page, "rivals-seat"),
            )
            self.rival.post(self.invitation)
        self.host.post("auctions:call", self.auction, army=self.norx, called="odd")

    def move(self, visitor, army, move, amount=""):
        turn = fresh(self.auction).turn_number
        fields = {"army": army, "turn_number": turn, "move": move, "amount": amount, "heeded": "F6 F7 F8 F5"}
        return visitor.post("auctions:move", self.auction, **fields)

    def play(self, *moves):
        for move in moves:
            name, word = move.split()
            visitor, army = (self.host, self.norx) if name == "norx" else (self.rival, self.dran)
            page = self.move(visitor, army, *(("bid", word) if word.isdigit() else (word,)))
        return page

    def enter_cost(self, visitor, amount):
        design = state_of(self.auction).lots[0].design_id
        return visitor.post("auctions:agree_costs", self.auction, **{f"cost-{design}": amount})

    @property
    def status(self):
        return state_of(self.auction).lots[0].status


@pytest.fixture
def table(db, loaded_dice):
    return Table(loaded_dice)


def test_a_rival_with_no_account_bids_and_it_ends_in_a_summary(table):
    table.play("norx 3", "dran 4", "norx pass", "dran pay")
    summary = words(table.play("norx 5", "dran 6", "norx 7", "dran pass", "norx refuse", "dran pay"))
    assert re.search(
        r"Norx At the start 40 Lot 2 · Fine for not paying for .* −4 Build points left 36", summary
    )
    assert re.search(
        r"Dran At the start 40 Lot 1 .*Rommel.* −4 Lot 2 .*Krait.* −6 Build points left 30", summary
    )
    assert check_books(table.game.campaign).problems == []


def test_f7_the_two_races_are_enemies(db, loaded_dice):
    table = Table(loaded_dice, LITTLE_CRUNCH, ROMMEL)
    assert "not delivered" in words(
        table.play("norx 3", "dran 4", "norx pass", "dran pay", "norx pass", "dran pass")
    )


def test_the_seed_is_revealed_when_it_ends_and_not_before(table):
    table.play("norx pass", "dran pass", "norx pass")
    assert not Seed.objects.exclude(revealed_at=None).exists()
    table.play("dran pass")
    assert check_dice(fresh(table.game.campaign)).checked == 4
    assert Seed.objects.earliest("pk").secret in table.rival.read("campaign:dice")


def test_f6_one_player_enters_a_normal_cost_and_the_other_confirms(table):
    assert "you both to agree" in words(table.play("norx 5", "dran pass"))
    table.enter_cost(table.host, 10)
    assert "Waiting for your rival to confirm" in words(table.enter_cost(table.host, 10))
    assert "Your rival says 10" in table.rival.read("auctions:room", table.auction)
    table.enter_cost(table.rival, 11)
    table.enter_cost(table.host, 10)
    assert table.status == "awaiting cost"
    table.enter_cost(table.rival, 10)
    assert table.status == "paying"


def test_an_old_page_does_not_overwrite_the_rivals_newer_figure(table):
    table.play("norx 5", "dran pass")
    table.enter_cost(table.host, 10)
    stale = form_on(table.rival.get("auctions:room", table.auction), "auctions:agree_costs")
    table.enter_cost(table.host, 8)
    refusal = words(table.rival.send(stale))
    assert (OUT_OF_DATE in refusal, "Your rival says 8" in refusal) == (True, True)
    assert table.status == "awaiting cost"


def test_on_one_device_one_browser_plays_both_and_agrees_a_cost_at_once(db, loaded_dice):
    table = Table(loaded_dice, one_device="")
    assert "Standing orders" not in words(table.play("norx 5", "dran pass"))
    table.enter_cost(table.host, 11)
    assert table.status == "unsold"


def test_the_host_can_give_up_waiting_and_share_the_device(db):
    host = Visitor(account("hana"))
    invitation = link_in(host.post("/quick/", **SIDES), "rivals-seat")
    host.campaign_id = Campaign.objects.get().pk
    host.post("auctions:share_device")
    game = QuickAuction.objects.get()
    assert game.rival.player == game.host.player
    assert "already joined" in words(Visitor(None).post(invitation))


def test_a_player_can_neither_move_for_the_other_nor_see_their_orders(table):
    assert "Only its own player" in words(table.move(table.rival, table.norx, "pass"))
    assert table.rival.get("auctions:orders", table.auction, table.norx).status_code == 403
    assert table.rival.get("auctions:orders", table.auction, table.dran).status_code == 200


def test_the_invitation_seats_one_person_and_a_preview_does_not_use_it_up(db):
    invitation = link_in(Visitor(account("hana")).post("/quick/", **SIDES), "rivals-seat")
    assert "Join the auction" in Visitor(None).read(invitation)
    assert "Odd" not in words(Visitor(None).post(invitation))
    late = Visitor(None, Campaign.objects.get().pk)
    assert "already joined" in words(late.post(invitation))
    assert late.get("auctions:quick").redirect_chain[0][0].startswith("/accounts/login/")


def own_link(visitor, table):
    return link_in(visitor.get("auctions:room", table.auction), "own-seat")


def test_a_seat_can_be_moved_to_another_device_and_a_preview_does_not_move_it(table):
    link = own_link(table.rival, table)
    assert "Bid on this device" in Visitor(None).read(link)
    table.play("norx 1", "dran 2")
    table.rival = Visitor(None, table.game.campaign_id)
    table.rival.post(link)
    table.play("norx pass", "dran pay")
    assert table.status == "sold"


def test_whoever_held_a_seat_before_cannot_read_a_later_maximum(table):
    earlier, later = table.rival, Visitor(None, table.game.campaign_id)
    forwarded = own_link(earlier, table)
    later.post(forwarded)
    later.post("auctions:orders", table.auction, table.dran, **{"maximum-1": "37"})
    assert "up to 37" in later.read("auctions:room", table.auction)
    for route, *ids in [("auctions:room", table.auction), ("auctions:orders", table.auction, table.dran)]:
        assert earlier.get(route, *ids).redirect_chain == [("/", 302)]
    assert "on another device" in earlier.read("auctions:room", table.auction)
    for link in (forwarded, table.invitation):
        assert "This link does not work" in words(earlier.post(link))


def test_a_link_to_the_other_seat_does_not_cost_a_browser_its_own(table):
    assert "already joined" in words(table.host.post(own_link(table.rival, table)))
    table.play("norx pass", "dran pass")
    assert table.status == "unsold"


def test_sharing_the_device_is_asked_about_and_can_be_undone(db, loaded_dice):
    table = Table(loaded_dice, one_device="")
    table.host.post("auctions:orders", table.auction, table.dran, **{"pass-1": "on"})
    page = table.host.post("auctions:stop_sharing_device")
    assert 'name="unconfirmed" value="Bid for both armies on this device?' in page.text
    table.rival = Visitor(None, table.game.campaign_id)
    table.rival.post(link_in(page, "rivals-seat"))
    assert table.host.get("auctions:orders", table.auction, table.dran).status_code == 403
    table.play("norx 1", "dran 2", "norx pass", "dran pay")
    assert table.status == "sold"
    assert "Dran is not bidding on this device" in words(table.host.post("auctions:stop_sharing_device"))


def test_saying_no_without_javascript_leads_a_guest_back_to_the_auction(table):
    page = table.rival.post("auctions:share_device", unconfirmed="Sure?")
    assert f'href="{table.rival.url("auctions:quick")}">No<' in page.text


def test_f6_an_agreed_cost_is_corrected_only_when_both_agree_again(table):
    for visitor, amount in [(table.host, 90), (table.rival, 90), (table.host, 9), (table.rival, 90)]:
        page = table.enter_cost(visitor, amount)
    assert ("normal cost 90" in words(page), "Your rival says" in words(page)) == (True, False)
    table.enter_cost(table.host, 9)
    assert "normal cost 9 build points" in words(table.enter_cost(table.rival, 9))


def test_the_front_page_leads_a_guest_back_to_the_auction(table):
    assert f'href="{table.auction.get_absolute_url()}"' in table.rival.get("/").text
    assert "Norx against Dran" not in Visitor(None).read("/")


def test_a_link_that_was_changed_or_is_of_the_other_kind_seats_nobody(table):
    for link in (table.invitation[:-3] + "/", table.invitation.replace("/join/", "/seat/")):
        assert "This link does not work" in words(Visitor(None).get(link))


def test_the_campaign_underneath_stays_hidden(table):
    assert "Norx against Dran" not in Visitor(User.objects.get(username="hana")).read("/")
    assert "Norx against Dran" in table.host.read("/quick/")
    opened = {
        route
        for (route, arguments), url in addresses(table.game.campaign_id, missing=1).items()
        if table.host.client.post(url).status_code != 404
    }
    assert opened == {
        *(f"auctions:{name}" for name in ["room", "call", "move", "orders", "agree_costs", "summary"]),
        *(
            "auctions:transcript",
            "auctions:quick",
            "auctions:share_device",
            "auctions:stop_sharing_device",
            "campaign:dice",
            "campaign:rules",
        ),
    }


def test_no_page_links_to_one_that_a_guest_cannot_open(table):
    table.play("norx 3", "dran 4", "norx pass", "dran pay")
    to_visit, seen = {table.auction.get_absolute_url()}, set()
    while to_visit:
        seen.add(url := to_visit.pop())
        page = table.rival.get(url)
        assert page.status_code == 200, url
        assert "/accounts/login/" not in str(page.redirect_chain), url
        assert "GM" not in words(page), url
        to_visit |= set(re.findall(r'href="(/c/[^"#]+)', page.text)) - seen
    assert len(seen) >= 6


def test_another_auction_is_offered_only_to_someone_who_can_start_one(table):
    assert "Another auction" in table.host.read("auctions:summary", table.auction)
    assert "Another auction" not in table.rival.read("auctions:summary", table.auction)


def test_a_form_sent_twice_starts_one_auction(db):
    host = Visitor(account("hana"))
    key = hidden_value(host.get("/quick/"), "form_key")
    pages = [host.post("/quick/", **SIDES, form_key=key) for _ in range(2)]
    assert pages[0].redirect_chain == pages[1].redirect_chain
    assert QuickAuction.objects.count() == 1


def test_two_armies_of_one_race_are_told_apart_and_may_have_different_points(db):
    page = Visitor(account("hana")).post("/quick/", **SIDES | {"rivals_race": "Norx", "rivals_points": "25"})
    assert re.search(r"Norx 1 .* 40 Norx 2 Norx · your rival 25", words(page))


def test_only_those_who_could_make_an_account_may_start_one_without(db):
    Visitor(None).post("/quick/", **SIDES)
    Visitor.at_the_machine().post("/quick/", **SIDES)
    assert "Make an account" in Visitor.at_the_machine().read("/")  # Guests are not the first account.
    account("hana")
    assert Visitor(None).post("/quick/", **SIDES).redirect_chain[0][0].startswith("/accounts/login/")
    assert QuickAuction.objects.count() == 1


def test_it_is_deleted_with_its_guests_after_thirty_days(table):
    table.play("norx 3", "dran 4", "norx pass", "dran pay")
    table.enter_cost(table.host, 10)
    for days, kept in ((29, 1), (30, 0)):
        with time_machine.travel(timezone.now() + timedelta(days=days, minutes=1)):
            tick()
            assert Campaign.objects.count() == kept
            tick()  # This one clears it away.
    assert [user.username for user in User.objects.all()] == ["hana"]
    assert "This link does not work" in words(Visitor(None).get(table.invitation))


def test_in_a_campaign_players_cannot_agree_a_cost_among_themselves(marines, loaded_dice):
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS)
    cost = {f"cost-{room.state.lots[0].design_id}": 1}
    assert (
        Visitor(marines.alice, marines.pk).post("auctions:agree_costs", room.auction, **cost).status_code
        == 404
    )
