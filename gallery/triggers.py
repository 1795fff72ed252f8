"""Notices every change to the collection, whichever process or query makes it.

Database triggers keep the `Change` table. Unlike Django's signals they also see bulk updates, so a cache or
the full-text index cannot go on showing what has been hidden.
"""

from typing import Any

from django.db import connection

# For each table, the items that a change to one of its rows concerns. Item 0 is the collection as a whole.
UNDER_TERM = """
    WITH RECURSIVE below(id) AS (
        SELECT {term} UNION SELECT child.id FROM gallery_{kind} child JOIN below ON child.parent_id = below.id
    ) SELECT {item} FROM {links} WHERE {kind}_id IN below UNION SELECT 0"""
IN_CATEGORY = UNDER_TERM.format(kind="category", term="{row}.id", item="id", links="gallery_item")
ON_SUBJECT = UNDER_TERM.format(kind="subject", term="{term}", item="item_id", links="gallery_tagging")
CONCERNED_ITEMS = {
    "item": "SELECT {row}.id",
    "picture": "SELECT {row}.item_id",
    "attribution": "SELECT {row}.item_id",
    "tagging": "SELECT {row}.item_id",
    "creator": "SELECT item_id FROM gallery_attribution WHERE creator_id = {row}.id UNION SELECT 0",
    "category": IN_CATEGORY,
    "subject": ON_SUBJECT.format(term="{row}.id"),
    "subjectlabel": ON_SUBJECT.format(term="{row}.subject_id"),
    "extrafield": "SELECT id FROM gallery_item WHERE {row}.published UNION SELECT 0",
}
ROWS = {"insert": ["new"], "update": ["old", "new"], "delete": ["old"]}


def create_triggers(**signal: Any) -> None:
    with connection.cursor() as cursor:
        for table, concerned in CONCERNED_ITEMS.items():
            for event, rows in ROWS.items():
                items = " UNION ".join(f"SELECT * FROM ({concerned.format(row=row)})" for row in rows)
                cursor.execute(f"""
                    CREATE TRIGGER IF NOT EXISTS changed_{table}_{event}
                    AFTER {event} ON gallery_{table} BEGIN
                        DELETE FROM gallery_change WHERE item_id IN ({items});
                        INSERT INTO gallery_change (item_id, stamp) SELECT *, random() FROM ({items});
                    END""")


def drop_triggers(**signal: Any) -> None:
    """SQLite alters a table by copying it, which triggers would not survive."""
    with connection.cursor() as cursor:
        for table in CONCERNED_ITEMS:
            for event in ROWS:
                cursor.execute(f"DROP TRIGGER IF EXISTS changed_{table}_{event}")
