"""Moving in: the first-run list, and links that hand an army over."""

import pytest

from campaign.armies.services import armies, retirement
from campaign.models import Army, Invitation, Membership
from campaign.people.services import invitations, people
from campaign.rules.refusal import Refusal
from tests.support.campaigns.game import fresh
from tests.support.pages.visitor import words


@pytest.fixture
def link(game):
    return game.by_gm(invitations.invite_to_army, army=game.army("Magpies"))


def test_the_first_run_list_goes_from_the_library_to_the_import_to_the_invitations(game):
    Membership.objects.filter(campaign=game.pk, is_gm=False).delete()
    game.army("Magpies")
    home = game.visitor(game.gm).read("campaign:home")
    steps = ("Add designs", "Bring each army in", "Invite a player to take over Magpies")
    assert sorted(steps, key=home.index) == list(steps)


def test_whoever_follows_an_armys_link_takes_it_over(game):
    magpies = game.army("Magpies")
    page = game.visitor(game.gm).post("campaign:invite_to_army", magpies)
    address = Invitation.objects.get(army=magpies).get_absolute_url()
    assert address in page.text
    assert address not in game.visitor(game.alice).get("campaign:people").text

    newcomer = game.visitor(game.outsider)
    assert "You take over Magpies" in newcomer.read(address)
    newcomer.post(address, name="A second army")
    assert list(Army.objects.filter(player=game.outsider)) == [magpies]
    assert "has been used up" in words(game.visitor(None).get(address))


def test_a_member_cannot_use_up_an_armys_link(game, link):
    for user in (game.gm, game.alice):
        assert "is for a newcomer" in words(game.visitor(user).post(link.get_absolute_url()))
    assert (fresh(link).is_open, fresh(link.army).player) == (True, None)


def test_the_link_ends_when_the_army_has_found_another_player(game, link):
    game.by_gm(armies.hand_over, army=link.army, player=game.bob, reason="Asked first")
    assert "no longer needs a player" in words(game.visitor(game.outsider).post(link.get_absolute_url()))
    assert fresh(link.army).player == game.bob


def test_a_new_link_or_a_gm_stepping_down_ends_the_old_one(game, link):
    newer = game.by_gm(invitations.invite_to_army, army=link.army)
    assert (fresh(link).is_open, newer.is_open) == (False, True)
    alice = Membership.objects.get(campaign=game.pk, user=game.alice)
    for is_gm in (True, False):
        game.by_gm(people.set_role, member=alice, is_gm=is_gm)
    assert not fresh(newer).is_open


def test_only_an_army_that_the_gm_could_hand_over_gets_a_link(game):
    for army in (game.ravens, game.army("Pirates", is_opposition=True)):
        with pytest.raises(Refusal, match="is run by"):
            game.by_gm(invitations.invite_to_army, army=army)


def test_an_army_that_has_only_been_offered_can_still_be_deleted(game, link):
    game.by_gm(retirement.delete, row=link.army)
    assert not Invitation.objects.exists()
