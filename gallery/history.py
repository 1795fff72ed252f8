"""Keeps the history of each item, and remembers which fields a curator has taken over from the catalogue."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet

from gallery.models import Item, Picture, Revision, Subject, Tagging
from gallery.sequences import batched

Value = str | int | bool | list[str] | dict[str, list[str]] | None
Changes = dict[str, list[Value]]

ITEMS_PER_TRANSACTION = 500
PLAIN_FIELDS = (
    *("identifier", "title", "description", "date_text", "earliest", "latest", "object_type", "medium"),
    *("dimensions", "place", "credit_line", "rights", "extra", "visibility", "notice", "downloadable"),
    "size_cap",
)


def snapshot(item: Item) -> dict[str, Value]:
    """The item's record as plain values."""
    return _own_values(item) | {
        "creators": list(item.attributions.values_list("creator__name", flat=True)),
        "subjects": list(item.taggings.values_list("subject__name", flat=True)),
        "pictures": list(map(_picture_label, item.pictures.current())),
    }


def _own_values(item: Item) -> dict[str, Value]:
    return {name: getattr(item, name) for name in PLAIN_FIELDS} | {
        "embargo_until": str(item.embargo_until or ""),
        "category": item.category.path if item.category else "",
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
        _take_over(item, changes)
        Revision.objects.create(item=item, user=user, changes=changes)
    item.save()


def _take_over(item: Item, changes: Changes) -> None:
    item.edited_fields = sorted({*item.edited_fields, *changes} - {"binned"})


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

    def edit(item: Item) -> Changes:
        before = _own_values(item)
        for name, value in values.items():
            setattr(item, name, value)
        _take_over(item, changes := differences(before, _own_values(item)))
        item.save()
        return changes

    return edit_each(items, user, edit)


def tag_all(items: Iterable[Item], user: User | None, subject: Subject) -> int:
    def tag(item: Item) -> Changes:
        subjects = [link.subject for link in item.taggings.all()]
        if subject in subjects:
            return {}
        Tagging.objects.create(item=item, subject=subject)
        names = [own.name for own in subjects]
        changes: Changes = {"subjects": [names, [*names, subject.name]]}
        _take_over(item, changes)
        item.save(update_fields=["edited_fields"])
        return changes

    return edit_each(items, user, tag, "taggings__subject")


def edit_each(
    items: Iterable[Item], user: User | None, edit: Callable[[Item], Changes], *related: str
) -> int:
    """Record what `edit` says that it has saved. Other writers get their turn between the transactions."""
    ids = list(items.values_list("pk", flat=True) if isinstance(items, QuerySet) else (i.pk for i in items))
    for some_ids in batched(ids, ITEMS_PER_TRANSACTION):
        with transaction.atomic():
            some = Item.objects.filter(pk__in=some_ids).order_by("pk")
            edits = [(item, edit(item)) for item in some.prefetch_related("category", *related)]
            Revision.objects.bulk_create(
                Revision(item=item, user=user, changes=changes) for item, changes in edits if changes
            )
    return len(ids)
