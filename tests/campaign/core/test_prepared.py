"""A prepared query gives what the ordinary one would."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from campaign.armies.selectors import armies
from campaign.core.prepared import prepared
from campaign.models import Army, Campaign, Membership, Unit


def units_by(army, week):
    fought = Unit.objects.filter(army=army, last_fought_week__lte=week, state__in=["ready", "damaged"])
    return fought.select_related("design")


def test_each_call_fills_in_its_own_rows_and_numbers(game, django_assert_num_queries):
    own, theirs, later = game.unit(), game.unit(game.wolves), game.unit()
    for unit, week in ((own, 1), (theirs, 1), (later, 3)):
        Unit.objects.filter(pk=unit.pk).update(last_fought_week=week)
    fought = prepared(units_by)
    assert [fought(game.ravens, 1), fought(game.wolves, 1), fought(game.ravens, 3)] == [
        [own],
        [theirs],
        [own, later],
    ]
    expected = theirs.design.tons, theirs.damage
    with django_assert_num_queries(1):
        [found] = fought(game.wolves, 2)
        assert (found.design.tons, found.damage) == expected


def test_the_query_is_built_once_for_each_role(game):
    hidden, built = game.army("Ghosts", is_opposition=True), []
    Army.objects.filter(pk=hidden.pk).update(is_hidden=True)

    @prepared
    def seen_by(member):
        built.append(member.is_gm)
        return armies.visible_to(member)

    gm, alice, bob = (Membership.objects.get(user=user) for user in (game.gm, game.alice, game.bob))
    assert [hidden in seen_by(member) for member in (gm, alice, bob, gm)] == [True, False, False, True]
    assert built == [True, False]


def test_a_number_too_large_for_the_database_matches_nothing(game):
    assert prepared(lambda pk: Campaign.objects.filter(pk=pk))(10**30) == []


def test_looking_into_an_argument_fails_at_once(game):
    with pytest.raises(AttributeError):
        prepared(lambda campaign: Unit.objects.filter(last_fought_week=campaign.week))(game.campaign)


@pytest.mark.django_db(transaction=True)
def test_each_thread_uses_its_own_connection():
    with_id = prepared(lambda pk: Campaign.objects.filter(pk=pk))

    def connection_used():
        queries = []
        with connection.execute_wrapper(lambda run, *given: queries.append(1) or run(*given)):
            with_id(1)
        connection.close()
        return len(queries)

    with_id(1)
    with ThreadPoolExecutor(1) as other_thread:
        assert other_thread.submit(connection_used).result() == 1
