import pytest

from campaign.rules.quote import Quote
from campaign.rules.refusal import Refusal
from workshop.rules.factory import due_week, fabrication_lines, may_cancel


def total(cost, count):
    return Quote(fabrication_lines("Sexton", cost, count, first_percent=25, other_percent=15)).total


def test_c5_the_first_unit_pays_a_quarter_more_and_the_others_15_percent():
    assert (total(4_000_000, 1), total(4_000_000, 3)) == (5_000_000, 14_200_000)


def test_c5_each_units_surcharge_rounds_up():
    assert total(10, 3) == 13 + 12 + 12


@pytest.mark.parametrize(("cost", "count", "advice"), [(10, 0, "1 to 100"), (10, 101, "1 to 100")])
def test_c5_refusals(cost, count, advice):
    with pytest.raises(Refusal, match=advice):
        total(cost, count)


def test_c7_a_job_is_delivered_at_the_nth_advance():
    assert (due_week(4, 1), due_week(4, 3)) == (5, 7)


def test_c7_an_order_can_be_cancelled_until_the_first_advance_after_it_starts():
    assert may_cancel(started_week=None, week=9)
    assert may_cancel(started_week=4, week=4)
    assert not may_cancel(started_week=4, week=5)
