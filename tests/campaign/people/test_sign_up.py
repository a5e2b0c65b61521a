import pytest

from campaign.models import Army, Campaign, Membership, User
from campaign.models.armies import MAX_ARMIES
from campaign.people.services import invitations
from tests.support.pages.visitor import Visitor, words

PASSWORD = {"password1": "salvage-yard-9", "password2": "salvage-yard-9"}


def sign_up(visitor, name, **fields):
    return visitor.post("/accounts/signup/", username=name, **PASSWORD, **fields)


def test_only_the_first_visitor_signs_up_uninvited(db):
    assert "Start a campaign" in words(sign_up(Visitor.at_the_machine(), "first"))
    assert "You need an invitation" in words(sign_up(Visitor.at_the_machine(), "second"))
    assert [user.username for user in User.objects.all()] == ["first"]


def test_the_operator_can_open_sign_up(game, settings):
    settings.OPEN_SIGNUP = True
    sign_up(Visitor(None), "walk-in")
    assert User.objects.filter(username="walk-in").exists()


def test_signing_in_changing_the_password_and_signing_out(db):
    sign_up(Visitor.at_the_machine(), "Rook")
    visitor = Visitor(None)
    assert "not correct" in words(visitor.post("/accounts/login/", login="rook", password="wrong"))
    visitor.post("/accounts/login/", login="rook", password=PASSWORD["password1"])
    visitor.post(
        "/accounts/password/",
        oldpassword=PASSWORD["password1"],
        password1="new-yard-10",
        password2="new-yard-10",
    )
    assert User.objects.get().check_password("new-yard-10")
    assert "Sign in" in words(visitor.post("/accounts/logout/"))


def test_discord_sign_in_is_offered_only_when_configured(db, settings):
    assert "Discord" not in Visitor(None).read("/accounts/login/")
    settings.SOCIALACCOUNT_PROVIDERS = {"discord": {"APP": {"client_id": "1", "secret": "2"}}}
    assert "Continue with Discord" in Visitor(None).read("/accounts/login/")


def test_an_invitation_leads_through_sign_up_to_an_army(game):
    link = game.by_gm(invitations.invite, as_gm=False).get_absolute_url()
    visitor = Visitor(None)
    assert "Make an account" in visitor.read(link)
    assert "You are invited" in words(sign_up(visitor, "carol", next=link))
    assert "The name ravens is taken" in words(visitor.post(link, name="ravens"))
    assert not Membership.objects.filter(user__username="carol").exists()
    assert "Waiting on you" in words(visitor.post(link, name="Crows"))
    assert Army.objects.get(player__username="carol").treasury == 20_000_000


def test_a_revoked_invitation_opens_nothing(game):
    invitation = game.by_gm(invitations.invite, as_gm=False)
    visitor = Visitor(None)
    visitor.get(invitation.get_absolute_url())
    game.visitor(game.gm).post("campaign:revoke", invitation)
    assert "You need an invitation" in words(sign_up(visitor, "late"))
    assert game.visitor(game.outsider).post(invitation.get_absolute_url()).status_code == 404


@pytest.mark.parametrize("who", ["outsider", "alice"])
def test_a_co_gm_link_makes_a_gm(game, who):
    user = getattr(game, who)
    game.visitor(user).post(game.by_gm(invitations.invite, as_gm=True).get_absolute_url())
    assert Membership.objects.get(user=user).is_gm


def test_anyone_signed_in_can_start_a_campaign_and_a_double_click_starts_one(game):
    visitor = game.visitor(game.outsider)
    for _ in range(2):
        page = visitor.post(
            "/start/", form_key="once", name="Ours", preset="starmarines", time_zone="Asia/Tokyo"
        )
    started = Campaign.objects.get(name="Ours")
    assert (started.currency, started.bid_step, started.time_zone) == ("build points", 1, "Asia/Tokyo")
    assert "Invite your players" in words(page)


def test_a_player_runs_one_army_unless_the_gm_allows_more(game):
    alice = game.visitor(game.alice)
    assert "can have 1 army" in words(alice.post("campaign:found_army", name="Second"))
    game.house_rules(armies_per_player=2)
    alice.post("campaign:found_army", name="Second")
    assert Army.objects.filter(player=game.alice).count() == 2


def test_a_campaign_holds_fifty_armies(game):
    for number in range(MAX_ARMIES - 2):
        game.army(f"Army {number}")
    assert "at most 50 armies" in words(game.visitor(game.gm).post("campaign:found_army", name="One more"))
