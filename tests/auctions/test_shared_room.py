"""What the room reads once for all its visitors, whose page hurries, and what a bid costs."""

import pickle
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from auctions.services import opening
from auctions.views.shared_room import shared_room
from campaign.armies.services import armies
from campaign.models import Membership
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, price
from tests.support.campaigns.game import account
from tests.support.pages.visitor import words

MAXIMUM = 987_654
QUERIES_FOR_A_BID = 19


@pytest.fixture
def room(marines, loaded_dice):
    price(marines, Rommel=9, Krait=2)
    return Room.open(marines, loaded_dice, ROMMEL, KRAITS)


def page_of(room, user):
    return room.game.visitor(user).get("auctions:room", room.auction)


def statements(queries):
    """Without those that only begin or end the transaction."""
    return [each["sql"] for each in queries if "SAVEPOINT" not in each["sql"]]


def test_orders_show_at_once_to_their_owner_alone_though_the_version_stays(marines, room):
    people = marines.bob, marines.alice, marines.gm
    _, *others = [words(page_of(room, user)) for user in people]
    version = marines.campaign.version
    for maximum in (MAXIMUM, MAXIMUM + 1):
        room.leave(marines.wolves, maximum)
        own, *seen = [words(page_of(room, user)) for user in people]
        assert f"up to {maximum:,} build points on this lot" in own
        assert seen == others
    assert marines.campaign.version == version


def test_what_visitors_share_never_holds_an_order(marines, room):
    room.leave(marines.wolves, MAXIMUM)
    assert f"{MAXIMUM:,}" in words(page_of(room, marines.bob))
    shared = shared_room(marines.campaign, room.auction.pk)
    assert b"StandingOrders" in pickle.dumps(room.state)
    assert b"StandingOrders" not in pickle.dumps(shared)
    with pytest.raises(LookupError, match="without its standing orders"):
        shared.state.orders(shared.state.on_the_block)


def test_a_second_visitor_reads_only_their_own_orders(marines, room):
    page_of(room, marines.alice)
    bob = marines.visitor(marines.bob)
    with CaptureQueriesContext(connection) as queries:
        bob.get("auctions:room", room.auction)
    [orders] = (sql for sql in statements(queries) if "auctions_" in sql)
    assert "auctions_standingorders" in orders


def test_an_armys_name_stays_text_in_the_bidding(marines, room):
    room.play("Ravens 5", "Wolves pass")
    for army in (marines.ravens, marines.wolves):
        marines.by_gm(armies.edit, army=army, name=f"<b>{army}")
    page = page_of(room, marines.gm).text
    assert '<span class="grow">&lt;b&gt;Ravens' in page
    assert '<span class="grow">&lt;b&gt;Wolves passed' in page


def test_only_the_page_of_whoever_bids_next_refetches_without_a_wait(marines):
    carol = Membership.objects.create(campaign_id=marines.pk, user=account("carol")).user
    forces = [marines.ravens, marines.wolves, marines.army("Crows", player=carol, faction="Norx")]
    room = Room(marines, marines.by_gm(opening.open_among, armies=forces))
    first, second, third = (bidder.army for bidder in room.state.bidders)

    def hurried():
        people = marines.gm, marines.alice, marines.bob, carol
        return [user for user in people if 'data-wait="0"' in page_of(room, user).text]

    assert hurried() == [second.player]
    room.play(f"{first} pass")
    assert hurried() == [third.player]
    room.play(f"{second} 20")
    assert hurried() == [second.player]  # It skips the army that passed.
    room.play(f"{third} 21", f"{second} pass")
    assert hurried() == [first.player]  # The next lot opens with it.


@pytest.mark.parametrize("turn_limit", [None, timedelta(hours=1)])
def test_a_bid_keeps_to_its_budget_of_queries(marines, loaded_dice, turn_limit):
    price(marines, Rommel=9)
    marines.house_rules(turn_limit=turn_limit)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 5")
    bob = marines.visitor(marines.bob)
    bob.get("auctions:room", room.auction)
    bid = {"form_key": "1", "army": marines.wolves.pk, "turn_number": room.turn_number, "move": "bid"}
    with CaptureQueriesContext(connection) as queries:
        bob.client.post(bob.url("auctions:move", room.auction), bid | {"amount": 6})
    made = statements(queries)
    assert room.state.sale(room.state.on_the_block).high_bid == 6
    assert len(made) <= QUERIES_FOR_A_BID, made
