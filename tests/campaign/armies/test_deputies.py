import io

import pytest

from auctions.models import Entry
from campaign.armies.services import armies, deputies
from campaign.models import Army, Deputy, Event, Invitation, Membership
from campaign.people.services import people
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns.auction import KRAITS, ROMMEL, Room, plan_battle
from tests.support.campaigns.game import account, fresh
from tests.support.pages.visitor import Visitor, words


def appoint_carol(game):
    member = Membership.objects.create(campaign_id=game.pk, user=account("carol"))
    game.visitor(game.alice).post("campaign:deputies", game.ravens, member=member)
    return member.user


def spend(game, user, army=None):
    game.by(user, armies.spend, army=army or game.ravens, amount=1, reason="Paint")


def test_w9_a_deputy_acts_for_that_army_alone_and_the_log_names_them(game):
    carol = appoint_carol(game)
    spend(game, carol)
    latest = Event.objects.filter(campaign=game.pk).first()
    assert (latest.actor, latest.acting_for) == (carol, None)
    assert "carol can also act for this army" in game.visitor(game.bob).read("campaign:army", game.ravens)
    with pytest.raises(Refusal, match="can act for that army"):
        spend(game, carol, game.wolves)


def test_w9_what_waits_on_the_army_waits_on_its_deputy_who_can_open_its_pages(game):
    carol, unit = game.visitor(appoint_carol(game)), game.unit()
    combatant = plan_battle(game).combatants.get(army=game.ravens)
    assert carol.get("campaign:home").context["waiting_count"] == 1
    assert carol.get("campaign:pick", combatant).status_code == 200
    assert carol.get("workshop:strip", unit).status_code == 200
    assert "Ravens" in carol.read("campaign:buy_units", unit.design)


def test_w9_a_deputy_bids_as_the_army_and_shares_its_standing_orders(marines, loaded_dice):
    carol = appoint_carol(marines)
    room = Room.open(marines, loaded_dice, ROMMEL, KRAITS).play("Ravens 3", by=carol)
    assert not Entry.objects.filter(by_gm=True).exists()
    room.leave(marines.ravens, None, 7, by=carol)
    assert room.state.bidder(marines.ravens).orders.maximums == {"2": 7}


def test_w9_only_the_player_chooses_deputies(game):
    carol, bob = appoint_carol(game), Membership.objects.get(campaign=game.pk, user=game.bob)
    for other in (carol, game.gm):
        with pytest.raises(Refusal, match="Only the player of Ravens"):
            game.by(other, deputies.appoint, army=game.ravens, member=bob)
    with pytest.raises(Refusal, match="carol can already act"):
        game.by(game.alice, deputies.appoint, army=game.ravens, member=Deputy.objects.get().member)
    with pytest.raises(Refusal, match="the deputy or a GM"):
        game.by(game.bob, deputies.dismiss, deputy=Deputy.objects.get())


ENDINGS = {
    "the player ends it": lambda game: game.by(game.alice, deputies.dismiss, deputy=Deputy.objects.get()),
    "they step down": lambda game: game.by(account("carol"), deputies.dismiss, deputy=Deputy.objects.get()),
    "they leave": lambda game: game.by(account("carol"), people.leave),
    "the player leaves": lambda game: game.by(game.alice, people.leave),
    "it changes hands": lambda game: game.by_gm(
        armies.hand_over, army=game.ravens, player=game.bob, reason="A swap"
    ),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_w9_a_deputy_stops_being_one_when(game, ending):
    carol = appoint_carol(game)
    ENDINGS[ending](game)
    Membership.objects.get_or_create(campaign_id=game.pk, user=carol)
    with pytest.raises(Refusal, match="can act for that army"):
        spend(game, carol)


def test_a_deputy_can_still_found_an_army_of_their_own(game):
    carol = game.visitor(appoint_carol(game))
    assert carol.url("campaign:found_army") in carol.get("campaign:armies").text
    assert "Magpies was created" in words(carol.post("campaign:found_army", name="Magpies"))


def test_a_deputy_who_is_invited_back_to_a_moved_campaign_is_one_again(game):
    appoint_carol(game)
    file = io.BytesIO(game.download())
    moved = campaign_file.load(file, founder=account("host"), key="moved")
    invitation = Invitation.objects.get(campaign=moved, stand_in__first_name="carol")
    Visitor(account("caroline")).post(invitation.get_absolute_url())
    ravens = Army.objects.get(campaign=moved, name="Ravens")
    assert Membership.objects.get(campaign=moved, user=account("caroline")).plays(fresh(ravens))
