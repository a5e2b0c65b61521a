import gzip
import re

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.apps import apps
from django.urls import reverse

from campaign.api.services import MOST_TOKENS, revoke_token
from campaign.gm.services import archive
from campaign.models import ApiToken, Membership, User
from campaign.people.services import people
from campaign.rules.refusal import Refusal
from tests.support.campaigns.accounts import PASSWORD, TYPED_TWICE, at_their_own_keyboard, choose_new_password
from tests.support.pages.program import Program, error_of, token_for
from tests.support.pages.visitor import words

BAD_TOKEN = (401, "bad_token")


def secret_on(page):
    found = re.search(r"stormcrow_[\w-]{43}", page.text)
    return found and found[0]


def test_a_token_is_made_from_the_account_page_shown_once_and_revoked(game):
    alice = game.visitor(game.alice)
    assert alice.url("campaign:api_tokens") in alice.get("/accounts/").text
    form = {"name": "Roster", "is_read_only": "on", "form_key": "same"}
    made = alice.post("campaign:api_tokens", **form)
    assert "no-store" in made["Cache-Control"]
    program = Program(secret_on(made))
    assert program.read("/campaign")["you"]["is_token_read_only"]

    for later in (alice.post("campaign:api_tokens", **form), alice.get("campaign:api_tokens")):
        assert "Roster Read-only" in words(later)
        assert not secret_on(later)
    assert "You have no tokens" in game.visitor(game.gm).read("campaign:api_tokens")

    revoked = alice.post("campaign:revoke_api_token", ApiToken.objects.get())
    assert "The token “Roster” no longer works." in words(revoked)
    assert error_of(program.get("/campaign")) == BAD_TOKEN


def test_the_secret_is_stored_nowhere_and_the_campaign_hears_nothing(game):
    alice, before = game.visitor(game.alice), (game.log(), game.campaign.version)
    secret = secret_on(alice.post("campaign:api_tokens", name="Roster"))
    assert Program(secret).send("/campaign/advance", {"from_week": 1}).json()["code"] == "not_allowed"
    stored = str([list(model._base_manager.values_list()) for model in apps.get_models()])
    assert ApiToken.objects.get().digest in stored
    assert secret not in stored + str(alice.client.cookies) + str(dict(alice.client.session))
    assert (game.log(), game.campaign.version) == before


def test_the_campaign_file_holds_nothing_of_a_token(game):
    token_for(game, game.gm)
    token, file = ApiToken.objects.get(), game.visitor(game.gm).post("campaign:download").getvalue()
    text = gzip.decompress(file).decode()
    assert "Test season" in text
    assert token.digest not in text
    assert token.name not in text


def test_a_token_dies_with_the_membership_and_does_not_come_back_with_it(game, alice, bob):
    game.by(game.alice, people.leave)
    game.by_gm(people.remove, member=Membership.objects.get(user=game.bob))
    Membership.objects.create(campaign_id=game.pk, user=game.alice)
    assert error_of(alice.get("/campaign")) == error_of(bob.get("/campaign")) == BAD_TOKEN
    assert not ApiToken.objects.exists()


def change_password(user):
    at_their_own_keyboard(user).post("/accounts/password/", oldpassword=PASSWORD, **TYPED_TWICE)


def reset_password(user):
    keys = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    choose_new_password(reverse("account_reset_password_from_key", args=keys))


@pytest.mark.parametrize("get_new_password", [change_password, reset_password])
def test_a_new_password_revokes_that_accounts_tokens(game, alice, bob, get_new_password):
    get_new_password(User.objects.get(pk=game.alice.pk))
    assert error_of(alice.get("/campaign")) == BAD_TOKEN
    assert bob.get("/campaign").status_code == 200


def test_a_token_has_the_role_that_its_member_has_now(game, gm):
    game.by_gm(people.set_role, member=Membership.objects.get(user=game.alice), is_gm=True)
    game.by(game.alice, people.set_role, member=Membership.objects.get(user=game.gm), is_gm=False)
    assert error_of(gm.send("/campaign/advance", {"from_week": 1})) == (403, "not_allowed")
    User.objects.filter(pk=game.gm.pk).update(is_active=False)
    assert error_of(gm.get("/campaign")) == BAD_TOKEN


def test_not_even_a_gm_can_revoke_somebody_elses(game, alice):
    with pytest.raises(Refusal, match="only your own"):
        game.by_gm(revoke_token, token=ApiToken.objects.get())


def test_tokens_can_be_made_and_revoked_in_an_archived_campaign(game):
    game.by_gm(archive.archive)
    alice = game.visitor(game.alice)
    assert Program(secret_on(alice.post("campaign:api_tokens", name="Roster"))).read("/campaign")[
        "is_archived"
    ]
    alice.post("campaign:revoke_api_token", ApiToken.objects.get())
    assert not ApiToken.objects.exists()


def test_a_member_has_only_so_many(game):
    for _ in range(MOST_TOKENS):
        token_for(game, game.alice)
    assert "Revoke one first." in words(game.visitor(game.alice).post("campaign:api_tokens", name="One more"))
