"""What a restore has to do to the database itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.apps import apps
from django.apps.registry import Apps
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from gallery.database import is_postgresql
from search.backup.tables import Table, tables_of

State = list[tuple[str, str]]


def newest_migrations() -> State:
    return sorted(MigrationLoader(None).graph.leaf_nodes())


def is_known(state: State) -> bool:
    return set(state).issubset(MigrationLoader(None).graph.nodes)


def go_back_to(state: State) -> Apps:
    """The models of that time. The tables are made anew, since a migration need not be reversible."""
    if sorted(state) == newest_migrations():
        return apps
    modelled, cascade = tables_of(apps), "CASCADE" if is_postgresql() else ""
    # The full-text index has no model. In this order it goes before its own tables, and takes them along.
    for name in sorted(connection.introspection.table_names()):
        if name in modelled or name.startswith("search_"):
            _run(f"DROP TABLE IF EXISTS {connection.ops.quote_name(name)} {cascade}")
    MigrationRecorder(connection).flush()
    return MigrationExecutor(connection).migrate(state).apps


@contextmanager
def refilling(tables: list[Table]) -> Iterator[None]:
    """Empty the tables, and hold their triggers: what those would write is in the backup already."""
    names = [connection.ops.quote_name(table.name) for table in tables]
    if is_postgresql():
        hold, release = (
            [f"ALTER TABLE {name} {verb} TRIGGER USER" for name in names] for verb in ("DISABLE", "ENABLE")
        )
        # A migration in this transaction leaves the references that it added to be checked at once.
        hold.append("SET CONSTRAINTS ALL DEFERRED")
    else:
        triggers = _run("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
        hold, release = [f"DROP TRIGGER {name}" for name, _ in triggers], [str(sql) for _, sql in triggers]
    for statement in hold + [f"DELETE FROM {name}" for name in names]:
        _run(statement)
    yield
    connection.check_constraints()
    for statement in release:
        _run(statement)


def last_id(table: Table) -> int:
    """The highest ever given. Journals are followed by id, so that of a deleted row must not come again."""
    if not _is_counted(table):
        return 0
    if is_postgresql():
        sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        found = _run(sql, table.name, table.model._meta.pk.column)
    else:
        found = _run("SELECT seq FROM sqlite_sequence WHERE name = %s", table.name)
    highest = table.model._base_manager.aggregate(highest=models.Max("pk"))["highest"]
    return max(int(value or 0) for (value,) in [*found, (highest,)])


def count_on_from(table: Table, last: int) -> None:
    if is_postgresql():
        column = table.model._meta.pk.column
        _run("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", table.name, column, last)
    else:
        _run("DELETE FROM sqlite_sequence WHERE name = %s", table.name)
        _run("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table.name, last)


def tune() -> None:
    """PostgreSQL plans badly until it has sampled the tables. SQLite's log has grown as large as they are."""
    _run("ANALYZE" if is_postgresql() else "PRAGMA wal_checkpoint(TRUNCATE)")


def _is_counted(table: Table) -> bool:
    return isinstance(table.model._meta.pk, models.AutoField)


def _run(statement: str, *values: str | int | None) -> list[tuple[str | int | None, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else []
