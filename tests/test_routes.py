"""Every route, tried by everyone, so that a new one cannot be forgotten."""

import json
import re

import pytest
from django.db.models import CharField, F, TextField, Value
from django.db.models.functions import Concat, Left
from django.urls import URLResolver, get_resolver, resolve, reverse

from campaign.gm.services import campaigns
from campaign.models import Army, Campaign, Design, Membership, User
from campaign.rules.presets import Preset
from campaign.transfer.selectors.campaign_tables import columns, every_table
from tests.support.campaigns.contents import contents
from tests.support.campaigns.game import account
from tests.support.campaigns.lived_in import lived_in
from tests.support.pages.forms import filled_forms
from tests.support.pages.routes import addresses
from tests.support.pages.visitor import Visitor, hidden_value
from tests.support.transactions import undone

pytestmark = pytest.mark.timeout(400)

MARKUP = "<i>&'\""
# Columns that the program reads. Any other text may come from a person.
NOT_PROSE = {
    *("key", "part_key", "token", "secret", "commitment", "fingerprint", "construction", "digest", "remedy"),
    *("time_zone", "creation_key", "rule", "known_as", "kind", "tech_base", "unit_seal", "destination"),
    "insignia_seal",
}
OPEN_TO_STRANGERS = {
    *("api_reference", "api_schema"),
    *("welcome", "health", "join", "account_signup", "account_login", "account_logout", "account_inactive"),
    *("join_quick_auction", "resume_quick_auction", "confirm_email", "stop_email"),
    *("account_confirm_email", "account_reset_password", "account_reset_password_done"),
    *("account_reset_password_from_key", "discord_login", "discord_callback", "discord_interactions"),
    *("public_campaign", "public_army", "public_battle", "public_insignia"),
    *("public_campaign_picture", "public_army_picture", "public_battle_picture"),
    *("first_account", "sample"),
}


@pytest.fixture
def campaign(lived_in_campaign):
    return lived_in_campaign


def player(campaign, name, *, runs=None):
    user = Membership.objects.create(campaign=campaign, user=account(name)).user
    Army.objects.filter(pk=runs and runs.pk).update(player=user)
    return Visitor(user)


def first_army(campaign):
    return Army.objects.filter(campaign=campaign).earliest("pk")


def put_markup_everywhere():
    for model in [Campaign, *every_table()]:
        for field in model._meta.fields:
            if isinstance(field, CharField | TextField) and not field.choices and field.name not in NOT_PROSE:
                marked = Left(
                    Concat(Value(MARKUP), field.name, output_field=TextField()), field.max_length or 10**6
                )
                model._base_manager.exclude(**{field.name: ""}).update(**{field.name: marked})
    User.objects.update(username=Concat(Value(MARKUP), "username"))
    for design in Design.objects.all():
        names = re.sub(r'"(name|chassis|model)": "', lambda found: found[0] + "<i>", json.dumps(design.spec))
        design.spec = json.loads(names)
        design.save()


@pytest.mark.slow
def test_no_page_fails_for_a_gm_an_owner_or_a_rival_and_all_text_stays_text(campaign):
    visitors = [
        Visitor(account("gm")),
        player(campaign, "owner", runs=first_army(campaign)),
        player(campaign, "rival"),
    ]
    put_markup_everywhere()
    for visitor in visitors:
        for url in addresses(campaign.pk).values():
            response = visitor.get(url)
            assert response.status_code in (200, 403, 404, 405), url
            assert "html" not in response["Content-Type"] or "<i>" not in response.text, url
            assert "html" not in response["Content-Type"] or "---------" not in response.text, url
            assert not re.search(r'[<>]|%3C|\\"', response.get("Content-Disposition", "")), url


@pytest.mark.slow
def test_an_empty_form_never_breaks_a_page(campaign):
    gm = Visitor(account("gm"))
    for url in addresses(campaign.pk).values():
        with undone():
            assert gm.post(url, commit="").status_code in (200, 404), url


def answers(visitor, url):
    """To a post, and to a plain visit unless the route takes none."""
    visit = visitor.client.get(url)
    return [visitor.client.post(url), *([] if visit.status_code == 405 else [visit])]


@pytest.mark.once
def test_outsiders_get_404_and_strangers_are_asked_to_sign_in(campaign):
    campaigns.start(founder=account("olive"), name="Her own", preset=Preset.STARMARINES, key="hers")
    outsider, stranger = Visitor(account("olive")), Visitor(None)
    for url in addresses(campaign.pk).values():
        assert {answer.status_code for answer in answers(outsider, url)} == {404}, url
        for answer in answers(stranger, url):
            assert answer["Location"].startswith("/accounts/login/"), url
    assert Campaign.objects.get(pk=campaign.pk).version == campaign.version


@pytest.mark.once
def test_outside_campaigns_only_the_listed_pages_open_to_a_stranger(db):
    account("gm")
    stranger, opened = Visitor(None), set()
    for entry in get_resolver().url_patterns:
        is_group = isinstance(entry, URLResolver)
        if is_group and (entry.namespace or "allauth" in entry.urlconf_name.__name__):
            continue
        for route in entry.url_patterns if is_group else [entry]:
            if isinstance(route, URLResolver):  # allauth's pages for Discord, and the API.
                continue
            response = stranger.client.post(reverse(route.name, args=["1"] * route.pattern.regex.groups))
            if not response.get("Location", "").startswith("/accounts/login/"):
                opened.add(route.name)
    assert opened == OPEN_TO_STRANGERS


def forms_of(campaign):
    """Each form that its GM is shown, filled in, once for each address."""
    gm, forms = Visitor(account("gm")), {}
    for url in addresses(campaign.pk).values():
        if (page := gm.get(url)).status_code == 200 and "html" in page["Content-Type"]:
            forms |= {
                re.sub(r"\d+", "", action): (action, fields)
                for action, fields in reversed(filled_forms(page))
            }
    return list(forms.values())


def send(visitor, url, fields):
    """And again with the quote that comes back, if one does."""
    response = visitor.client.post(url, fields)
    if (
        response.status_code == 200
        and "html" in response["Content-Type"]
        and hidden_value(response, "agreed")
    ):
        response = visitor.client.post(url, fields | {"agreed": hidden_value(response, "agreed")})
    assert response.status_code in (200, 302, 403, 404), url


def is_changed(campaign):
    return not Campaign.objects.filter(pk=campaign.pk, version=campaign.version).exists()


@pytest.mark.slow
def test_forms_that_work_for_the_gm_do_nothing_for_a_rival(campaign):
    worked = {"gm": set(), "rival": set()}
    visitors = {"gm": Visitor(account("gm")), "rival": player(campaign, "rival")}
    for url, fields in forms_of(campaign):
        for name, visitor in visitors.items():
            with undone():
                send(visitor, url, fields)
                if is_changed(campaign):
                    worked[name].add(resolve(url.partition("?")[0]).view_name)
    assert len(worked["gm"]) > 35
    assert worked["rival"] <= {"campaign:found_army", "campaign:leave", "campaign:notifications"}


@pytest.mark.once
@pytest.mark.slow
def test_another_campaigns_ids_do_nothing_in_an_address_or_a_form_even_for_the_gm_of_both(campaign):
    own, gm = lived_in(account("gm"), campaign.preset), Visitor(account("gm"))
    honest, before = addresses(own.pk), contents(campaign.pk)
    for route, url in addresses(own.pk, rows_of=campaign.pk).items():
        if url != honest[route]:
            assert gm.post(url).status_code == 404, url

    # The two are twins, so each form of one has a like address in the other.
    twins = {re.sub(r"\d+", "", url): url for url, _ in forms_of(own)}
    for url, fields in forms_of(campaign):
        if not re.search("delete-sample|archive|leave|role", url):
            send(gm, twins[re.sub(r"\d+", "", url)], fields)
    assert contents(campaign.pk) == before
    for model in every_table():
        for name, field in columns(model).items():
            if field.related_model in every_table():
                linked = model._base_manager.exclude(**{name: None})
                assert not linked.exclude(**{f"{name}__campaign": F("campaign")}).exists(), field


def test_a_sample_can_be_deleted_with_all_that_is_in_it(campaign):
    Visitor(account("gm"), campaign.pk).post("campaign:delete_sample")
    assert not Campaign.objects.exists()
