"""Notices changes to labels and patterns, by triggers, as `gallery.triggers` does for the collection.

They are kept apart so that labelling does not empty the collection's caches.
"""

from collections.abc import Iterator
from typing import Any

from django.db import connection

SETTINGS = (
    "is_blocked",
    "uses_k_means",
    "curator_vector",
    "curator_weights",
    "curator_ranges",
    "curator_location",
)
CURATORS = "{row}.source = 'curator'"
# For each table and event, whether the change leaves something new to learn.
TEACHES = {
    "region": {
        "insert": CURATORS.format(row="new"),
        "update": f"{CURATORS.format(row='new')} AND old.features IS new.features",
        "delete": CURATORS.format(row="old"),
    },
    "rejection": {"insert": "1", "delete": "1"},
    "completion": {"insert": "1", "delete": "1"},
    "pattern": {
        "insert": "0",
        "update": " OR ".join(f"old.{field} IS NOT new.{field}" for field in SETTINGS),
        "delete": "1",
    },
    "description": {"insert": "1"},
}
# A picture may be labelled before it has been examined, and only then can it teach.
ONLY_WHEN = {
    "description": """new.method = 'patches' AND EXISTS (
        SELECT 1 FROM search_region WHERE picture_id = new.picture_id AND +source = 'curator')"""
}


def create_triggers(**signal: Any) -> None:
    from search.patterns.models import Library

    if Library._meta.db_table not in connection.introspection.table_names():
        return
    with connection.cursor() as cursor:
        for table, event, teaches in _triggers():
            cursor.execute(f"""
                CREATE TRIGGER IF NOT EXISTS changed_{table}_{event} AFTER {event} ON search_{table}
                WHEN {ONLY_WHEN.get(table, 1)} BEGIN
                    INSERT INTO search_library (id, picked_classifier, curator_rules, taught, learned, shown)
                    VALUES (1, '', '', ({teaches}), 0, random())
                    ON CONFLICT (id) DO UPDATE SET shown = random(), taught = taught + ({teaches});
                END""")


def drop_triggers(**signal: Any) -> None:
    with connection.cursor() as cursor:
        for table, event, _ in _triggers():
            cursor.execute(f"DROP TRIGGER IF EXISTS changed_{table}_{event}")


def labels_stamp() -> object:
    """Differs after any change to a label or a pattern. Pass it to a function under `until_changed`."""
    with connection.cursor() as cursor:
        return cursor.execute("SELECT shown FROM search_library").fetchone()


def _triggers() -> Iterator[tuple[str, str, str]]:
    return ((table, event, teaches) for table, events in TEACHES.items() for event, teaches in events.items())
