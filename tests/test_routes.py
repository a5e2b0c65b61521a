"""Every route in a campaign, tried by everyone, so that a new one cannot be forgotten."""

import pytest
from django.apps import apps
from django.db import models

from campaign.models import Campaign, Membership
from tests.support.game import account
from tests.support.lived_in import lived_in
from tests.support.routes import addresses
from tests.support.visitor import Visitor

MARKUP = "<i>&'\""


@pytest.fixture(params=["battletech", "starmarines"])
def campaign(request, db):
    return lived_in(account("gm"), request.param)


def test_no_page_fails_for_a_gm_or_a_player_and_names_stay_text(campaign):
    for model in apps.get_models():
        if model._meta.app_label != "auth" and any(field.name == "name" for field in model._meta.fields):
            model.objects.update(
                name=models.functions.Concat(models.Value(MARKUP), "name", output_field=models.TextField())
            )
    rival = Membership.objects.create(campaign=campaign, user=account("rival")).user
    for visitor in (Visitor(account("gm")), Visitor(rival)):
        for url in addresses(campaign.pk).values():
            response = visitor.get(url)
            assert response.status_code in (200, 403, 404, 405), url
            assert "<i>" not in response.text or "html" not in response["Content-Type"], url


def test_an_empty_form_never_breaks_a_page(campaign):
    gm = Visitor(account("gm"))
    for (route, _), url in addresses(campaign.pk).items():
        if route != "campaign:delete_sample":
            assert gm.post(url, commit="").status_code in (200, 404), url


def test_outsiders_get_404_and_strangers_are_asked_to_sign_in(campaign):
    outsider, stranger = Visitor(account("olive")), Visitor(None)
    for url in addresses(campaign.pk).values():
        assert outsider.post(url).status_code == 404, url
        assert stranger.post(url).redirect_chain[0][0].startswith("/accounts/login/"), url
    assert Campaign.objects.get().version == campaign.version


def test_a_rival_changes_nothing_by_posting_to_anothers_rows(campaign):
    rival = Visitor(Membership.objects.create(campaign=campaign, user=account("rival")).user)
    for (_, arguments), url in addresses(campaign.pk).items():
        if arguments:
            rival.post(url, commit="", revision=1, name="Mine", amount=1, reason="Mine", turn=1)
            assert Campaign.objects.get().version == campaign.version, url


def test_the_rows_of_another_campaign_are_not_found_even_by_its_gm(campaign):
    own = lived_in(account("gm"), "starmarines")
    gm, honest = Visitor(account("gm")), addresses(own.pk)
    for route, url in addresses(own.pk, rows_of=campaign.pk).items():
        if url != honest[route]:
            assert gm.post(url).status_code == 404, url


def test_a_sample_can_be_deleted_with_all_that_is_in_it(campaign):
    Visitor(account("gm"), campaign.pk).post("campaign:delete_sample")
    assert not Campaign.objects.exists()
