"""Who belongs to a campaign: invitation links, roles, removing and leaving."""

import gzip
import io
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.config.data_folder import DATABASE_FILE
from campaign.gm.services import archive
from campaign.models import Army, Campaign, Invitation, Membership
from campaign.people.services import invitations, people
from campaign.rules.refusal import Refusal
from campaign.transfer.services import campaign_file
from tests.support.campaigns.game import account, fresh
from tests.support.pages.forms import form_on
from tests.support.pages.visitor import Visitor, words
from tests.support.servers.installation import Installation, sql
from tests.support.stored import DATABASE, STORED

PASSWORD = {"password1": "salvage-yard-9", "password2": "salvage-yard-9"}


def membership(user):
    return Membership.objects.filter(user=user).first()


def link(game, **terms):
    return game.by_gm(invitations.invite, **{"as_gm": False} | terms).get_absolute_url()


def follow(address, name):
    return words(Visitor(account(name)).post(address))


def moved(game):
    """A copy of the campaign with another GM, and the link that gives Alice her place in it."""
    file = game.visitor(game.gm).post("campaign:download").content
    copy = campaign_file.load(io.BytesIO(file), founder=account("host"), key="moved")
    return copy, Invitation.objects.get(campaign=copy, stand_in__first_name="alice").get_absolute_url()


def test_a_removed_player_loses_access_and_their_army_passes_to_the_gm(game):
    alice, address = game.visitor(game.alice), link(game)
    open_form = form_on(alice.get("campaign:enter_money", game.ravens), "campaign:enter_money")
    gm = game.visitor(game.gm)
    question = gm.get("campaign:remove_member", membership(game.alice))
    assert "The GM takes over Ravens" in words(question)
    assert "alice was removed" in words(gm.send(form_on(question, "campaign:remove_member")))

    assert alice.get("campaign:home").status_code == 404
    assert alice.send(open_form, amount="1m", reason="Spite").status_code == 404
    assert (fresh(game.ravens).player, game.funds()) == (None, 20_000_000)
    assert "has been revoked" in follow(address, "alice")


def test_a_link_that_stays_open_does_not_take_back_someone_who_came_by_it(game):
    address = link(game)
    follow(address, "carol")
    game.by_gm(people.remove, member=membership(account("carol")))
    assert "You have used this invitation before" in follow(address, "carol")
    assert "dave joined" in follow(address, "dave")


def test_a_demoted_gm_loses_the_dashboard_the_hidden_armies_and_the_links_to_come_back_by(game):
    follow(link(game, as_gm=True), "carol")
    carol, pirates = game.visitor(account("carol")), game.army("Pirates", is_opposition=True)
    spare = game.by(account("carol"), invitations.invite, as_gm=True).get_absolute_url()
    open_form = form_on(carol.get("campaign:house_rules"), "campaign:house_rules")

    game.visitor(game.gm).post("campaign:set_role", membership(account("carol")), role="player")
    assert carol.send(open_form, repair_target=2).status_code == 403
    assert carol.get("campaign:army", pirates).status_code == 404
    carol.post(spare)
    assert not membership(account("carol")).is_gm


def test_a_player_can_leave(game):
    assert "alice left Test season" in words(game.visitor(game.alice).post("campaign:leave"))
    assert (membership(game.alice), fresh(game.ravens).player) == (None, None)


def test_the_last_gm_is_kept_until_there_is_another(game):
    gm = game.visitor(game.gm)
    assert "is the only GM" in words(gm.post("campaign:leave"))
    assert "is the only GM" in words(gm.post("campaign:set_role", membership(game.gm), role="player"))
    with pytest.raises(Refusal, match="is the only GM"):
        game.by_gm(people.remove, member=membership(game.gm))
    gm.post("campaign:set_role", membership(game.bob), role="gm")
    gm.post("campaign:leave")
    assert (membership(game.gm), membership(game.bob).is_gm) == (None, True)


def test_a_gm_who_is_not_back_yet_does_not_count_as_one(game):
    game.by_gm(people.set_role, member=membership(game.bob), is_gm=True)
    copy, _ = moved(game)
    assert "is the only GM" in words(Visitor(account("host"), copy.pk).post("campaign:leave"))


def test_a_player_can_neither_remove_nor_promote(game):
    bob = membership(game.bob)
    for service, terms in ((people.remove, {}), (people.set_role, {"is_gm": True})):
        with pytest.raises(Refusal, match="Only a GM"):
            game.by(game.alice, service, member=bob, **terms)


def test_a_co_gm_link_works_once(game):
    game.visitor(game.gm).post("campaign:invite", as_gm="yes", uses=5)
    address = Invitation.objects.get().get_absolute_url()
    assert "carol joined as a GM" in follow(address, "carol")
    assert "has been used up" in follow(address, "dave")
    assert membership(account("dave")) is None


def test_a_player_link_has_a_number_of_uses_and_people_shows_who_came_by_which(game):
    gm = game.visitor(game.gm)
    for uses in (1, 2):
        gm.send(form_on(gm.get("campaign:people"), "campaign:invite"), uses=uses)
    first, second = (each.get_absolute_url() for each in Invitation.objects.order_by("pk"))
    follow(first, "carol")
    follow(second, "bob")  # He is a member already, so this uses nothing up.
    follow(second, "dave")
    assert "has been used up" in follow(first, "carols-other-account")
    page = gm.read("campaign:people")
    assert "carol No army · joined with player invitation 1" in page
    assert "dave No army · joined with player invitation 2" in page
    assert "1 more person can use it" in page
    assert "joined with" not in game.visitor(game.bob).read("campaign:people")


def test_a_link_expires(game, time_machine):
    time_machine.move_to(timezone.now())
    address = link(game, life=timedelta(days=1))
    time_machine.shift(timedelta(hours=23))
    assert "carol joined" in follow(address, "carol")
    time_machine.shift(timedelta(hours=2))
    assert "has expired" in follow(address, "dave")


def test_a_link_with_no_limits_from_an_earlier_release_still_opens(game):
    address = Invitation.objects.create(campaign=game.campaign).get_absolute_url()
    assert all(f"{name} joined" in follow(address, name) for name in ("carol", "dave"))


@pytest.mark.slow
def test_an_upgrade_makes_co_gm_links_work_once_and_leaves_players_links_alone(tmp_path):
    database = tmp_path / DATABASE_FILE
    database.write_bytes(gzip.decompress((STORED / "1" / DATABASE).read_bytes()))
    sql(database, "UPDATE campaign_invitation SET as_gm = (id = 1)")
    Installation(tmp_path).output("migrate")
    assert sql(database, "SELECT most_uses FROM campaign_invitation ORDER BY id") == [(1,), (None,)]


def test_links_stop_at_archiving_and_people_can_still_be_managed(game):
    address, stranger, gm = link(game), Visitor(None), game.visitor(game.gm)
    stranger.get(address)
    game.by_gm(archive.archive)
    assert "You need an invitation" in words(stranger.post("/accounts/signup/", username="late", **PASSWORD))
    assert "while the campaign is archived" in follow(address, "carol")

    gm.send(form_on(gm.get("campaign:people"), "campaign:revoke"))
    gm.post("campaign:remove_member", membership(game.alice))
    game.visitor(game.bob).post("campaign:leave")
    assert Invitation.objects.get().is_revoked
    assert [each.user for each in Membership.objects.all()] == [game.gm]


def test_removing_someone_while_archived_revokes_the_links_that_would_work_again(game):
    address, gm = link(game), game.visitor(game.gm)
    game.by_gm(archive.archive)
    gm.send(form_on(gm.get("campaign:remove_member", membership(game.alice)), "campaign:remove_member"))
    gm.post("campaign:bring_back")
    assert "has been revoked" in follow(address, "alicia")


def test_a_player_invited_to_a_sample_is_not_told_that_they_are_its_gm(game):
    Campaign.objects.update(is_sample=True)
    assert "you are the GM" in game.visitor(game.gm).read("campaign:home")
    assert "you are the GM" not in game.visitor(game.alice).read("campaign:home")


def test_a_player_can_come_back_to_read_an_archived_campaign(game):
    game.by_gm(archive.archive)
    copy, address = moved(game)
    follow(address, "alicia")
    assert "Ravens" in Visitor(account("alicia"), copy.pk).read("campaign:armies")


def test_a_member_cannot_take_the_place_of_another(game):
    copy, address = moved(game)
    assert "you are already in this campaign" in follow(address, "host")
    assert str(Army.objects.get(campaign=copy, name="Ravens").player) == "alice"
    assert "alicia took the place of alice" in follow(address, "alicia")


def test_a_campaign_whose_records_name_a_former_member_moves_whole(game):
    game.visitor(game.bob).post("campaign:enter_money", game.wolves, amount=5, reason="Tea")
    game.visitor(game.bob).post("campaign:leave")
    copy, _ = moved(game)
    assert sorted(map(str, Membership.objects.filter(campaign=copy))) == ["alice", "host"]
    assert str(Army.objects.get(campaign=copy, name="Wolves").ledger.first().author) == "bob"
