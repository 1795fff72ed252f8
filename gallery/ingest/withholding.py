"""Keeps an import from publishing again, under another name, what has been hidden."""

from django.utils.translation import gettext as _

from gallery.audience import Audience
from gallery.ingest.originals import StoredFile
from gallery.ingest.plan import Work
from gallery.models import Item, Tombstone, Visibility
from gallery.recycling import key_digest

COMPARED_HOLDERS = 100


def is_public(item: Item) -> bool:
    return Item.objects.visible_to(Audience.VISITOR).filter(pk=item.pk).exists()


def may_be_seen(item: Item) -> bool:
    """Now, or once its embargo ends."""
    return item.visibility in (Visibility.PUBLIC, Visibility.EMBARGOED)


def hidden_before(work: Work, files: list[StoredFile], taker: Item | None = None) -> str:
    """Why these files must not be shown, by a new item or by `taker`. Empty if they may be."""
    if not taker and Tombstone.objects.filter(pk=key_digest(work.import_key)).exists():
        return _("it was deleted before")
    has_consent = work.record is not None and "visibility" in work.record.values
    for checksum in (file.original.sha256 for file in files):
        holders = Item.objects.filter(pictures__original=checksum).exclude(pk=taker.pk if taker else 0)
        if holders.visible_to(Audience.VISITOR).exists():
            continue
        if Tombstone.objects.filter(pk=checksum).exists():
            return _("it was deleted before")
        for item in holders[:COMPARED_HOLDERS]:
            if item.binned_at or "visibility" in item.edited_fields:
                return _("the same file was withdrawn as {item}").format(item=item)
            if not has_consent and item.visibility != Visibility.DRAFT:
                return _("the same file belongs to {item}, which is not public").format(item=item)
    return ""
