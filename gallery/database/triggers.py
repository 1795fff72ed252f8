"""Triggers, described once for both databases.

SQLite runs a trigger for each row, which it calls `old` and `new`. PostgreSQL runs ours once for a statement,
with tables of those names, which keeps bulk writes quick.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db import connection, transaction

from gallery.database import TAKE_TURN, is_postgresql

ROWS = {"insert": ["new"], "update": ["old", "new"], "delete": ["old"]}
# A PostgreSQL function keeps its first plans, so they must suit one row of a large table.
WHOLESALE_PLANS = ("seqscan", "hashjoin", "mergejoin", "hashagg")


@dataclass(frozen=True)
class Trigger:
    table: str
    event: str
    action: Callable[["Trigger"], str]
    """Gives the statements to run, each with its semicolon."""
    when: str = "TRUE"

    @property
    def name(self) -> str:
        return f"changed_{self.table.partition('_')[2]}_{self.event}"

    def for_each_row(self, select: str) -> str:
        """All that the query selects, with each of the rows in turn as its {row}."""
        each = "SELECT * FROM ({})"
        if is_postgresql():
            each = "SELECT DISTINCT found.* FROM {row}, LATERAL ({}) found"
        return " UNION ".join(each.format(select.format(row=row), row=row) for row in ROWS[self.event])

    def noting(self, journal: str, key: str, select: str) -> str:
        """Statements that put each key that the query selects at the end of a journal, with a new stamp."""
        keys = self.for_each_row(select)
        return f"""
            DELETE FROM {journal} WHERE {key} IN ({keys});
            INSERT INTO {journal} ({key}, stamp) SELECT *, {random_stamp()} FROM ({keys}) changed;"""

    def count(self, condition: str) -> str:
        """How many of the rows meet a condition on `old` and `new`."""
        # PostgreSQL never makes a full join a nested loop, which would be quadratic here.
        rows = f"FROM {' FULL JOIN '.join(ROWS[self.event])}" if is_postgresql() else ""
        if rows and self.event == "update":
            rows += " USING (id)"
        return f"(SELECT count(*) {rows} WHERE ({self.when}) AND ({condition}))"

    def create(self) -> None:
        with connection.cursor() as cursor:
            cursor.execute(self._for_postgresql() if is_postgresql() else self._for_sqlite())

    def _for_sqlite(self) -> str:
        return f"""
            CREATE TRIGGER IF NOT EXISTS {self.name} AFTER {self.event} ON {self.table}
            WHEN {self.when} BEGIN {self.action(self)} END"""

    def _for_postgresql(self) -> str:
        rows = ROWS[self.event]
        # Likeness has its turn by now, but another program may not.
        return f"""
            CREATE OR REPLACE FUNCTION {self.name}() RETURNS trigger LANGUAGE plpgsql
            {" ".join(f"SET enable_{plan} = off" for plan in WHOLESALE_PLANS)} AS $$
            #variable_conflict use_column
            BEGIN
                IF EXISTS (SELECT FROM {rows[-1]} WHERE {self.when}) THEN
                    PERFORM {TAKE_TURN};
                    {self.action(self)}
                END IF;
                RETURN NULL;
            END $$;
            CREATE OR REPLACE TRIGGER {self.name} AFTER {self.event} ON {self.table}
            REFERENCING {" ".join(f"{row} TABLE AS {row}" for row in rows)}
            FOR EACH STATEMENT EXECUTE FUNCTION {self.name}()"""


def random_stamp() -> str:
    return "(random() * 9e18)::bigint" if is_postgresql() else "random()"


@transaction.atomic
def create(triggers: Iterable[Trigger]) -> None:
    tables = connection.introspection.table_names()
    for trigger in triggers:
        if trigger.table in tables:
            trigger.create()


def drop_before_migrating(triggers: Iterable[Trigger]) -> None:
    """SQLite alters a table by copying it, which triggers would not survive."""
    if not is_postgresql():
        with connection.cursor() as cursor:
            for trigger in triggers:
                cursor.execute(f"DROP TRIGGER IF EXISTS {trigger.name}")
