"""No more comes back than was paid, and the audit would notice if it did."""

import pytest

from campaign.core import ledger
from campaign.core.audit import check_books
from campaign.gm.services import corrections
from campaign.rules.presets import Preset
from tests.support.campaigns.game import Game


def pay(game, amount):
    return game.by_gm(ledger.post, game.ravens, -amount, kind=ledger.Kind.FREIGHT, memo="Freight")


@pytest.mark.parametrize(
    ("asked", "returned"),
    [([100, 100, 5_000], [100, 0, 0]), ([60, 60, 60], [60, 40, 0]), ([5_000], [100]), ([30, 30], [30, 30])],
)
def test_refunds_add_up_to_no_more_than_the_payment(game, asked, returned):
    payment = pay(game, 100)
    assert [game.by_gm(ledger.refund, game.ravens, payment, each, memo="Back") for each in asked] == returned
    assert game.funds() == 20_000_000 - 100 + sum(returned)


@pytest.mark.parametrize(("is_reversed", "refunds"), [(False, [60, 41]), (True, [1])])
def test_the_audit_finds_a_payment_that_came_back_with_more(db, is_reversed, refunds):
    game = Game(Preset.BATTLETECH)
    payment = pay(game, 100)
    if is_reversed:
        game.by_gm(corrections.reverse_entry, entry=payment, reason="A slip")
    for amount in refunds:
        game.by_gm(ledger.post, game.ravens, amount, kind=ledger.Kind.FREIGHT, memo="Back", refunds=payment)
    assert check_books(game.campaign).problems == [
        "Ravens paid 100 for “Freight” in week 1, but got 101 back."
    ]
