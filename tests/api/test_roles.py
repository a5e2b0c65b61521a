"""Every route of the API, tried by everyone. A new route fails here until it has a place in the table."""

import re
from itertools import product

import pytest
from django.urls import get_resolver

from auctions.models import Auction
from campaign.armies.services import deputies
from campaign.battles.services import opposition
from campaign.gm.services import archive
from campaign.models import Army, Battle, Design, Membership, Unit
from campaign.rules.presets import Preset
from tests.support.campaigns.api_scene import (
    HIDDEN_DESIGN,
    HIDDEN_NAME,
    SECRET_MAXIMUM,
    ApiScene,
    operations,
)
from tests.support.campaigns.contents import contents
from tests.support.campaigns.game import Game, account
from tests.support.pages.program import Program, error_of
from tests.support.transactions import undone

EVERYONE = ("gm", "owner", "deputy", "rival")
TABLE = {
    EVERYONE: """
        get_army get_auction get_battle get_campaign get_design get_unit list_armies list_auctions
        list_battles list_designs list_events list_ledger_entries list_repair_needs list_units
    """,
    ("gm", "owner", "deputy"): "download_force file_repairs make_move quote_repairs upload_results",
    ("owner", "deputy"): "get_orders leave_orders",
    ("gm",): "advance_week",
}
ALLOWED = {name: people for people, names in TABLE.items() for name in names.split()}
WRITES = {"advance_week", "file_repairs", "leave_orders", "make_move", "upload_results"}
MODELS = {"army_id": Army, "auction_id": Auction, "battle_id": Battle, "design_id": Design, "unit_id": Unit}


def programs(game, **options):
    deputy = Membership.objects.create(campaign_id=game.pk, user=account("deputy"))
    game.by(game.alice, deputies.appoint, army=game.ravens, member=deputy)
    users = (game.gm, game.alice, deputy.user, game.bob)
    return {role: Program.of(game, user, **options) for role, user in zip(EVERYONE, users, strict=True)}


def outcome(request, program, **ids):
    with undone():
        response = request(program, **ids)
    return "done" if response.status_code == 200 else error_of(response)


def parameters_of(name):
    return re.findall(r"{(\w+)}", operations()[name][1])


def test_every_route_is_described_and_is_in_the_table():
    routes = {pattern.name for pattern in get_resolver().namespace_dict["api"][1].url_patterns}
    assert routes - {"api-root"} == operations().keys() == ALLOWED.keys()


def test_each_route_works_for_those_in_the_table_and_refuses_the_rest(scene):
    for (name, request), (role, program) in product(scene.requests().items(), programs(scene.game).items()):
        assert outcome(request, program) == ("done" if role in ALLOWED[name] else (403, "not_allowed")), name


def test_a_read_only_token_reads_as_much_and_changes_nothing(scene):
    readers = programs(scene.game, is_read_only=True)
    before = contents(scene.game.pk)
    for name, request in scene.requests().items():
        response = request(readers[ALLOWED[name][0]])
        if name in WRITES:
            assert error_of(response) == (403, "read_only_token")
        else:
            assert response.status_code == 200
    assert contents(scene.game.pk) == before


def test_an_archived_campaign_can_only_be_read(scene):
    everyone, requests = programs(scene.game), scene.requests()
    scene.game.by_gm(archive.archive)
    for name, request in requests.items():
        expected = (409, "archived") if name in WRITES else "done"
        assert outcome(request, everyone[ALLOWED[name][0]]) == expected, name


def test_no_route_answers_without_a_good_token_even_to_someone_who_is_signed_in(scene, gm):
    signed_in = Program(None)
    signed_in.client.force_login(scene.game.gm)
    for request, program in product(scene.requests().values(), (signed_in, Program(gm.token[:-1]))):
        response = request(program)
        assert error_of(response) == (401, "bad_token")
        assert response["WWW-Authenticate"] == "Bearer"


def test_another_campaigns_ids_are_not_found_even_by_a_member_of_both(scene, loaded_dice):
    other = ApiScene(Game(Preset.BATTLETECH), loaded_dice)
    everyone = programs(scene.game)
    for name, request in scene.requests().items():
        for parameter in parameters_of(name):
            for wrong in (other.ids[parameter], 0, 10**30):
                found = outcome(request, everyone[ALLOWED[name][0]], **{parameter: wrong})
                assert found == (404, "not_found"), (name, parameter)

    in_the_body = {"units": [{"unit_id": other.damaged.pk, "tasks": ["armor"]}]}
    repairs = f"/armies/{scene.game.ravens.pk}/repairs"
    assert error_of(everyone["gm"].send(f"{repairs}/quote", in_the_body)) == (404, "not_found")
    assert error_of(everyone["gm"].send(f"{repairs}/orders", in_the_body | {"agreed": ""})) == (
        404,
        "not_found",
    )


def all_answers(scene, program):
    """From every route, with every id in the campaign."""
    texts = []
    for name, request in scene.requests().items():
        parameters = parameters_of(name)
        every_id = [MODELS[each].objects.values_list("pk", flat=True) for each in parameters]
        for ids in product(*every_id):
            with undone():
                response = request(program, **dict(zip(parameters, ids, strict=True)))
            texts += [response.text, str(response.headers)]
    return " ".join(texts).replace(",", "")


@pytest.mark.once
def test_no_answer_gives_away_a_hidden_army_or_a_secret_maximum(scene, gm, alice, bob):
    secrets = {HIDDEN_NAME, HIDDEN_DESIGN, str(SECRET_MAXIMUM)}

    def found_by(program):
        answers = all_answers(scene, program)
        return {secret for secret in secrets if secret in answers}

    assert found_by(bob) == set()
    assert found_by(alice) == {str(SECRET_MAXIMUM)}
    assert found_by(gm) == {HIDDEN_NAME, HIDDEN_DESIGN}


def test_what_is_hidden_is_answered_like_what_does_not_exist(scene, bob):
    hidden = {
        "army_id": scene.pirates.pk,
        "unit_id": scene.hidden_unit.pk,
        "design_id": scene.hidden_unit.design_id,
    }
    for name, request in scene.requests().items():
        for parameter in hidden.keys() & parameters_of(name):
            answers = [
                request(bob, battle_id=scene.raid.pk, **{parameter: pk}) for pk in (hidden[parameter], 10**9)
            ]
            assert answers[0].status_code == 404
            assert answers[0].content == answers[1].content


def test_a_player_who_is_lent_the_opposition_sees_its_force_and_nothing_else_of_it(scene, bob):
    borrower = Membership.objects.get(user=scene.game.bob)
    scene.game.by_gm(opposition.lend, combatant=scene.raid.combatants.get(side=2), borrower=borrower)
    force = bob.read(f"/battles/{scene.raid.pk}")["forces"][-1]
    assert force["army"]["name"] == HIDDEN_NAME
    assert [(unit["id"], unit["design_name"]) for unit in force["units"]] == [(None, "Breakwater BKW-1")]
    assert bob.get(f"/armies/{scene.pirates.pk}").status_code == 404


@pytest.mark.parametrize("name", sorted(WRITES))
def test_a_repeat_gets_the_first_answer_and_changes_nothing_whatever_has_happened_since(scene, name):
    request, program = scene.requests()[name], programs(scene.game)[ALLOWED[name][0]]
    first = request(program, key="once")
    after_the_first = contents(scene.game.pk), scene.game.campaign.version
    repeat = request(program, key="once")
    assert (first.status_code, repeat.status_code, repeat.content) == (200, 200, first.content)
    assert (contents(scene.game.pk), scene.game.campaign.version) == after_the_first

    scene.game.by_gm(archive.archive)
    assert request(program, key="once").content == first.content
    assert error_of(request(program, key="")) == (422, "invalid_input")
