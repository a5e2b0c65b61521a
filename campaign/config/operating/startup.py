"""What commands do before their own work, and how they stop when the machine is not ready for them."""

from collections.abc import Iterator
from contextlib import contextmanager

import django
from django.db import DatabaseError, OperationalError, connection

from campaign.config import data_folder, environment
from campaign.config.operating import databases
from campaign.core import disk


def prepare_folder() -> None:
    with using_folder():
        data_folder.prepare()


@contextmanager
def using_folder() -> Iterator[None]:
    try:
        yield
    except OSError as problem:
        raise SystemExit(
            f"The data folder {data_folder.location()} cannot be used: {problem.strerror}. "
            f"Name another in {data_folder.VARIABLE}."
        ) from None


def require_database() -> None:
    """For commands that only read, which must not make an empty database and then report on that."""
    if not environment.is_set("DATABASE_URL") and not data_folder.database().exists():
        raise SystemExit(
            f"There is no Stormcrow database in {data_folder.location()}. Name its folder with --data-dir."
        )


@contextmanager
def django_running() -> Iterator[None]:
    environment.load_settings()
    django.setup()
    try:
        yield
    except DatabaseError as problem:
        # The bare class is SQLite's word for a damaged file. The other kinds need a traceback.
        if type(problem) not in (OperationalError, DatabaseError):
            raise
        cause = "the disk is full." if disk.is_cause_of(problem) else str(problem).partition("\n")[0]
        raise SystemExit(f"The database at {database_name()} cannot be used: {cause}") from None


def own_schema() -> databases.Schema:
    schema = databases.schema_of(connection)
    if schema.is_foreign:
        raise SystemExit(f"The database at {database_name()} belongs to another program. Name an empty one.")
    return schema


def usable_schema() -> databases.Schema:
    """Of a database that is of this version, or can be migrated to it."""
    schema = own_schema()
    if schema.is_newer:
        raise SystemExit("The database belongs to a newer Stormcrow. Upgrade this one, or restore a backup.")
    return schema


@contextmanager
def database_ready() -> Iterator[None]:
    """For commands that work through the models."""
    require_database()
    with django_running():
        if not usable_schema().is_current:
            raise SystemExit(
                f"The database at {database_name()} is empty, or from an older Stormcrow. "
                "`stormcrow serve` migrates it."
            )
        yield


def database_name() -> str:
    return "DATABASE_URL" if environment.is_set("DATABASE_URL") else str(data_folder.database())
