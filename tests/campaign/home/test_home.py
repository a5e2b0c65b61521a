"""A member's home page, and the places that lead on from it."""

import pytest

from campaign.gm.services import campaigns
from tests.support.campaigns.game import account
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor


def lit(page):
    navigation = page.context["navigation"]
    return [link.label for link in (*navigation.places, *navigation.sections) if link.is_current]


def test_it_opens_with_the_welcome_and_goes_on_to_the_next_game_and_the_players_own_units(game):
    gm = game.visitor(game.gm)
    gm.send(
        form_on(gm.get("campaign:write_welcome"), "campaign:write_welcome"), welcome="We play on Fridays."
    )
    own, rivals = game.unit(), game.unit(game.wolves, "Bellwether BLW-1C")
    battle = game.battle(own, rivals, start=False)
    home = game.visitor(game.alice).read("campaign:home")
    places = [home.index(part) for part in ("We play on Fridays.", "Waiting on you", "Your next game")]
    assert places == sorted(places)
    assert str(battle) in home.partition("Your next game")[2]
    assert (str(own) in home, str(rivals) in home) == (True, False)
    assert not any(line in home for line in game.log())


def test_a_welcome_is_only_text(game):
    game.by_gm(campaigns.write_welcome, welcome="<script>alert(1)</script>")
    assert "<script>alert" not in game.visitor(game.alice).get("campaign:home").text


def test_the_contract_is_shown_to_those_who_hold_it_and_to_those_who_could(lived_in_campaign):
    home = Visitor(account("gm"), lived_in_campaign.pk).get("campaign:home")
    [contract] = home.context["contracts"]
    assert contract.get_absolute_url() in home.text


@pytest.mark.parametrize(
    ("route", "labels"),
    [
        ("campaign:home", ["Home"]),
        ("campaign:market", ["Market", "Offers"]),
        ("campaign:library", ["Market", "Units"]),
        ("campaign:parts", ["Market", "Parts"]),
        ("auctions:index", ["Market", "Auctions"]),
        ("campaign:contracts", ["Battles", "Contracts"]),
        ("workshop:index", ["Workshop"]),
        ("campaign:dice", ["More"]),
    ],
)
def test_each_page_lights_its_place(game, route, labels):
    assert lit(game.visitor(game.alice).get(route)) == labels


def test_only_a_gm_has_the_dashboard_among_their_places(game):
    places = [
        game.visitor(user).get("campaign:more").context["navigation"].places for user in (game.alice, game.gm)
    ]
    assert [len(each) for each in places] == [6, 7]
