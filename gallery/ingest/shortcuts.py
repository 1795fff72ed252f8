"""Sorts out, in a few queries, the work that needs no close look: what is done, and what is all new."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gallery.ingest.matching import FileRef
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.models import Item, Original, Picture, Tombstone
from gallery.recycling import key_digest
from gallery.sequences import batched

RECORDS_PER_QUERY = 500
COMPARED_FIELDS = ("import_key", "imported", "extra", "visibility", "awaited_files", "edited_fields")


def with_items(works: Sequence[Work]) -> Iterator[tuple[Work, Item, list[FileRef]]]:
    """Each record that has been imported before, with its item and the files which that shows."""
    for some in batched(works, RECORDS_PER_QUERY):
        by_key = {work.import_key: work for work in some}
        shown: dict[int, dict[FileRef, None]] = defaultdict(dict)
        pictures = Picture.objects.current().filter(item__import_key__in=by_key)
        for item_id, source_id, path in pictures.values_list("item_id", "source_id", "path"):
            shown[item_id][FileRef(source_id, path)] = None
        for item in Item.objects.filter(import_key__in=by_key).only(*COMPARED_FIELDS):
            yield by_key[item.import_key], item, list(shown[item.pk])


def traces_of(work: Work, files: list[StoredFile]) -> set[str]:
    """All the names and digests by which the collection could know this record or these files."""
    traces = {file.path for file in work.files} | {file.original.sha256 for file in files}
    if work.record:
        traces |= {work.import_key, key_digest(work.import_key), work.record.identifier} - {""}
    return traces


def known_among(traces: set[str]) -> set[str]:
    places = [
        (Item, "import_key"),
        (Item, "identifier"),
        (Picture, "path"),
        (Original, "pk"),
        (Tombstone, "pk"),
    ]
    return {
        trace
        for model, name in places
        for trace in model._default_manager.filter(**{f"{name}__in": traces}).values_list(name, flat=True)
    }
