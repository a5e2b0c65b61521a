"""The steps from each version of the campaign file to the next. tests/test_stored.py loads real old files."""

import io
from dataclasses import replace
from importlib import import_module
from unittest import mock

import pytest
from django.apps import apps

from campaign.designs.condition import Condition
from campaign.gm.services import corrections
from campaign.market.selectors.contracts import quote_pay
from campaign.market.services import contracts
from campaign.models import Army, Engagement, Trade
from campaign.rules.refusal import Refusal
from campaign.transfer import file_format, upgrades
from campaign.transfer.file_format import Record
from campaign.transfer.services import campaign_file
from tests.support.campaigns import economy

LINKS = {"campaign.engagement": "payment", "campaign.trade": "payers_entry"}


def test_every_older_version_has_a_step():
    """If this fails, add a step to campaign/transfer/upgrades.py, even one that changes nothing."""
    assert list(upgrades.STEPS) == list(range(1, file_format.VERSION))


@pytest.mark.parametrize(("version", "steps"), [(1, [1, 2, 3]), (3, [3]), (4, [])])
def test_the_steps_run_in_order_from_the_files_own_version(monkeypatch, version, steps):
    def step(number):
        return lambda records: iter([*records, Record("step", number, {})])

    monkeypatch.setattr(file_format, "VERSION", 4)
    monkeypatch.setattr(upgrades, "STEPS", {number: step(number) for number in (3, 1, 2)})
    assert [record.id for record in upgrades.upgraded(iter([]), version=version)] == steps


@pytest.fixture
def paid(game):
    """Contracts and trades that are hard to tell apart, with two payments reversed and an army renamed."""

    def reverse_latest(army):
        game.by_gm(corrections.reverse_entry, entry=army.ledger.first(), reason="A slip")

    for _ in range(2):
        contract = economy.contract(game, game.ravens, game.wolves)
        game.fight({game.unit(army, site=game.ridge): Condition() for army in (game.ravens, game.wolves)})
        game.by_gm(contracts.close, contract=contract, earned={}, agreed=quote_pay(contract, {}).seal)
    reverse_latest(game.ravens)
    economy.contract(game, game.ravens)
    for gives, takes in [([500], []), ([game.unit()], []), ([], [500]), ([], [500])]:
        economy.trade(game, gives, takes)
    reverse_latest(game.wolves)
    Army.objects.filter(pk=game.wolves.pk).update(name="Wolves: the Return")
    return game


def payments(campaign_id):
    """Each engagement's and trade's ledger entry, by what does not change in a move."""
    entries = [
        *(each.payment for each in Engagement.objects.filter(campaign=campaign_id).order_by("pk")),
        *(each.payers_entry for each in Trade.objects.filter(campaign=campaign_id).order_by("pk")),
    ]
    return [entry and (entry.army.name, entry.amount, entry.balance, entry.is_reversed) for entry in entries]


def loaded_as_version_1(game, **changes):
    def unlinked(record):
        values = {name: value for name, value in record.values.items() if name != LINKS.get(record.table)}
        return replace(record, values=values | (changes if record.table in LINKS else {}))

    records = file_format.read(io.BytesIO(game.download()))
    with mock.patch.object(file_format, "VERSION", 1):
        content = file_format.write(map(unlinked, records))
    return campaign_file.load(io.BytesIO(content), founder=game.gm, key="old")


def test_a_file_of_version_1_gets_its_payments_linked(paid):
    linked = payments(paid.pk)
    assert [entry and entry[-1] for entry in linked] == [
        False,
        False,
        True,
        False,
        None,
        False,
        None,
        False,
        True,
    ]
    assert payments(loaded_as_version_1(paid).pk) == linked


def test_a_database_of_the_same_release_gets_the_same_links(paid):
    linked = payments(paid.pk)
    Engagement.objects.update(payment=None)
    Trade.objects.update(payers_entry=None)
    import_module("campaign.migrations.0005_link_old_payments").link_payments(apps, paid.pk, using="default")
    assert payments(paid.pk) == linked


def test_a_value_that_a_step_cannot_read_is_blamed_on_the_file(paid):
    with pytest.raises(Refusal, match="damaged or changed"):
        loaded_as_version_1(paid, paid_lines=[7])
