"""Notices changes to labels and patterns, by triggers, as `gallery.triggers` does for the collection.

They are kept apart so that labelling does not empty the collection's caches.
"""

from typing import Any

from django.db import connection

from gallery.database import triggers
from gallery.database.triggers import Trigger

SETTINGS = (
    "is_blocked",
    "uses_k_means",
    "curator_vector",
    "curator_weights",
    "curator_ranges",
    "curator_location",
)
CURATORS = "{row}.source = 'curator'"
DIFFERS = "old.{0} <> new.{0} OR (old.{0} IS NULL) <> (new.{0} IS NULL)"
# For each table and event, whether the change leaves something new to learn.
TEACHES = {
    "region": {
        "insert": CURATORS.format(row="new"),
        "update": f"{CURATORS.format(row='new')} AND old.features = new.features",
        "delete": CURATORS.format(row="old"),
    },
    "rejection": {"insert": "TRUE", "delete": "TRUE"},
    "completion": {"insert": "TRUE", "delete": "TRUE"},
    "pattern": {
        "insert": "FALSE",
        "update": " OR ".join(map(DIFFERS.format, SETTINGS)),
        "delete": "TRUE",
    },
    "description": {"insert": "TRUE"},
}
# A picture may be labelled before it has been examined, and only then can it teach.
# The || keeps the planner to the index by picture.
ONLY_WHEN = {
    "description": """new.method = 'patches' AND EXISTS (
        SELECT 1 FROM search_region WHERE picture_id = new.picture_id AND source || '' = 'curator')"""
}


def create_triggers(**signal: Any) -> None:
    triggers.create(_triggers())


def drop_triggers(**signal: Any) -> None:
    triggers.drop_before_migrating(_triggers())


def labels_stamp() -> object:
    """Differs after any change to a label or a pattern. Pass it to a function under `until_changed`."""
    with connection.cursor() as cursor:
        return cursor.execute("SELECT shown FROM search_library").fetchone()


def _triggers() -> list[Trigger]:
    return [
        Trigger(f"search_{table}", event, _note, ONLY_WHEN.get(table, "TRUE"))
        for table, events in TEACHES.items()
        for event in events
    ]


def _note(trigger: Trigger) -> str:
    lessons = trigger.count(TEACHES[trigger.table.removeprefix("search_")][trigger.event])
    journal = trigger.noting("search_labelchange", "picture_id", "SELECT {row}.picture_id")
    return f"""{journal if trigger.table == "search_region" else ""}
        INSERT INTO search_library (id, picked_classifier, curator_rules, taught, learned, shown)
        VALUES (1, '', '', {lessons}, 0, {triggers.random_stamp()})
        ON CONFLICT (id) DO UPDATE
        SET shown = excluded.shown, taught = search_library.taught + excluded.taught;"""
