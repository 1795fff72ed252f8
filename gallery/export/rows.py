"""Items as the rows of a spreadsheet. `gallery.catalogue.exported` reads them back."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from django.db.models import QuerySet

from gallery.catalogue import exported
from gallery.catalogue.fields import Field
from gallery.catalogue.notation import VALUE, joined
from gallery.catalogue.records import Address
from gallery.catalogue.text import one_line
from gallery.catalogue.writing import Cell
from gallery.export.files import Shown, shown_by
from gallery.export.terms import Wording
from gallery.models import Attribution, ExtraField, Item, Tagging, Visibility
from gallery.sequences import batched, grouped

ITEMS_PER_QUERY = 500
EPOCH, MICROSECOND = datetime.fromtimestamp(0, UTC), timedelta(microseconds=1)
FIELDS = [
    *(Field.IDENTIFIER, Field.TITLE, Field.CREATORS, Field.DATE, Field.DATE_EARLIEST, Field.DATE_LATEST),
    *(Field.DESCRIPTION, Field.SUBJECTS, Field.CATEGORY, Field.OBJECT_TYPE, Field.MEDIUM, Field.DIMENSIONS),
    *(Field.PLACE, Field.CREDIT_LINE, Field.RIGHTS, Field.FILE, Field.VISIBILITY, Field.EMBARGO),
    *(Field.NOTICE, Field.ADDRESS),
]
HEADERS = [*(field.label for field in FIELDS), exported.DOWNLOADABLE, exported.SIZE_CAP, exported.PAGES]


def table_of(items: QuerySet[Item]) -> Iterator[Sequence[Cell]]:
    """The headers, and then a row for each item, in the catalogue's order."""
    # Without the joins and prefetches of a list in the admin.
    items = Item.objects.filter(pk__in=items.values("pk"))
    others = _other_fields(items)
    yield [*HEADERS, *others.values()]
    wording = Wording()
    for some in in_chunks(items):
        for item, cells in zip(some, cells_of(some, wording), strict=True):
            yield [*cells, *(joined(item.extra.get(name, []), VALUE) for name in others)]


def in_chunks(items: QuerySet[Item]) -> Iterator[list[Item]]:
    ids = items.order_by("sequence", "pk").values_list("pk", flat=True).iterator()
    for some in batched(ids, ITEMS_PER_QUERY):
        yield list(Item.objects.filter(pk__in=some).defer("imported").order_by("sequence", "pk"))


def cells_of(items: list[Item], wording: Wording) -> Iterator[list[Cell]]:
    """For each item, its cells under HEADERS."""
    attributions = Attribution.objects.filter(item__in=items).values_list(
        "item_id", "creator__name", "creator__details", "role", "creator__sort_name"
    )
    creators = grouped((item_id, wording.creator(*credit)) for item_id, *credit in attributions)
    taggings = Tagging.objects.filter(item__in=items).values_list("item_id", "subject_id")
    subjects = grouped((item_id, wording.subject(subject_id)) for item_id, subject_id in taggings)
    files = shown_by(items)
    for item in items:
        shown = files.get(item.pk) or Shown()
        cells: dict[Field, Cell] = {
            **{field: getattr(item, name) for field, name in (exported.TEXTS | exported.YEARS).items()},
            Field.IDENTIFIER: item.identifier,
            Field.CREATORS: joined(creators[item.pk], VALUE),
            Field.SUBJECTS: joined(subjects[item.pk], VALUE),
            Field.CATEGORY: wording.category(item.category_id),
            Field.FILE: joined([*shown.files, *item.awaited_files], VALUE),
            Field.VISIBILITY: item.visibility,
            Field.EMBARGO: str(item.embargo_until or "") if item.visibility == Visibility.EMBARGOED else "",
            Field.ADDRESS: exported.address_cell(address_of(item)),
        }
        pages = joined((exported.page_name(*page) for page in shown.chosen_pages), VALUE)
        yield [
            *(cells[field] for field in FIELDS),
            "yes" if item.downloadable else "no",
            item.size_cap,
            pages,
        ]


def address_of(item: Item) -> Address:
    return Address(item.slug, (item.created_at - EPOCH) // MICROSECOND)


def added_at(address: Address) -> datetime:
    return EPOCH + address.added * MICROSECOND


def _other_fields(items: QuerySet[Item]) -> dict[str, str]:
    """The header for each of the other fields that these items use."""
    used = {name for extra in items.order_by().values_list("extra", flat=True).iterator() for name in extra}
    published = dict(ExtraField.objects.order_by("pk").values_list("name", "published"))
    return {
        name: (exported.PUBLISHED if published.get(name) else exported.STAFF_ONLY) + one_line(name)
        for name in [*published, *sorted(used - published.keys())]
        if name in used
    }
