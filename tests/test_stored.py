"""What users stored with any release opens, whole, in this one. Never change what is in tests/stored."""

import gzip
import json
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from campaign.config.data_folder import DATABASE_FILE
from campaign.core.boundary import acting
from campaign.gm.services import weeks
from campaign.library.services.refresh import steps
from campaign.market.selectors.contracts import quote_pay
from campaign.market.services import contracts
from campaign.models import Army, Campaign, Contract, DueWork, LedgerEntry, Refresh
from campaign.transfer import file_format
from campaign.transfer.selectors.campaign_tables import columns, filed_tables
from campaign.transfer.services import campaign_file as moving
from tests.support.campaigns.contents import contents
from tests.support.campaigns.game import account
from tests.support.campaigns.stored_checks import assert_addresses_answer, assert_opens_and_plays_on
from tests.support.servers.installation import Installation, sql
from tests.support.stored import ADDRESSES, DATABASE, STORED

VERSIONS = sorted(STORED.iterdir(), key=lambda folder: int(folder.name))
# Each has a migration that moves it, with a test of its own.
MOVED_COLUMNS = {("campaign_user", "email_is_confirmed")}
WHOLE_DESIGNS = """SELECT design.*, spec, weapons, fingerprint
    FROM campaign_design AS design JOIN campaign_construction AS shared ON shared.id = construction_id"""


def records_in(path):
    with path.open("rb") as file:
        return list(file_format.read(file))


@pytest.mark.parametrize("name", ["battletech.stormcrow", "starmarines.stormcrow"])
@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_a_stored_campaign_file_loads(db, version, name):
    with (version / name).open("rb") as file:
        campaign = moving.load(file, founder=account("host"), key="stored")
    stored = Counter(record.table for record in records_in(version / name) if record.table != "person")
    assert stored <= Counter({table: len(rows) for table, rows in contents(campaign.pk).items()})
    assert version.name != "1" or not campaign.year_limits_parts
    assert_opens_and_plays_on(campaign.pk)


# What the code that wrote version 1 entered in the test below: the week, amount, balance and memo.
LEDGER_OF_VERSION_1 = {
    "battletech": [
        (4, 7, 7891383, "Weekly grant"),
        (4, 7, 5448069, "Weekly grant"),
        (5, 7, 7891390, "Weekly grant"),
        (5, 7, 5448076, "Weekly grant"),
        (5, 300000, 8191390, "Pay for Guard the waterworks"),
        (5, 200000, 5648076, "Pay for Guard the waterworks"),
        (5, 1, 8191391, "Pay for Escort"),
    ],
    "starmarines": [
        (3, 7, 70, "Weekly grant"),
        (3, 7, 73, "Weekly grant"),
        (4, 7, 77, "Weekly grant"),
        (4, 7, 80, "Weekly grant"),
        (4, 1, 78, "Pay for Escort"),
    ],
}


@pytest.mark.parametrize("name", LEDGER_OF_VERSION_1)
def test_with_every_new_setting_at_its_default_a_stored_campaign_keeps_the_same_ledger(db, name):
    with (STORED / "1" / f"{name}.stormcrow").open("rb") as file:
        campaign = moving.load(file, founder=account("host"), key="stored")
    stored = LedgerEntry.objects.count()
    Army.objects.filter(is_opposition=False).update(weekly_grant=7)
    with acting(campaign.pk, account("host")) as act:
        weeks.advance(act)
        weeks.advance(act)
        for contract in Contract.objects.order_by("pk"):
            contracts.close(act, contract=contract, earned={}, agreed=quote_pay(contract, {}).seal)
    entries = LedgerEntry.objects.order_by("pk").values_list("week", "amount", "balance", "memo")
    assert list(entries[stored:]) == LEDGER_OF_VERSION_1[name]


def cells(path):
    """Every value in the database, by its table, column and row. A design's include its construction's."""
    with closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")]
        queries = {table: f'SELECT * FROM "{table}"' for table in tables}
        if queries.pop("campaign_construction", None):
            queries["campaign_design"] = WHOLE_DESIGNS
        return {
            # The keys of its JSON may be put in another order.
            (table, column, row[0]): json.loads(row[column]) if column == "spec" else row[column]
            for table, query in queries.items()
            if table.startswith(("auctions_", "campaign_", "workshop_"))
            for row in database.execute(query)
            for column in row.keys()  # noqa: SIM118
            if (table, column) not in MOVED_COLUMNS
        }


@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
@pytest.mark.slow
def test_a_stored_database_migrates_whole_and_its_addresses_still_answer(tmp_path, version):
    database, stormcrow = tmp_path / DATABASE_FILE, Installation(tmp_path)
    database.write_bytes(gzip.decompress((version / DATABASE).read_bytes()))
    stored = cells(database)
    stormcrow.output("migrate")
    migrated = cells(database)
    assert [cell for cell in stored if migrated.get(cell, "lost") != stored[cell]] == []
    if version.name == "1":  # W3: a rule that is newer than a campaign starts switched off.
        assert {value for cell, value in migrated.items() if cell[1] == "year_limits_parts"} == {0}
    with stormcrow.console() as call:
        call(assert_addresses_answer, (version / ADDRESSES).read_text())
        for campaign_id in (1, 2):
            call(assert_opens_and_plays_on, campaign_id)


def refresh_and_nothing_else():
    steps.schedule_outdated()
    for due in DueWork.objects.filter(kind=Refresh.DUE_KIND):
        while DueWork.objects.filter(pk=due.pk).exists():
            steps.run(due)
    return Refresh.objects.filter(is_finished=True).count()


@pytest.mark.slow
@pytest.mark.parametrize("version", VERSIONS, ids=lambda folder: folder.name)
def test_refreshing_a_stored_database_leaves_every_value_as_it_was(tmp_path, version):
    database, stormcrow = tmp_path / DATABASE_FILE, Installation(tmp_path)
    database.write_bytes(gzip.decompress((version / DATABASE).read_bytes()))
    released = cells(database)  # A refresh is meant to fill in the columns that came later.
    stormcrow.output("migrate")
    migrated = cells(database)
    with stormcrow.console() as call:
        assert call(refresh_and_nothing_else) == sql(database, "SELECT count(*) FROM campaign_campaign")[0][0]
    refreshed = {cell: value for cell, value in cells(database).items() if cell[0] != "campaign_refresh"}
    assert refreshed.keys() == migrated.keys()
    changed = {cell[:2] for cell in migrated if cell in released and refreshed[cell] != migrated[cell]}
    assert changed <= {("campaign_campaign", "version")}


def test_a_change_of_columns_is_a_new_version_of_the_campaign_file():
    """If this fails, see “Changing what is stored” in docs/architecture.md."""
    now = {model._meta.label_lower: set(columns(model)) for model in [Campaign, *filed_tables()]}
    for path in VERSIONS[-1].glob("*.stormcrow"):
        stored = {record.table: set(record.values) for record in records_in(path) if record.table != "person"}
        is_unchanged = stored == {table: now.get(table) for table in stored}
        assert is_unchanged or int(VERSIONS[-1].name) < file_format.VERSION
