"""What the full-text index holds of an item. That is nothing which is for staff only."""

from collections.abc import Collection
from functools import cache
from pathlib import PurePosixPath

from django.db.models.expressions import RawSQL

from gallery.models import Attribution, Category, ExtraField, Item, Picture, Subject, SubjectLabel, Tagging
from gallery.sequences import grouped
from gallery.trees import tree_of
from search.words import lexemes, store

# PostgreSQL takes no more in one tsvector.
MOST_BYTES = 1_000_000
DETAILS = ("date_text", "object_type", "medium", "place", "credit_line")


def records_of(item_ids: Collection[int]) -> dict[int, str]:
    """The lexemes of each of the items that exist, parted by spaces."""
    chosen = store.listed(item_ids)
    creators = grouped(Attribution.objects.filter(item__in=chosen).values_list("item_id", "creator__name"))
    files = grouped(Picture.objects.current().filter(item__in=chosen).values_list("item_id", "path"))
    subjects = _subject_names(chosen)
    extras = _published_extras(chosen)
    lineage = cache(tree_of(Category).lineage)
    of_value, name_digests = cache(lexemes.of_value), cache(lexemes.name_digests)
    items = Item.objects.filter(pk__in=chosen)
    fields = ("pk", "title", "identifier", "description", "category_id", *DETAILS)
    records = {}
    for pk, title, number, description, category, *details in items.values_list(*fields):
        paths = [PurePosixPath(path) for path in dict.fromkeys(files[pk])]
        stems = [path.stem for path in paths]
        names = {"title": [title], "number": [number], "file": stems + [path.name for path in paths]}
        columns = {
            "title": [title] if title else stems,
            "number": [number],
            "creator": creators[pk],
            "subject": subjects[pk],
            "details": details + [node.name for node in lineage(category)] + extras[pk] + stems,
            "description": [description],
        }
        parts = [lexemes.of_name(kind, *name_digests(name)) for kind in names for name in names[kind] if name]
        parts += [of_value(column, text) for column in columns for text in columns[column] if text]
        records[pk] = _within_limit(" ".join(parts))
    return records


def _within_limit(record: str) -> str:
    if len(encoded := record.encode()) <= MOST_BYTES:
        return record
    return encoded[:MOST_BYTES].rpartition(b" ")[0].decode()


def _published_extras(chosen: RawSQL) -> dict[int, list[str]]:
    published = set(ExtraField.objects.filter(published=True).values_list("name", flat=True))
    extras = Item.objects.filter(pk__in=chosen if published else []).values_list("pk", "extra")
    return grouped(
        (pk, value) for pk, extra in extras for name in extra if name in published for value in extra[name]
    )


def _subject_names(chosen: RawSQL) -> dict[int, list[str]]:
    """Each item's subjects with those above them, under all their names."""
    tree = tree_of(Subject)
    lineage = cache(tree.lineage)
    taggings = Tagging.objects.filter(item__in=chosen).values_list("item_id", "subject_id")
    pairs = dict.fromkeys((item_id, node.id) for item_id, subject in taggings for node in lineage(subject))
    labels = SubjectLabel.objects.filter(subject__in={subject for _, subject in pairs}).order_by("pk")
    synonyms = grouped(labels.values_list("subject_id", "text"))
    return grouped(
        (item_id, name)
        for item_id, subject in pairs
        for name in (tree.nodes[subject].name, *synonyms[subject])
    )
