"""Keeps the history of each item, and remembers which fields a curator has taken over from the catalogue."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction

from gallery.models import Item, Picture, Revision

Value = str | int | bool | list[str] | dict[str, list[str]] | None
Changes = dict[str, list[Value]]

PLAIN_FIELDS = (
    *("identifier", "title", "description", "date_text", "earliest", "latest", "object_type", "medium"),
    *("dimensions", "place", "credit_line", "rights", "extra", "visibility", "notice", "downloadable"),
    "size_cap",
)


def snapshot(item: Item) -> dict[str, Value]:
    """The item's record as plain values."""
    pictures = item.pictures.current()
    return {name: getattr(item, name) for name in PLAIN_FIELDS} | {
        "embargo_until": str(item.embargo_until or ""),
        "category": item.category.path if item.category else "",
        "creators": list(item.attributions.values_list("creator__name", flat=True)),
        "subjects": list(item.taggings.values_list("subject__name", flat=True)),
        "pictures": list(map(_picture_label, pictures)),
        "binned": item.binned_at is not None,
    }


def _picture_label(picture: Picture) -> str:
    page = f", page {picture.page + 1}" if picture.page else ""
    return f"{picture.name}{page} ({picture.original_id[:8]})"


def differences(before: dict[str, Value], after: dict[str, Value]) -> Changes:
    return {name: [before[name], value] for name, value in after.items() if value != before[name]}


def record_edit(item: Item, before: dict[str, Value], user: User | None) -> None:
    """Save the item as a curator's work. Later imports leave the changed fields alone."""
    if changes := differences(before, snapshot(item)):
        item.edited_fields = sorted({*item.edited_fields, *changes} - {"binned"})
        Revision.objects.create(item=item, user=user, changes=changes)
    item.save()


@contextmanager
def editing(item: Item, user: User | None) -> Iterator[None]:
    """Every change that a curator makes to an item happens inside this, or ends in `record_edit`."""
    with transaction.atomic():
        item.refresh_from_db()
        before = snapshot(item)
        yield
        record_edit(item, before, user)


def edit_all(items: Iterable[Item], user: User | None, **values: object) -> int:
    """Give many items the same values, and return how many there were."""
    items = list(items)
    for item in items:
        with editing(item, user):
            for name, value in values.items():
                setattr(item, name, value)
    return len(items)
