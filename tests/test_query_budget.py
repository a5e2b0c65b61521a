"""The busiest pages make few queries, and no more in a larger campaign."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.campaigns.veteran import veteran
from tests.support.pages.visitor import Visitor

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
