import gzip
import os
import zipfile

import pytest

from campaign.config.operating import backup_file
from campaign.models import Invitation, Seed, Trade
from campaign.rules.presets import Preset
from campaign.transfer import file_format
from tests.support.campaigns.game import account
from tests.support.campaigns.lived_in import lived_in
from tests.support.servers import postgresql, scenes
from tests.support.servers.club import Club, playing
from tests.support.servers.installation import Installation, sql
from tests.support.stored import DATABASE as STORED_DATABASE
from tests.support.stored import STORED

DATABASE = "stormcrow.sqlite3"


@pytest.fixture
def postgresql_url():
    if not (programs := postgresql.find_programs()):
        pytest.skip("PostgreSQL is not installed.")
    with postgresql.throwaway_server(programs) as url:
        yield url


def live_a_little():
    for preset in Preset:
        lived_in(account("gm"), preset)


def secret_seeds():
    return set(Seed.objects.filter(revealed_at=None).values_list("secret", flat=True))


def untouched_by_reseeding(rows):
    def is_touched(label, fields):
        return label == "campaign.seed" or "restored from a backup" in fields.get("text", "")

    return {
        (label, pk): fields | dict.fromkeys(("version", "event_count"))
        if label == "campaign.campaign"
        else fields
        for (label, pk), fields in rows.items()
        if not is_touched(label, fields)
    }


def test_a_backup_taken_in_mid_play_is_of_one_moment_and_its_dice_are_new(folder, tmp_path):
    original, copy, file = Installation(folder), Installation(tmp_path / "copy"), tmp_path / "night.zip"
    with original.console() as call, original.serving() as site:
        club = Club(site, call)
        with playing(club):
            club.play_on()
            before = len(club.acknowledged.bids)
            original.output("backup", file)
        seeds = call(secret_seeds)
    assert os.name == "nt" or file.stat().st_mode & 0o077 == 0
    copy.output("restore", file)
    copy.assert_audit_is_clean()
    with copy.console() as call:
        bids = call(scenes.standing, club.scene.pk).bids
        assert not seeds & call(secret_seeds)
    assert (len(bids) >= before, bids) == (True, club.acknowledged.bids[: len(bids)])


def test_every_row_and_upload_goes_to_postgresql_and_back(folder, tmp_path, postgresql_url):
    first, last, file = Installation(folder), Installation(tmp_path / "last"), tmp_path / "move.zip"
    hosted = Installation(tmp_path / "hosted", DATABASE_URL=postgresql_url)
    with first.console() as call:
        call(live_a_little)
        rows = untouched_by_reseeding(call(scenes.every_row))
    (folder / "uploads" / "imports").mkdir(parents=True)
    (folder / "uploads" / "imports" / "waiting").write_text("Half read")
    first.output("backup", file)

    hosted.output("restore", file)
    with hosted.console() as call:
        call(scenes.set_scene)  # New rows need new keys.
    assert "Add --replace" in hosted.refusal("restore", file)
    assert "kept in" in hosted.output("restore", file, "--replace")
    hosted.assert_audit_is_clean()

    piped = hosted.run("backup", "-", text=False)
    assert last.run("restore", "-", input=piped.stdout, text=False).returncode == 0
    with last.console() as call:
        assert untouched_by_reseeding(call(scenes.every_row)) == rows
    assert (last.folder / "uploads" / "imports" / "waiting").read_text() == "Half read"


def what_the_migrations_filled_in():
    return (
        list(Trade.objects.order_by("pk").values_list("payers_entry", flat=True)),
        list(Invitation.objects.order_by("pk").values_list("most_uses", flat=True)),
        account("gm").confirmed_email,
    )


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"])
def test_a_backup_from_the_first_release_is_migrated_as_it_is_restored(tmp_path, request, engine):
    (old := tmp_path / DATABASE).write_bytes(gzip.decompress((STORED / "1" / STORED_DATABASE).read_bytes()))
    sql(old, "UPDATE campaign_user SET email = 'gm@example.org', email_is_confirmed = 1 WHERE id = 1")
    sql(old, "UPDATE campaign_invitation SET as_gm = (id = 1)")
    sql(old, "UPDATE campaign_trade SET status = 'done' WHERE id = 1")
    sql(
        old,
        """WITH sides (id, is_payer, amount, paid_by) AS (VALUES (901, 1, -1, NULL), (902, 0, 1, 901))
        INSERT INTO campaign_ledgerentry
            (id, campaign_id, army_id, amount, paid_by_id, memo, kind, week, at, balance, lines)
        SELECT sides.id, campaign_id, iif(is_payer, proposer_id, partner_id), amount, paid_by,
            'Trade: ' || summary, 'trade', 1, '2026-01-01', 0, '[]'
        FROM sides, campaign_trade WHERE status = 'done'""",
    )
    settings = {"DATABASE_URL": request.getfixturevalue("postgresql_url")} if engine == "postgresql" else {}
    stormcrow = Installation(tmp_path / "new", **settings)
    stormcrow.output("restore", zipped(old))
    with stormcrow.console() as call:
        assert call(what_the_migrations_filled_in) == ([901, None], [1, None], "gm@example.org")


def test_nothing_is_written_over_unasked_and_a_damaged_database_can_be_replaced(folder, tmp_path):
    stormcrow, file = Installation(folder), tmp_path / "good.zip"
    stormcrow.output("backup", file)
    assert "already exists" in stormcrow.refusal("backup", file)
    assert "is a folder" in stormcrow.refusal("backup", tmp_path)
    assert "no Stormcrow database" in Installation(tmp_path / "typo").refusal(
        "backup", tmp_path / "other.zip"
    )

    (folder / DATABASE).write_bytes(b"Not a database. " * 100)
    assert "cannot be used" in stormcrow.refusal("audit")
    assert "Add --replace" in stormcrow.refusal("restore", file)
    stormcrow.output("restore", file, "--replace")
    stormcrow.output("audit")
    (kept,) = folder.glob("backups/before-restoring-*.sqlite3")
    assert kept.read_bytes().startswith(b"Not a database.")


def test_another_programs_database_is_left_alone(folder, tmp_path):
    stormcrow, file = Installation(folder), tmp_path / "good.zip"
    stormcrow.output("backup", file)
    sql(folder / DATABASE, "UPDATE django_migrations SET app = 'blog' WHERE app = 'campaign'")
    for command in (["restore", file], ["serve", "--port", 0], ["audit"]):
        assert "belongs to another program" in stormcrow.refusal(*command)


def zipped(database, name=DATABASE):
    with zipfile.ZipFile(database.with_suffix(".zip"), "w") as archive:
        archive.write(database, name)
    return database.with_suffix(".zip")


def campaign_file_beside(database):
    (file := database.with_name("renamed.zip")).write_bytes(file_format.write([]))
    return file


def halved(file):
    os.truncate(file, file.stat().st_size // 2)
    return file


def after(statement):
    def change(database):
        sql(database, statement)
        return zipped(database)

    return change


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda database: database.with_name("secret-key"), "is not a Stormcrow backup"),
        (lambda database: zipped(database, "notes.txt"), "a zip, but not a Stormcrow backup"),
        (campaign_file_beside, "it is a campaign file"),
        (lambda database: halved(zipped(database)), "cut short"),
        (halved, "its database is damaged"),
        (after("INSERT INTO auth_group_permissions VALUES (1, 404, 404)"), "its database is damaged"),
        (after("DROP TABLE django_migrations"), "not Stormcrow's"),
        (after("INSERT INTO django_migrations VALUES (999, 'campaign', '9999_next', '2030-01-01')"), "newer"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(folder, tmp_path, django_db_blocker, spoil, cause):
    with django_db_blocker.unblock(), pytest.raises(backup_file.BadBackup, match=cause):
        backup_file.unpack(spoil(folder / DATABASE), into=tmp_path)
