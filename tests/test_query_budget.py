"""The busiest pages make few queries, and no more in a larger campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.designs.catalogue.equipment import ton_of_armor
from campaign.models import Expense, Unit
from tests.support.campaigns.economy import contract
from tests.support.campaigns.game import fresh
from tests.support.campaigns.veteran import veteran
from tests.support.pages.visitor import Visitor
from tests.workshop.repairs.repairing import lost, report
from workshop.selectors.repairs import suggested_order
from workshop.services.repairs import file_order

BUDGET = {"dashboard": 12, "home": 15, "roster": 12, "unit sheet": 12, "auction room": 12, "workshop": 12}


def queries_by_page(campaign):
    counts = {}
    for name, (user, url) in campaign.pages.items():
        visitor = Visitor(user)
        with CaptureQueriesContext(connection) as queries:
            assert visitor.get(url).status_code == 200
        counts[name] = len(queries)
    return counts


@pytest.mark.once
def test_pages_keep_to_their_budget_at_any_size(db):
    small = queries_by_page(veteran(army_count=2, units_each=2, week_count=2))
    assert queries_by_page(veteran(army_count=6, units_each=6, week_count=2)) == small
    assert {name: count for name, count in small.items() if count > BUDGET[name]} == {}


def queries_for_a_repair_order(game, unit_count):
    """Each unit has a hit to roll for, and takes armor from the stores. An employer pays a share."""
    units = [game.unit(site=game.ridge) for _ in range(unit_count)]
    game.fight(dict.fromkeys(units, report("RA-5", LT=lost(armor=16))))
    game.stock(ton_of_armor("standard").part, unit_count, site=game.ridge)
    order = suggested_order(fresh(game.ravens))
    with CaptureQueriesContext(connection) as queries:
        filed = game.by(
            game.alice, file_order, army=game.ravens, choices=order.choices, agreed=order.quote.seal
        )
    assert filed.steps.exclude(roll=None).count() == unit_count
    assert game.stores(site=game.ridge) == {}
    return len(queries)


def test_a_repair_order_makes_one_more_query_for_each_unit(game):
    contract(game, game.ravens, repair_percent=50)
    for_one = queries_for_a_repair_order(game, 1)
    Unit.objects.update(fate="sold")
    assert queries_for_a_repair_order(game, 6) == for_one + 5
    assert Expense.objects.count() == 7
