import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.rules.money import MAX_AMOUNT, half_rounded_up, parse_amount, percent_charged
from campaign.rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        ("1250000", 1_250_000),
        ("1,250,000", 1_250_000),
        ("1 250 000", 1_250_000),
        ("1\u202f250\u202f000", 1_250_000),
        ("1.250.000", 1_250_000),
        ("1'250'000", 1_250_000),
        ("1.25m", 1_250_000),
        ("1,25 M", 1_250_000),
        (".5m", 500_000),
        ("40k", 40_000),
        (" 40 K ", 40_000),
        ("1,000", 1_000),
        ("1.250", 1_250),
        ("1,250.00", 1_250),
        ("1.250,00", 1_250),
        ("12,500 C-bills", 12_500),
        ("7 bp", 7),
        ("7 build points", 7),
        ("-5", -5),
        ("−5k", -5_000),
        ("0", 0),
    ],
)
def test_amounts_are_read_as_people_type_them(typed, amount):
    assert parse_amount(typed) == amount


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1.000", "mean 1 or 1,000"),
        ("1,250k", "mean 1,250 or 1,250,000"),
        ("1.250m", "mean 1,250,000 or 1,250,000,000"),
        ("2.5", "whole numbers"),
        ("12,34,56", "not an amount"),
        ("lots", "not an amount"),
        ("1e9", "not an amount"),
        ("²", "not an amount"),
        ("9" * 5000, "not an amount"),
        ("1000000000001", "maximum is 1,000,000,000,000"),
    ],
)
def test_a_doubtful_amount_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse_amount(typed)


@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT))
def test_whatever_the_app_prints_can_be_typed_back(amount):
    assert parse_amount(f"{amount:,}") == amount


def test_a_fraction_of_a_charge_rounds_up():
    assert (half_rounded_up(9), half_rounded_up(8), percent_charged(101, 25)) == (5, 4, 26)
