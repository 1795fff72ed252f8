"""Keeps manifests apart that bear the same number, as the photographs in one box do."""

from collections import Counter, defaultdict
from dataclasses import replace

from gallery.catalogue.records import Record
from gallery.harvest.records import ORIGIN_FIELD
from gallery.models import Item
from gallery.text import name_key


def kept_apart(records: list[Record]) -> list[Record]:
    """A shared number is still shown, but the record is known by its pictures."""
    uses = Counter(name_key(record.identifier) for record in records)
    earlier: dict[str, list[tuple[object, object]]] = defaultdict(list)
    harvested = Item.objects.filter(extra__has_key=ORIGIN_FIELD).exclude(identifier="")
    for identifier, title, extra in harvested.values_list("identifier", "title", "extra").iterator():
        earlier[name_key(identifier)].append((title, extra[ORIGIN_FIELD]))

    def is_shared(record: Record) -> bool:
        key = name_key(record.identifier)
        # With the same title at another address, it is the same manifest, which has moved.
        is_anothers = any(
            title != record.values.get("title") and origin != record.extra[ORIGIN_FIELD]
            for title, origin in earlier[key]
        )
        return bool(key) and (uses[key] > 1 or len(earlier[key]) > 1 or is_anothers)

    return [
        replace(record, identifier="", values=record.values | {"identifier": record.identifier})
        if is_shared(record)
        else record
        for record in records
    ]
