"""The full-text index. It follows `gallery.changes`, and holds nothing that is for staff only."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from django.db import connection, transaction
from django.db.models import QuerySet

from gallery.changes import until_changed
from gallery.models import (
    Attribution,
    Category,
    Change,
    ExtraField,
    Item,
    Picture,
    Subject,
    SubjectLabel,
    Tagging,
)
from gallery.text import fold, name_key
from gallery.trees import tree_of
from search.models import ExactName, TextProgress
from search.words.syntax import tokens

COLUMNS = ("title", "number", "creator", "subject", "details", "description")
ITEMS_PER_TRANSACTION = 500
# No query can hold this token, so a phrase never runs from one value into the next.
BREAK = " ¦ "


def catch_up() -> None:
    while _unread().exists():
        with transaction.atomic():
            if changes := list(_unread().values_list("pk", "item_id")[:ITEMS_PER_TRANSACTION]):
                _write([item_id for _, item_id in changes])
                TextProgress.objects.update_or_create(pk=1, defaults={"last_change": changes[-1][0]})


ensure_current = until_changed()(catch_up)


def rebuild() -> None:
    """Each item is replaced in its turn, so searches go on meanwhile."""
    TextProgress.objects.all().delete()
    catch_up()


def _unread() -> QuerySet[Change]:
    last = TextProgress.objects.values_list("last_change", flat=True).first() or 0
    return Change.objects.filter(pk__gt=last).order_by("pk")


def exact_keys(name: str) -> tuple[str, str]:
    """The name without case and accents, and then also without punctuation."""
    return fold(name_key(name)), " ".join(tokens(name))


def _write(item_ids: list[int]) -> None:
    creators = _grouped(Attribution.objects.filter(item__in=item_ids).values_list("item_id", "creator__name"))
    files = _grouped(Picture.objects.current().filter(item__in=item_ids).values_list("item_id", "path"))
    subjects = _subject_names(item_ids)
    categories = tree_of(Category)
    published = set(ExtraField.objects.filter(published=True).values_list("name", flat=True))
    rows: list[tuple[int | str, ...]] = []
    names = []
    for item in Item.objects.filter(pk__in=item_ids).defer("imported"):
        paths = [PurePosixPath(path) for path in dict.fromkeys(files[item.pk])]
        details = [item.date_text, item.object_type, item.medium, item.place, item.credit_line]
        details += [node.name for node in categories.lineage(item.category_id)]
        details += [value for column, values in item.extra.items() if column in published for value in values]
        stems = [path.stem for path in paths]
        columns = (
            [item.title] if item.title else stems,
            [item.identifier],
            creators[item.pk],
            subjects[item.pk],
            details + stems,
            [item.description],
        )
        rows.append((item.pk, *(BREAK.join(" ".join(tokens(text)) for text in column) for column in columns)))
        exact = [("title", item.title), ("number", item.identifier)]
        exact += [("file", name) for path in paths for name in (path.name, path.stem)]
        keys = [(kind, *exact_keys(name)) for kind, name in exact if name]
        names += [ExactName(None, item.pk, kind, folded, words) for kind, folded, words in keys]
    ExactName.objects.filter(item_id__in=item_ids).delete()
    ExactName.objects.bulk_create(names)
    with connection.cursor() as cursor:
        cursor.executemany("DELETE FROM search_text WHERE rowid = %s", [(item_id,) for item_id in item_ids])
        marks = ", ".join(["%s"] * len(COLUMNS))
        cursor.executemany(
            f"INSERT INTO search_text (rowid, {', '.join(COLUMNS)}) VALUES (%s, {marks})", rows
        )


def _subject_names(item_ids: list[int]) -> dict[int, list[str]]:
    """Each item's subjects with those above them, under all their names."""
    tree = tree_of(Subject)
    taggings = Tagging.objects.filter(item__in=item_ids).values_list("item_id", "subject_id")
    nodes = dict.fromkeys(
        (item_id, node) for item_id, subject_id in taggings for node in tree.lineage(subject_id)
    )
    labels = SubjectLabel.objects.filter(subject__in={node.id for _, node in nodes})
    synonyms = _grouped(labels.values_list("subject_id", "text"))
    return _grouped((item_id, name) for item_id, node in nodes for name in (node.name, *synonyms[node.id]))


def _grouped(pairs: Iterable[tuple[int, str]]) -> dict[int, list[str]]:
    groups = defaultdict(list)
    for key, text in pairs:
        groups[key].append(text)
    return groups
