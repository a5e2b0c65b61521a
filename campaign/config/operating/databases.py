"""Whole databases: which version one is at, and copying one, within an engine or between the two."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DatabaseError, OperationalError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.db.utils import ConnectionHandler

_BATCH = 500
_WAIT_SECONDS = 20


@dataclass(frozen=True)
class Schema:
    applied: frozenset[tuple[str, str]]
    known: frozenset[tuple[str, str]]

    @property
    def is_empty(self) -> bool:
        return not self.applied

    @property
    def is_stormcrows(self) -> bool:
        return any(app == "campaign" for app, _ in self.applied)

    @property
    def is_newer(self) -> bool:
        return not self.applied <= self.known

    @property
    def is_foreign(self) -> bool:
        """Another Django program's, with tables of the same names as some of ours."""
        return self.is_newer and not self.is_stormcrows

    @property
    def is_current(self) -> bool:
        return self.applied == self.known


def schema_of(database: Database) -> Schema:
    loader = MigrationExecutor(database).loader
    # A squashed migration counts as those it replaces, which are recorded with it.
    known = {name for key, each in loader.disk_migrations.items() for name in (key, *each.replaces)}
    return Schema(frozenset(loader.applied_migrations), frozenset(known))


def migrate(database: Database) -> None:
    executor = MigrationExecutor(database)
    executor.migrate(executor.loader.graph.leaf_nodes())


def create_tables(database: Database) -> None:
    """Gives an empty database the tables that all the migrations would, in a fraction of their time."""
    recorder = MigrationRecorder(database)
    recorder.ensure_schema()
    migrations = sorted(schema_of(database).known)
    call_command("createcachetable", database=database.alias, verbosity=0)
    with database.schema_editor() as editor:  # One transaction, so that a start can be cut short.
        for model in apps.get_models():
            editor.create_model(model)
        for app, name in migrations:
            recorder.record_applied(app, name)


@contextmanager
def sqlite_at(path: Path) -> Iterator[Database]:
    """A second database, for as long as the block lasts."""
    configuration = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: {}, "other": configuration})["other"]
    connections[database.alias] = database
    try:
        yield database
    finally:
        database.close()
        del connections[database.alias]


def copy_sqlite(source: Path, target: Path) -> None:
    """As it was at one moment, with what is still in its write-ahead log. Writers are not held up."""
    try:
        with (
            closing(sqlite3.connect(source, timeout=_WAIT_SECONDS)) as original,
            closing(sqlite3.connect(target, timeout=_WAIT_SECONDS)) as copy,
        ):
            original.backup(copy)
    except sqlite3.Error as problem:
        raise DatabaseError(str(problem)) from problem


def keep_copy(source: Path, target: Path) -> None:
    """A new copy of an SQLite database. Half of one would be no use, and would keep a full disk full."""
    try:
        copy_sqlite(source, target)
    except DatabaseError:
        target.unlink(missing_ok=True)
        raise


def open_even_on_a_full_disk(database: Database) -> None:
    """SQLite needs room for a small file that its users share, unless one of them has it alone."""
    try:
        database.introspection.table_names()
    except OperationalError as problem:
        if getattr(problem.__cause__, "sqlite_errorcode", None) != sqlite3.SQLITE_IOERR_SHMSIZE:
            raise
        database.close()
        database.settings_dict["OPTIONS"]["init_command"] = "PRAGMA locking_mode=EXCLUSIVE"


def copy_open_sqlite(database: Database, target: Path) -> None:
    """Like `copy_sqlite`, through a connection that may be the only one allowed."""
    database.ensure_connection()
    with database.wrap_database_errors, closing(sqlite3.connect(target)) as copy:
        database.connection.backup(copy)


def is_sound(database: Database) -> bool:
    """Of an SQLite database: whether its pages, indexes and foreign keys all hold together."""
    with database.cursor() as cursor:
        if cursor.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            return False
        return not cursor.execute("PRAGMA foreign_key_check").fetchall()


def copy_rows(source: Database, target: Database) -> None:
    """Replace every row of `target`, or none, with `source` as it was at one moment."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(source.alias), transaction.atomic(target.alias), target.cursor() as cursor:
        if source.vendor == "postgresql":
            with source.cursor() as reader:
                reader.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        for statement in target.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:  # In any order, since foreign keys are checked at the commit.
            _copy_table(model, source, target)
        for statement in target.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _copy_table(model: type[Model], source: Database, target: Database) -> None:
    # Not `bulk_create`, which would stamp each `auto_now` field with the time of the copy.
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    quote = target.ops.quote_name
    columns = ", ".join(quote(field.column) for field in fields)
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    )
    found = model._base_manager.using(source.alias).order_by("pk").values_list(*(f.attname for f in fields))
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in found.iterator(_BATCH)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, _BATCH)):
            cursor.executemany(insert, batch)
