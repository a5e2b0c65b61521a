"""A first start makes its tables without running the migrations, and must end up with the same ones."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.hosting import options
from tests.support.servers.installation import Installation


def tables_as_django_sees_them():
    with connection.cursor() as cursor:
        look = connection.introspection
        return {
            table: (
                sorted((each.name, each.type_code, each.null_ok, each.default) for each in columns),
                sorted(repr(sorted(each.items())) for each in look.get_constraints(cursor, table).values()),
            )
            for table in look.table_names()
            if (columns := look.get_table_description(cursor, table))
        }


def migrations_applied():
    return set(MigrationExecutor(connection).loader.applied_migrations)


def test_the_tables_are_those_that_the_migrations_make(folder, tmp_path):
    migrated, started = Installation(folder), Installation(tmp_path / "new")
    with started.serving():
        pass
    with migrated.console() as ask_migrated, started.console() as ask_started:
        for question in (tables_as_django_sees_them, migrations_applied, options.offers_samples):
            assert ask_started(question) == ask_migrated(question)


def make_an_account_before_samples_were_offered():
    apps = MigrationExecutor(connection).migrate([("campaign", "0007_addresses_move_to_allauth")]).apps
    apps.get_model("campaign", "User").objects.create(username="gm")


def test_a_server_that_is_in_use_stays_private_after_an_upgrade(tmp_path):
    stormcrow = Installation(tmp_path)
    with stormcrow.console() as call:
        call(make_an_account_before_samples_were_offered)
        stormcrow.output("migrate")
        assert not call(options.offers_samples)
