"""A page from memory is only ever the one that its reader would have been drawn."""

import re
from datetime import timedelta

import time_machine
from django.test import Client
from django.utils import timezone

from campaign.armies.services import armies
from campaign.models import Campaign, DueWork, Trip, Unit
from campaign.web import streams
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import hidden_value


def test_an_unchanged_page_reads_only_who_is_asking(game, django_assert_num_queries):
    alice = game.visitor(game.alice)
    first = alice.get("campaign:army", game.ravens)
    with django_assert_num_queries(3):
        again = alice.get("campaign:army", game.ravens)
    assert (again.text, again["Vary"]) == (first.text, first["Vary"])
    game.by_gm(armies.grant, army=game.ravens, amount=5, reason="A gift")
    assert f"{game.funds():,}" in alice.read("campaign:army", game.ravens)


def test_each_page_of_a_list_is_kept_apart(game):
    units, alice = [game.unit(piloted=False) for _ in range(31)], game.visitor(game.alice)
    link = f'href="{units[-1].get_absolute_url()}"'
    assert [link in alice.get("campaign:army", game.ravens, page=n).text for n in (1, 2)] == [False, True]


def test_a_message_is_shown_once(game):
    game.ship(game.unit(game.wolves), to=game.ridge)
    theirs = game.visitor(game.bob)
    theirs.get("campaign:army", game.wolves)
    refused = theirs.post("campaign:cancel_trip", Trip.objects.get())
    assert "notice flash error" in refused.text
    assert "notice flash" not in theirs.get("campaign:army", game.wolves).text


def test_its_forms_work_in_a_second_browser_of_the_same_member(game):
    unit = game.unit()
    Unit.objects.update(last_fought_week=1)
    game.ship(fresh(unit), to=game.ridge)
    game.visitor(game.alice).get("campaign:army", game.ravens)
    phone = game.visitor(game.alice)
    phone.client = Client(enforce_csrf_checks=True)
    phone.client.force_login(game.alice)
    token = hidden_value(phone.get("campaign:army", game.ravens), "csrfmiddlewaretoken")
    assert (
        phone.post("campaign:cancel_trip", Trip.objects.get(), csrfmiddlewaretoken=token).status_code == 200
    )
    assert fresh(unit).is_free


def test_an_advance_that_falls_due_or_fails_is_shown_with_no_new_version(game):
    soon, gm = timezone.now() + timedelta(hours=1), game.visitor(game.gm)
    DueWork.objects.create(campaign=game.campaign, kind=Campaign.DUE_KIND, subject=1, due_at=soon)
    for route in ("campaign:home", "campaign:dashboard"):
        DueWork.objects.update(failures=0)
        assert "Week 2 begins" in gm.read(route)
        with time_machine.travel(soon):
            assert "The week is advancing" in gm.read(route)
            DueWork.objects.update(failures=1)
            assert "could not be advanced" in gm.read(route)


def test_a_page_still_goes_live_after_a_week_in_which_nothing_changed(game):
    alice = game.visitor(game.alice)
    alice.get("campaign:home")
    with time_machine.travel(timezone.now() + streams.TOKEN_LIFE + timedelta(minutes=1)):
        address = re.search(r'data-stream="([^"]+)"', alice.get("campaign:home").text)[1]
        assert streams._member_of(address) == game.alice.memberships.get().pk
