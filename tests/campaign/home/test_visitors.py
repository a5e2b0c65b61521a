"""Trying a sample with no account."""

from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from auctions.models import Auction, Bidder, StandingOrders
from auctions.services import standing_orders
from campaign.core import due_work
from campaign.core.audit import check_books
from campaign.core.commands import run
from campaign.gm.services import deletion
from campaign.home.services import visitors
from campaign.hosting import options, owner
from campaign.models import Army, Campaign, DueWork, Event, Invitation, Membership, User
from campaign.people.services import invitations
from campaign.rules.refusal import Refusal
from campaign.web import limits
from tests.support.campaigns.accounts import TYPED_TWICE
from tests.support.campaigns.game import account
from tests.support.pages.forms import form_on
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor, words

pytestmark = pytest.mark.django_db


def try_a_sample(visitor, preset="starmarines", **fields):
    page = visitor.post("/sample/", preset=preset, **fields)
    if sample := Campaign.objects.filter(is_sample=True).order_by("pk").last():
        visitor.campaign_id = sample.pk
    return page


@pytest.fixture
def visitor():
    stranger = Visitor(None)
    try_a_sample(stranger)
    return stranger


def clear_away_after(wait):
    with time_machine.travel(timezone.now() + wait):
        for kind in (visitors.DUE_KIND, deletion.DUE_KIND):
            for due in DueWork.objects.filter(kind=kind, due_at__lte=timezone.now()):
                due_work.carry_out(due.pk)


@pytest.mark.parametrize("preset", ["battletech", "starmarines"])
def test_the_first_click_leads_to_a_bid_that_needs_no_typing(preset):
    stranger = Visitor(None)
    room = stranger.send(form_on(stranger.get("/"), "sample"), preset=preset)
    before = Event.objects.count()
    stranger.send(form_on(room, "auctions:move"), move="bid")
    assert Event.objects.count() > before
    assert check_books(Campaign.objects.get()).problems == []


def test_every_page_either_opens_or_says_how_to_keep_the_sample(visitor):
    answers = {url: visitor.get(url) for url in addresses(visitor.campaign_id, missing=999_999).values()}
    assert {page.status_code for page in answers.values()} <= {200, 404, 405}
    assert [url for url, page in answers.items() if page.wsgi_request.path == "/accounts/login/"] == []
    for route in ("people", "api_tokens", "notifications", "archive"):
        assert visitor.get(f"campaign:{route}").wsgi_request.path == visitor.url("campaign:keep_sample")


def test_nobody_else_can_open_it(visitor):
    home, another_visitor = visitor.url("campaign:home"), Visitor(None)
    try_a_sample(another_visitor)
    assert another_visitor.get(home).wsgi_request.path == "/accounts/login/"
    assert Visitor(account("olive")).get(home).status_code == 404


def test_it_opens_no_other_campaign(game, visitor):
    assert visitor.get(game.campaign.get_absolute_url()).wsgi_request.path == "/accounts/login/"


def test_a_visitor_cannot_invite_anyone_and_so_cannot_make_accounts(visitor):
    with pytest.raises(Refusal, match="an account"):
        run(Membership.objects.get(), invitations.invite, {"as_gm": False}, key="invite")
    assert not Invitation.objects.exists()


def test_it_is_no_way_to_the_servers_first_account(visitor):
    visitor.post("/accounts/signup/", username="first", **TYPED_TWICE)
    assert (User.objects.filter(is_guest=False).count(), owner.account()) == (0, None)
    Visitor.at_the_machine().post("/accounts/signup/", username="first", **TYPED_TWICE)
    assert owner.account().username == "first"


def test_a_second_click_makes_no_second_sample():
    stranger = Visitor(None)
    pages = [try_a_sample(stranger, form_key="twice") for _ in range(2)]
    assert pages[0].wsgi_request.path == pages[1].wsgi_request.path
    assert (Campaign.objects.count(), User.objects.count()) == (1, 1)


def test_it_is_cleared_away_with_its_guest(visitor):
    clear_away_after(visitors.LIFE - timedelta(minutes=1))
    assert Campaign.objects.count() == 1
    clear_away_after(visitors.LIFE)
    assert (Campaign.all_objects.count(), User.objects.count()) == (0, 0)
    assert "has been deleted" in visitor.read("campaign:home")


def test_signing_up_keeps_it():
    stranger = Visitor.at_the_machine()
    try_a_sample(stranger)
    stranger.post("/accounts/signup/", username="magpie", **TYPED_TWICE)
    clear_away_after(visitors.LIFE)
    member = Membership.objects.get()
    assert (member.user.username, member.is_gm, User.objects.count()) == ("magpie", True, 1)
    assert Army.objects.filter(player=member.user).count() == 1
    assert stranger.get("campaign:people").wsgi_request.path == stranger.url("campaign:people")


def test_the_standing_orders_that_they_left_are_kept_with_it(visitor):
    guest = Membership.objects.get()
    bidder = Bidder.objects.get(army__player=guest.user, auction__stage__in=Auction.OPEN)
    orders = {"auction": bidder.auction, "army": bidder.army, "maximums": {}, "pays": True}
    run(guest, standing_orders.leave, orders, key="orders")
    visitors.keep(guest, by=account("magpie"))
    assert StandingOrders.objects.filter(bidder=bidder, player__username="magpie", pays=True).exists()


def test_the_owner_can_stop_offering_samples(game):
    owner.hand_over(game.gm)
    assert game.visitor(game.alice).post("/server/samples/", offer="no").status_code == 403
    assert "Try a BattleTech sample" in Visitor(None).read("/")
    game.visitor(game.gm).post("/server/samples/", offer="no")
    assert not options.offers_samples()
    assert "Try a BattleTech sample" not in Visitor(None).read("/")
    try_a_sample(Visitor(None))
    assert not Campaign.objects.filter(is_sample=True).exists()


def test_one_network_gets_only_so_many(monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_SAMPLES", replace(limits.VISITOR_SAMPLES, most=1))
    addresses = ("192.0.2.1", "192.0.2.1", "192.0.2.2")
    answers = [try_a_sample(Visitor(None, REMOTE_ADDR=address)) for address in addresses]
    assert ([each.status_code for each in answers], Campaign.objects.count()) == ([200, 429, 200], 2)
    assert "Wait 24 hours" in words(answers[1])


def test_one_network_cannot_take_all_the_room_for_samples():
    rate = limits.VISITOR_SAMPLES
    assert rate.most * (visitors.LIFE / timedelta(minutes=rate.minutes)) < visitors.MOST_AT_ONCE / 2


def test_the_server_holds_only_so_many(visitor, monkeypatch):
    monkeypatch.setattr(visitors, "MOST_AT_ONCE", 1)
    assert "no room for more samples" in words(try_a_sample(Visitor(None)))
    assert (Campaign.objects.count(), User.objects.count()) == (1, 1)


def test_a_visitor_acts_only_so_often(visitor, monkeypatch):
    monkeypatch.setattr("campaign.web.access.VISITOR_ACTIONS", limits.Rate("actions in a sample", 1))
    assert [visitor.post("campaign:write_welcome").status_code for _ in range(2)] == [200, 429]
