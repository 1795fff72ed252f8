"""The bin: items leave the site at once, and can come back until it is emptied."""

import hashlib
from collections.abc import Iterable

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from gallery import storage
from gallery.history import edit_all
from gallery.models import Item, ItemQuerySet, Original, Tombstone
from gallery.models.bin import emptied
from gallery.renditions import remove_renditions


def move_to_bin(items: Iterable[Item], user: User | None) -> int:
    return edit_all(items, user, binned_at=timezone.now())


def restore(items: Iterable[Item], user: User | None) -> int:
    return edit_all(items, user, binned_at=None)


def key_digest(import_key: str) -> str:
    return hashlib.sha256(import_key.encode()).hexdigest()


def delete_for_good(items: ItemQuerySet) -> int:
    """Delete those of the items that are in the bin, with every file that no other item uses."""
    with transaction.atomic():
        doomed = items.exclude(binned_at=None)
        checksums = set(Original.objects.filter(pictures__item__in=doomed).values_list("pk", flat=True))
        keys = doomed.exclude(import_key="").values_list("import_key", flat=True)
        digests = checksums | set(map(key_digest, keys))
        Tombstone.objects.bulk_create((Tombstone(digest) for digest in digests), ignore_conflicts=True)
        deleted = doomed.delete()[1].get("gallery.Item", 0)
    remove_unused_originals()
    emptied.send(sender=Item)
    return deleted


def remove_unused_originals() -> None:
    """A row goes only after its files, so an interrupted run is finished by the next one."""
    # The write lock keeps an import from taking up a file between the check and its removal.
    with transaction.atomic():
        unused = Original.objects.filter(pictures=None)
        remove_renditions({original.sha256 for original in unused})
        for original in unused:
            storage.remove(original.path)
        unused.delete()
