"""Keeps an import from publishing again, under another name, what has been hidden."""

from django.db.models import Q

from gallery.audience import Audience
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.models import Item, Tombstone, Visibility
from gallery.recycling import key_digest


def is_public(item: Item) -> bool:
    return Item.objects.visible_to(Audience.VISITOR).filter(pk=item.pk).exists()


def hidden_before(work: Work, files: list[StoredFile]) -> str:
    """Why a new item must not be public, or nothing if it may be."""
    checksums = [file.original.sha256 for file in files]
    holders = Item.objects.filter(pictures__original__in=checksums)
    if Tombstone.objects.filter(pk__in=[*checksums, key_digest(work.import_key)]).exists():
        return "" if holders.visible_to(Audience.VISITOR).exists() else "it was deleted before"
    hidden = list(holders.filter(Q(binned_at__isnull=False) | ~Q(visibility=Visibility.PUBLIC)))
    if not hidden or holders.visible_to(Audience.VISITOR).exists():
        return ""
    for item in hidden:
        if item.binned_at or "visibility" in item.edited_fields:
            return f"the same file was withdrawn as {item}"
        if work.record is None and item.visibility != Visibility.DRAFT:
            return f"the same file belongs to {item}, which is not public"
    return ""
