"""Keeps the full-text index level with the collection, by following its table of changes.

Records are worked out before the turn to write is taken, so other writers get theirs in between.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from django.db import transaction
from django.db.models import Max

from gallery.changes import changes_after
from gallery.models import Change
from search.models import TextProgress
from search.words import store
from search.words.records import records_of

ITEMS_PER_TRANSACTION = 2000


def progress() -> int:
    """The last change that the index has taken in."""
    return TextProgress.objects.values_list("last_change", flat=True).first() or 0


def newest_change() -> int:
    return Change.objects.aggregate(newest=Max("pk"))["newest"] or 0


def catch_up() -> None:
    """Take in all that has changed so far. Changes that come meanwhile may be left for the next time."""
    newest = newest_change()
    while progress() < newest and take_in(ITEMS_PER_TRANSACTION):
        pass


def take_in(most: int, turn: Callable[[], AbstractContextManager[None]] = transaction.atomic) -> int:
    """Take in the oldest changes, and tell how many there were."""
    start = progress()
    changes = changes_after(start, most)
    if changes:
        # An item that changes while this is read has a later change, and so comes round again.
        records = records_of(list(changes.values()))
        with turn():
            if progress() == start:
                store.replace(list(changes.values()), records)
                _advance_to(max(changes))
    return len(changes)


def rebuild() -> None:
    """Each item is replaced in its turn, so searches go on meanwhile."""
    newest, last_item = newest_change(), 0
    while item_ids := store.items_after(last_item, ITEMS_PER_TRANSACTION):
        read_at = newest_change()
        records = records_of(item_ids)
        with transaction.atomic():
            overtaken = store.changed_after(read_at).tolist()
            store.replace(set(item_ids).difference(overtaken), records, even_if_same=True)
        last_item = item_ids[-1]
    with transaction.atomic():
        _advance_to(max(newest, progress()))
        Change.note()
    catch_up()


def _advance_to(change: int) -> None:
    TextProgress(pk=1, last_change=change).save()
