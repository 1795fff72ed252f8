"""Notices every change to the collection, whichever process or query makes it.

Database triggers keep the `Change` table. Unlike Django's signals they also see bulk updates, so a cache or
the full-text index cannot go on showing what has been hidden.
"""

from typing import Any

from gallery.database import triggers
from gallery.database.triggers import Trigger

# For each table, the items that a change to one of its rows concerns. Item 0 is the collection as a whole.
UNDER_TERM = """
    WITH RECURSIVE below(id) AS (
        SELECT {term} UNION SELECT child.id FROM gallery_{kind} child JOIN below ON child.parent_id = below.id
    ) SELECT {item} FROM {links} WHERE {kind}_id IN (SELECT id FROM below) UNION SELECT 0"""
IN_CATEGORY = UNDER_TERM.format(kind="category", term="{row}.id", item="id", links="gallery_item")
ON_SUBJECT = UNDER_TERM.format(kind="subject", term="{term}", item="item_id", links="gallery_tagging")
CONCERNED_ITEMS = {
    "item": "SELECT {row}.id",
    "picture": "SELECT {row}.item_id",
    "attribution": "SELECT {row}.item_id",
    "tagging": "SELECT {row}.item_id",
    "creator": "SELECT item_id FROM gallery_attribution WHERE creator_id = {row}.id",
    "suggestion": "SELECT {row}.item_id",
    "category": IN_CATEGORY,
    "subject": ON_SUBJECT.format(term="{row}.id"),
    "subjectlabel": ON_SUBJECT.format(term="{row}.subject_id"),
    "extrafield": "SELECT id FROM gallery_item WHERE {row}.published UNION SELECT 0",
}


def create_triggers(**signal: Any) -> None:
    triggers.create(_triggers())


def drop_triggers(**signal: Any) -> None:
    triggers.drop_before_migrating(_triggers())


def _triggers() -> list[Trigger]:
    return [Trigger(f"gallery_{table}", event, _note) for table in CONCERNED_ITEMS for event in triggers.ROWS]


def _note(trigger: Trigger) -> str:
    return trigger.noting(
        "gallery_change", "item_id", CONCERNED_ITEMS[trigger.table.removeprefix("gallery_")]
    )
